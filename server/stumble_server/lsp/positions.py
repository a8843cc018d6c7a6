"""Converts between offsets in code points and the client's lines and columns."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from lsprotocol import types

from stumble.prose import Span

# Only these end a line in the protocol. str.splitlines would also split at a form feed.
_LINE_END = re.compile(r"\r\n?|\n")
_WIDE_CHARACTERS = {"utf-8": re.compile(r"[^\x00-\x7f]"), "utf-16": re.compile(r"[^\x00-\uffff]")}
ENCODINGS = ("utf-8", "utf-16", "utf-32")


class LineIndex:
    def __init__(self, source: str, encoding: str) -> None:
        self._length = len(source)
        line_ends = [match.span() for match in _LINE_END.finditer(source)]
        self._starts = [0, *(end for _, end in line_ends)]
        self._ends = [*(start for start, _ in line_ends), len(source)]

        wide = None if source.isascii() else _WIDE_CHARACTERS.get(encoding)
        self._wide = [match.start() for match in wide.finditer(source)] if wide else []
        extra = (
            len(source[offset].encode(errors="surrogatepass")) - 1 if encoding == "utf-8" else 1
            for offset in self._wide
        )
        self._extra_units = [0, *accumulate(extra)]

    def position(self, offset: int) -> types.Position:
        line = bisect_right(self._starts, offset) - 1
        return types.Position(line, self._units(offset) - self._units(self._starts[line]))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self._starts):
            return self._length
        start, end = self._starts[position.line], self._ends[position.line]
        units = self._units(start) + position.character
        return start + bisect_left(range(start, end), units, key=self._units)

    def span(self, place: types.Position | types.Range) -> Span:
        ends = (place.start, place.end) if isinstance(place, types.Range) else (place, place)
        return Span(*sorted(map(self.offset, ends)))

    def _units(self, offset: int) -> int:
        return offset + self._extra_units[bisect_left(self._wide, offset)]
