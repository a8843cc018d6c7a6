"""A file's text at one time, and what changed between two such versions."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from stumble.assessment import Assessment
from stumble.comparison import compare_passages
from stumble.errors import StumbleError
from stumble.measurement import Measure
from stumble.model import Ranker
from stumble.normalise import normalise
from stumble.terms import stems
from stumble_server import document, markup
from stumble_server.analysis import Analysis, Finding
from stumble_server.document import Sentence
from stumble_server.originals import paragraph_starts
from stumble_server.rewrites import align
from stumble_server.settings import Settings

# An edited sentence with less than this share of its words in the old passage counts as new.
_KEPT_WORDS = 0.5


@dataclass(frozen=True)
class Version:
    source: str
    format: markup.Format
    sentences: Sequence[Sentence]

    @classmethod
    def parse(
        cls, source: str, path: Path, default: markup.Format = markup.PLAIN_TEXT
    ) -> "Version":
        format = markup.format_for(path) or default
        try:
            return cls(source, format, document.sentences(source, format))
        except StumbleError as error:
            raise StumbleError(f"{path}: {error}") from error

    @cached_property
    def keys(self) -> list[str]:
        """The sentences' texts, equal whenever only wrapping, markup or typography differs."""
        return [normalise(sentence.prose).text for sentence in self.sentences]


EMPTY = Version("", markup.PLAIN_TEXT, ())


class ChangedPassage(NamedTuple):
    """One side is empty for text that was added or deleted."""

    old: list[Finding]
    new: list[Finding]


def changed_passages(
    old: Version, new: Version, measure: Measure, ranker: Ranker, settings: Settings
) -> list[ChangedPassage]:
    """Measures only what changed. Both sides are judged as if they stood in the new version."""
    passages = [
        ([old.sentences[index] for index in before], [new.sentences[index] for index in after])
        for before, after in align(
            old.keys,
            new.keys,
            paragraph_starts(old.source, old.sentences),
            paragraph_starts(new.source, new.sentences),
        )
    ]
    analysis = Analysis(new.sentences, ranker, settings)
    analysis.record_all([each for sides in passages for side in sides for each in side], measure)

    def findings(sentences: list[Sentence]) -> list[Finding]:
        return [finding for each in sentences if (finding := analysis.finding(each))]

    return [ChangedPassage(findings(before), findings(after)) for before, after in passages]


def assessments(findings: Sequence[Finding]) -> list[Assessment]:
    return [finding.assessment for finding in findings if finding.assessment]


def outside_backlog(
    passage: ChangedPassage, moved: Collection[str], ranker: Ranker
) -> Iterator[tuple[Finding, float | None]]:
    """The new side's findings, each with the score of the sentence that it was made from.

    Sentences that were already hard are left out, unless they got harder.
    """
    for finding in passage.new:
        if normalise(finding.sentence.prose).text in moved:
            continue
        now = finding.assessment
        before = _made_from(now, assessments(passage.old)) if now else None
        if now is None or before is None:
            yield finding, None
        elif not (now.hard and before.hard) or (
            compare_passages([before], [now], ranker).verdict == "harder"
        ):
            yield finding, before.score


def _made_from(now: Assessment, old: list[Assessment]) -> Assessment | None:
    """Each sentence is judged by itself, or a hard one could hide beside an old and harder one."""
    words = stems(now.text)
    shared = [(words & stems(each.text), each) for each in old]
    kept = frozenset().union(*(common for common, _ in shared))
    if not old or len(kept) < _KEPT_WORDS * len(words):
        return None
    return max(shared, key=lambda pair: (len(pair[0]), pair[1].score))[1]
