"""The one spelling of a sentence that gets measured, whatever its format, quotes or wrapping."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from stumble.prose import Prose, Span

# Stands for code, maths or an address: one noun that is never rare or surprising.
PLACEHOLDER = "\ufffc"
# A longer run without a space is data, not a word.
MAX_TOKEN_CHARACTERS = 100

_LITERAL = re.compile(
    rf"""
      (?<!\S)\S{{{MAX_TOKEN_CHARACTERS + 1},}}
    | (?<![`\w])`[^`\s](?:[^`]{{0,200}}[^`\s])?`(?!`)   # code, as people type it in plain text
    | \b(?:https?://|www\.)[^\s<>]*[\w/]
    | (?<![\w.+-])[\w.+-]+@\w[\w.-]*\w
    | (?<![\w.:])(?:\w+(?:\.|::))*\w+\(\)                # call()
    | (?<![\w.:])[^\W_]+(?:(?:_+|::)[^\W_]+)+            # snake_case and a::path
    """,
    re.VERBOSE,
)
_LITERAL_SIGN = re.compile(rf"[`@_]|://|www\.|::|\(\)|\S{{{MAX_TOKEN_CHARACTERS + 1}}}")
_IRREGULAR_ASCII = re.compile(r"[^ -~]|  |^ | $|--")
_CLUSTER = re.compile(r"(\s+)|-{2,3}|.[\u0300-\u036f]*", re.DOTALL)
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ", "'") | dict.fromkeys("“”„‟", '"') | dict.fromkeys("‐‑−", "-")
)
# Controls, zero-width marks, soft hyphens and lone surrogates.
_INVISIBLE = frozenset({"Cc", "Cf", "Cs"})


@dataclass(frozen=True, slots=True)
class Normalised:
    prose: Prose
    text: str
    # Where each character of `text` came from. Empty when nothing moved.
    origins: tuple[Span, ...] = ()

    def span(self, start: int, end: int) -> Span:
        """The part of the prose that `text[start:end]` stands for."""
        if not self.origins:
            return Span(start, end)
        return Span(self.origins[start].start, self.origins[end - 1].end)

    def quote(self, start: int, end: int) -> str:
        """The writer's own spelling of `text[start:end]`, on one line."""
        return " ".join(self.prose.text[slice(*self.span(start, end))].split())


def normalise(prose: Prose) -> Normalised:
    literals = _literals(prose)
    if not literals and not _IRREGULAR_ASCII.search(prose.text):
        return Normalised(prose, prose.text)
    characters: list[str] = []
    origins: list[Span] = []
    for spelling, origin in _spellings(prose.text, literals):
        if spelling != " " or (characters and characters[-1] != " "):
            characters += spelling
            origins += [origin] * len(spelling)
    if characters and characters[-1] == " ":
        del characters[-1], origins[-1]
    return Normalised(prose, "".join(characters), tuple(origins))


def _literals(prose: Prose) -> list[Span]:
    """The literals that markup declared, and those that show by their shape between them."""
    if not _LITERAL_SIGN.search(prose.text):
        return list(prose.literals)
    starts = [0, *(literal.end for literal in prose.literals)]
    ends = [*(literal.start for literal in prose.literals), len(prose.text)]
    found = [
        Span(*match.span())
        for start, end in zip(starts, ends, strict=True)
        for match in _LITERAL.finditer(prose.text, start, end)
    ]
    return sorted([*prose.literals, *found])


def _spellings(text: str, literals: list[Span]) -> Iterator[tuple[str, Span]]:
    position = 0
    for literal in [*literals, None]:
        for match in _CLUSTER.finditer(text, position, literal.start if literal else len(text)):
            yield " " if match[1] else _spell(match[0]), Span(*match.span())
        if literal:
            yield PLACEHOLDER, literal
            position = literal.end


def _spell(cluster: str) -> str:
    if cluster.startswith("--"):
        return "—"
    if unicodedata.category(cluster[0]) in _INVISIBLE:
        return ""
    return unicodedata.normalize("NFKC", cluster.translate(_TYPOGRAPHY))
