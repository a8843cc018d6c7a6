"""Finds a rewrite that is no longer made of sentences: shuffled, chopped or cut short."""

from collections.abc import Sequence
from itertools import pairwise

from stumble.assessment import Assessment
from stumble.measures.tree import FINITE, SUBJECTS
from stumble.reading import Reading

_CANNOT_END = frozenset(
    """a an the and or but nor of than whose my your its our their if because although whether
    which unless while whereas very into onto upon as every""".split()
)
_SUBORDINATORS = frozenset(
    "which whom whose because although whereas unless while when if that who".split()
)
# Shuffled words cost this many more bits each than they did in order.
_SHUFFLED_BITS = 1.0


def broken_sentence(
    original: Sequence[Reading], rewrite: Sequence[Reading], assessed: Sequence[Assessment]
) -> str | None:
    if _is_shuffled(original, rewrite):
        return "The words seem to be out of order."
    unchanged = {reading.text for reading in original}
    was_whole = all(map(_has_main_clause, original))
    for reading, assessment in zip(rewrite, assessed, strict=True):
        if reading.text in unchanged or not reading.tree.words:
            continue
        words = assessment.text.split()
        if _stops_short(reading, original):
            return f'The sentence seems to stop too soon, at "{" ".join(words[-3:])[-60:]}"'
        if (was_whole or len(rewrite) > len(original)) and not _has_main_clause(reading):
            return f'The part that starts "{" ".join(words[:4])[:60]}" may not be a whole sentence.'
    return None


def _spellings(reading: Reading) -> list[str]:
    return [reading.tokens[index].text.lower() for index in reading.tree.words]


def _is_shuffled(original: Sequence[Reading], rewrite: Sequence[Reading]) -> bool:
    """The same words, with new neighbours, and much less predictable for it."""
    old, new = (
        [word for each in side for word in _spellings(each)] for side in (original, rewrite)
    )
    if len(new) < 3 or sum(word in set(old) for word in new) < 0.9 * len(new):
        return False
    neighbours = set(pairwise(old))
    kept = sum(pair in neighbours for pair in pairwise(new)) / (len(new) - 1)
    before, after = (
        sum(token.surprisal for each in side for token in each.tokens)
        for side in (original, rewrite)
    )
    extra_bits = after / len(new) - before / len(old)
    return kept < 0.65 and extra_bits > _SHUFFLED_BITS * (0.3 if kept < 0.35 else 1)


def _stops_short(reading: Reading, original: Sequence[Reading]) -> bool:
    """It ends on a word that cannot end a sentence, or in the middle of one of the original's phrases."""
    words = _spellings(reading)
    if any(words[-2:] == _spellings(each)[-2:] for each in original):
        return False
    if words[-1] in _CANNOT_END and reading.tokens[reading.tree.words[-1]].text.islower():
        return True
    for source in original:
        spellings = _spellings(source)
        for end in range(len(spellings) - 1):
            tail = words[-4:]
            if spellings[max(end + 1 - len(tail), 0) : end + 1] == tail:
                start = end + 1 - len(words)
                copied = start >= 0 and spellings[start : end + 1] == words
                if copied and _cuts_phrase(source, start, end):
                    return True
    return False


def _cuts_phrase(source: Reading, start: int, end: int) -> bool:
    """Whether the original's words from `start` to `end` are left needing the ones after them."""
    tokens, tree = source.tokens, source.tree
    last, following = tree.words[end], tree.words[end + 1]
    if following > last + 1 and tokens[last + 1].text != "-":
        return False  # The writer paused here too.
    return tokens[following].category != "CCONJ" or tokens[last].category not in (
        "NOUN",
        "PROPN",
        "PRON",
        "ADV",
        "ADJ",
        "NUM",
        "VERB",
    )


def _has_main_clause(reading: Reading) -> bool:
    tokens, tree = reading.tokens, reading.tree
    if not tree.words:
        return False
    first = tokens[tree.words[0]]
    if first.text.islower() and first.category != "PROPN":
        return False
    verbs = [i for i in tree.words if tokens[i].tag in FINITE]
    if first.tag in ("VB", "VBP") or first.text == "Please":
        return True  # An instruction needs no subject.
    instruction = any(
        tokens[i].tag == "VB"
        and tokens[i].relation == "ROOT"
        and all(tokens[c].tag != "TO" for c in tree.children[i])
        for i in tree.words
    )
    if instruction:
        return True
    if first.text.lower() in _SUBORDINATORS and first.tag != "DT" and len(verbs) < 2:
        return reading.text.endswith("?")
    return any(
        tokens[i].relation in SUBJECTS or tokens[i].relation == "expl" for i in tree.words
    ) and any(tokens[i].category in ("VERB", "AUX") for i in tree.words)
