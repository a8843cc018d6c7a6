"""Signs that a rewrite got easier by getting worse. These are checks of form, not of meaning."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from stumble.assessment import Assessment
from stumble.measurement import Token
from stumble.measures.constructions import NEGATORS
from stumble.reading import Reading
from stumble.terms import stem
from stumble.wholeness import broken_sentence

_CONTENT = frozenset({"ADJ", "ADV", "NOUN", "NUM", "PROPN", "VERB"})
_NUMBER = re.compile(r"\d+(?:[.,:/]\d+)*")
_NUMBER_WORDS = {
    word: value
    for words, values in (
        ("one two three four five six seven eight nine ten eleven twelve", range(1, 13)),
        ("thirteen fourteen fifteen sixteen seventeen eighteen nineteen", range(13, 20)),
        ("twenty thirty forty fifty sixty seventy eighty ninety", range(20, 100, 10)),
        ("hundred thousand million billion dozen", (100, 1000, 10**6, 10**9, 12)),
    )
    for word, value in zip(words.split(), values, strict=True)
}
# Words that can carry what a negative said.
_NEGATIVE_IN_SENSE = re.compile(
    r"only|unless|until|except|without|instead|rather|nor|avoid\w*|fail\w*|lack\w*|prohibit\w*"
    r"|forbid\w*|ban(?:s|ned)?|refus\w+|den[yi]\w*|exclu\w+|prevent\w*|stop\w*|absen\w+"
    r"|un(?!der|i[ftqvos])\w{3,}|non\w+|im(?:poss|prob|prop)\w+|il(?:leg|lit)\w+|\w{3,}less"
    r"|in(?:valid|correct|eligib|capab|consist|suffic|accura|appropr|complet|adequa)\w*"
)
_TITLES = frozenset("Mr Mrs Ms Dr Prof Professor Sir".split())
_MAX_NAMED = 4
# The share of content words below which a rewrite has lost too much: when it only deletes, and
# when it also brings words of its own.
_KEPT_BY_DELETION = 0.7
_KEPT_BY_REWORDING = 0.35
# A short sentence can honestly have every word changed. One with this many cannot.
_MAX_REWORDED = 7


@dataclass(frozen=True, slots=True)
class Caution:
    id: str
    message: str


class _Word(NamedTuple):
    token: Token
    written: str
    is_name: bool

    @property
    def key(self) -> str:
        return self.written if self.token.is_literal else stem(self.token.text)


def find_cautions(
    original: Sequence[Assessment], rewrite: Sequence[Assessment]
) -> tuple[Caution, ...]:
    if [each.normalised.prose for each in original] == [each.normalised.prose for each in rewrite]:
        return ()
    old_readings, new_readings = (
        [Reading(each.measurement) for each in side] for side in (original, rewrite)
    )
    if not all(reading.tokens for reading in old_readings + new_readings):
        return (Caution("unchecked", "A sentence is too long to check for lost content."),)
    old, new = list(_words(original, old_readings)), list(_words(rewrite, new_readings))
    messages = {
        "grammar": broken_sentence(old_readings, new_readings, rewrite),
        "number": _numbers(old, new),
        "name": _names(old, new),
        "negation": _negation(old, new),
        "content": _content(old, new),
    }
    return tuple(Caution(name, message) for name, message in messages.items() if message)


def _words(passage: Sequence[Assessment], readings: Sequence[Reading]) -> Iterator[_Word]:
    for assessment, reading in zip(passage, readings, strict=True):
        for index in reading.tree.words:
            token = reading.tokens[index]
            written = assessment.normalised.quote(token.start, token.end)
            yield _Word(token, written, token.is_literal or index in reading.names)


def _numbers(old: list[_Word], new: list[_Word]) -> str | None:
    before, after = _values(old), _values(new)
    lost = [written for value, written in before.items() if value not in after]
    added = [written for value, written in after.items() if value not in before]
    return _gone(lost, added)


def _values(words: list[_Word]) -> dict[str, str]:
    """How each number is written, by value: "1,000" is "1000", and "twenty-five" is "25"."""
    values: dict[str, str] = {}
    for is_number, group in groupby(words, _is_number):
        run = list(group) if is_number else []
        spelled = [_NUMBER_WORDS.get(word.token.text.lower(), 0) for word in run]
        if run and all(spelled):
            total = reduce(
                lambda left, right: left * right if right >= 100 else left + right, spelled
            )
            values[str(total)] = " ".join(word.written for word in run)
            continue
        for word, value in zip(run, spelled, strict=True):
            if value:
                values[str(value)] = word.written
            for digits in _NUMBER.findall(word.token.text):
                values[re.sub(r",|\.0+$|:00$", "", digits)] = digits
    return values


def _is_number(word: _Word) -> bool:
    text = word.token.text.lower()
    if text == "one":  # Not "no one" or "one of them".
        return word.token.relation == "nummod"
    return text in _NUMBER_WORDS or bool(_NUMBER.search(text))


def _names(old: list[_Word], new: list[_Word]) -> str | None:
    before, after = (Counter(word.key for word in side) for side in (old, new))
    added = _named(new, lambda key: key not in before)
    # A name that stood twice may stand once, unless another has taken its place.
    lost = _named(old, lambda key: after[key] < (before[key] if added else 1))
    return _gone(lost, added)


def _named(words: list[_Word], wanted: Callable[[str], bool]) -> list[str]:
    """The names with such a key, neighbours joined."""
    names: list[str] = []
    joins_at = None
    for word in words:
        is_title = word.token.text.rstrip(".") in _TITLES or word.token.category == "ADJ"
        if word.is_name and not is_title and wanted(word.key):
            names.append(
                f"{names.pop()} {word.written}" if word.token.start == joins_at else word.written
            )
            joins_at = word.token.end + 1
    return names


def _negation(old: list[_Word], new: list[_Word]) -> str | None:
    before, after = ([w for w in side if w.token.text.lower() in NEGATORS] for side in (old, new))
    if len(before) == len(after):
        return None
    old_senses, new_senses = (
        Counter(w.key for w in side if _NEGATIVE_IN_SENSE.fullmatch(w.token.text.lower()))
        for side in (old, new)
    )
    # "Not legal" may become "illegal", and "not unlike" may become "like".
    reworded = old_senses != new_senses
    cancelled = len(before) - len(after) == 2 and not _only_deletes(old, new)
    if reworded or cancelled:
        return None
    longer, shorter = (before, after) if len(before) > len(after) else (after, before)
    (changed, *_) = Counter(map(_negator, longer)) - Counter(map(_negator, shorter))
    return f'The negative "{changed}" is {"gone" if longer is before else "new"}.'


def _negator(word: _Word) -> str:
    return word.token.text.lower().replace("n't", "not")


def _content(old: list[_Word], new: list[_Word]) -> str | None:
    before, after = ([w for w in side if w.token.category in _CONTENT] for side in (old, new))
    kept = {word.key for word in new}
    lost = [word.written for word in before if word.key not in kept]
    limit = _KEPT_BY_DELETION if _only_deletes(old, new) else _KEPT_BY_REWORDING
    if len(lost) >= 2 and len(after) < limit * len(before):
        return f"Much of the content is gone, such as {_quoted(lost[-_MAX_NAMED:])}."
    if len(before) >= _MAX_REWORDED and len(lost) == len(before):
        return f"None of the content is left, such as {_quoted(lost)}."
    return None


def _only_deletes(old: list[_Word], new: list[_Word]) -> bool:
    """Whether the rewrite is the original's own words in their own order, articles aside."""
    remaining = (word.key for word in old)
    return all(word.key in remaining for word in new if word.token.category != "DET")


def _gone(lost: list[str], added: list[str]) -> str | None:
    if not lost:
        return None
    gone = f"{_quoted(lost)} {'is' if len(set(lost)) == 1 else 'are'} gone"
    return f"{gone}; the rewrite has {_quoted(added)}." if added else f"{gone}."


def _quoted(words: list[str]) -> str:
    distinct = list(dict.fromkeys(words))
    listed = ", ".join(f'"{word[:60]}"' for word in distinct[:_MAX_NAMED])
    return listed + (
        f" and {len(distinct) - _MAX_NAMED} more" if len(distinct) > _MAX_NAMED else ""
    )
