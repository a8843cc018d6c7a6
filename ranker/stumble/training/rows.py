"""Rows from TSV, CSV, JSON Lines or blocks of lines, told apart by content and not by name."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from stumble.errors import StumbleError

_DELIMITERS = "\t;,|"
_JSON_START = re.compile(r'\s*(\{\s*"|\[\s*["{\[]|[{\[]\s*$)')
_BLOCK_END = re.compile(r"\s*\*{5,}\s*")
_HEADING = re.compile(r"[^\W\d]\w*([ -]\w+)?")
# A title or a note may stand above the header.
_HEADER_WITHIN_ROWS = 20
_SAMPLE_LINES = 200


class BadRow(StumbleError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by column


class Layout(NamedTuple):
    names: Mapping[str, str]  # each accepted heading, and the column that it means
    order: tuple[str, ...]  # the columns of a file that has no header

    def column(self, heading: str) -> str | None:
        """Reads "Hard sentence" and "hard_text" as "hard"."""
        words = re.findall("[a-z]+|[0-9]+", heading.partition("(")[0].lower())
        if len(words) == 2 and words[1] in ("sentence", "text", "version", "level", "name"):
            words.pop(0 if words == ["sentence", "level"] else 1)
        return self.names.get(" ".join(words))

    def is_header(self, cells: Sequence[str]) -> bool:
        return len({self.column(cell) for cell in cells} - {None}) >= 2


_Record = tuple[int, list[str]]


def parse_rows(text: str, layout: Layout) -> list[Row]:
    lines = [line.removeprefix("\ufeff") for line in re.split("\r{0,2}\n|\r", text.rstrip("\x1a"))]
    if any(map(_JSON_START.match, lines[:_HEADER_WITHIN_ROWS])):
        return [_json_row(number, value, layout) for number, value in _json_values(lines)]
    if any(map(_BLOCK_END.fullmatch, lines)):
        return [_in_order(record, layout, "lines") for record in _blocks(lines)]
    return _table_rows(lines, layout)


def _json_values(lines: list[str]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield number, json.loads(line)
        except (ValueError, RecursionError) as error:
            raise BadRow(number, "not JSON Lines. Put one whole object on each line.") from error


def _json_row(line: int, value: Any, layout: Layout) -> Row:
    def cell(content: Any) -> str:
        if isinstance(content, list | dict | bool):
            raise BadRow(line, "expected text or a number in each field, and one row a line.")
        return "" if content is None else str(content).strip()

    if isinstance(value, list):
        return _in_order((line, [cell(each) for each in value]), layout, "items")
    if not isinstance(value, dict):
        raise BadRow(line, f"expected an object with the keys {', '.join(layout.order)}.")
    contents = list(value.values())
    columns = _columns((line, list(value)), layout)
    return Row(line, {column: cell(contents[index]) for column, index in columns.items()})


def _blocks(lines: list[str]) -> Iterator[_Record]:
    filled = ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())
    for is_end, group in groupby(filled, lambda each: bool(_BLOCK_END.fullmatch(each[1]))):
        if not is_end:
            numbers, cells = zip(*group, strict=True)
            yield numbers[0], list(cells)


def _table_rows(lines: list[str], layout: Layout) -> list[Row]:
    def fit(delimiter: str) -> tuple[bool, bool, int]:
        rows = [cells for _, cells in _records(lines[:_SAMPLE_LINES], delimiter, strict=False)]
        return (
            any(map(layout.is_header, rows[:_HEADER_WITHIN_ROWS])),
            # Prose has commas and semicolons of its own, but no tabs.
            delimiter == "\t" and sum(len(cells) > 1 for cells in rows) >= len(rows) / 2,
            sum(len(cells) == len(layout.order) for cells in rows),
        )

    delimiter = max(_DELIMITERS, key=fit)
    records = _tab_records(lines) if delimiter == "\t" else list(_records(lines, delimiter))
    for position, header in enumerate(records[:_HEADER_WITHIN_ROWS]):
        if layout.is_header(header[1]):
            return list(_under_header(header, records[position + 1 :], layout, delimiter))
    if records and all(map(_HEADING.fullmatch, records[0][1])):
        raise BadRow(records[0][0], f"unknown headings. Use {', '.join(layout.order)}.")
    return [_in_order(record, layout, "cells") for record in records]


def _records(lines: list[str], delimiter: str, strict: bool = True) -> Iterator[_Record]:
    """Rows that hold something, each with the line where it starts."""
    # Strict reading refuses a space after a closing quote, which does no harm at a line's end.
    source = io.StringIO("\n".join(line.rstrip(" ") for line in lines))
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if filled := _trimmed(cells):
                yield line, filled
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            advice = 'Put such a cell in "quotes", and double each quote inside it.'
            raise BadRow(line, f"a cell has a stray quote or is too long. {advice}") from error


def _tab_records(lines: list[str]) -> list[_Record]:
    """Spreadsheets quote cells in TSV. People and scripts do not, and their quotes are prose."""
    with suppress(BadRow):
        records = list(_records(lines, "\t"))
        if not any("\t" in cell for _, cells in records for cell in cells):
            return records
    rows = enumerate((_trimmed(line.split("\t")) for line in lines), 1)
    return [(line, cells) for line, cells in rows if cells]


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _columns(header: _Record, layout: Layout) -> dict[str, int]:
    line, headings = header
    columns: dict[str, int] = {}
    for index, heading in enumerate(headings):
        if (column := layout.column(heading)) and columns.setdefault(column, index) != index:
            first = headings[columns[column]]
            raise BadRow(line, f"both {first!r} and {heading!r} mean {column}. Rename one.")
    return columns


def _under_header(
    header: _Record, records: list[_Record], layout: Layout, delimiter: str
) -> Iterator[Row]:
    columns, width = _columns(header, layout), len(header[1])
    for line, cells in records:
        if len(cells) > width:
            advice = f'Put "quotes" around a cell that holds {delimiter!r}.'
            raise BadRow(line, f"{len(cells)} cells under {width} headings. {advice}")
        if cells != header[1]:
            cells += [""] * (width - len(cells))
            yield Row(line, {column: cells[index] for column, index in columns.items()})


def _in_order(record: _Record, layout: Layout, unit: str) -> Row:
    line, cells = record
    if len(cells) != len(layout.order):
        wanted = f"{len(layout.order)} {unit} ({', '.join(layout.order)})"
        advice = " Other columns need a header row." if unit == "cells" else ""
        raise BadRow(line, f"expected {wanted}, but found {len(cells)}.{advice}")
    return Row(line, dict(zip(layout.order, cells, strict=True)))
