"""Fits a table to the width of a page: the size of its type and the width of each column."""

from dataclasses import dataclass, replace

from pairwright.exports.pdf.lettering import width_of
from pairwright.exports.tables.table import Column, Table

# Lengths in this module are multiples of the type's size, unless they say otherwise.
PADDING = 0.45
HEADING_SCALE = 0.74
SMALLEST_TYPE = 6.5

_LONGEST_USUAL = {"name": 15.0, "text": 9.0}


@dataclass(frozen=True)
class Measure:
    """What a column needs for most of its cells, and for the longest."""

    index: int
    column: Column
    usual: float
    longest: float


@dataclass(frozen=True)
class Panel:
    """Columns that are printed side by side, with the type's size and their widths in points."""

    size: float
    measures: list[Measure]
    widths: list[float]


def measure(table: Table, texts: list[list[str]]) -> list[Measure]:
    """A few long names shrink or wrap in their own cells, rather than shrink the whole table."""
    measures = []
    for index, column in enumerate(table.columns):
        widths = sorted(
            width_of(row[index], column.strong or number in table.leading_rows)
            for number, row in enumerate(texts)
        ) or [0.0]
        words = (width_of(word, bold=True) for word in column.heading.split())
        least = max(HEADING_SCALE * max(words, default=0), 0.57 * column.room, 0.6)
        usual = widths[-1]
        if column.kind in _LONGEST_USUAL:
            usual = min(widths[len(widths) * 9 // 10], _LONGEST_USUAL[column.kind])
        usual, longest = (max(width, least) + 2 * PADDING for width in (usual, widths[-1]))
        measures.append(Measure(index, column, usual, longest))
    return _with_equal_names(measures)


def _with_equal_names(measures: list[Measure]) -> list[Measure]:
    """White and Black get the same room, so that the result stands in the middle."""
    names = [each for each in measures if each.column.kind == "name"]
    usual = max((each.usual for each in names), default=0)
    longest = max((each.longest for each in names), default=0)
    return [replace(m, usual=usual, longest=longest) if m in names else m for m in measures]


def type_size(measures: list[Measure], width: float) -> float:
    """The size at which the columns just fill that many points."""
    return width / (sum(measure.usual for measure in measures) or 1)


def panels(measures: list[Measure], width: float, largest: float) -> list[Panel]:
    """One panel, or where the type would be too small, several that each repeat the names."""
    if type_size(measures, width) >= SMALLEST_TYPE:
        return [_panel(measures, width, largest)]
    names = next((n for n, each in enumerate(measures[:4], 1) if each.column.kind == "name"), 1)
    repeated, rest = measures[:names], measures[names:]
    room = max(width / SMALLEST_TYPE - sum(each.usual for each in repeated), 10)
    total = sum(each.usual for each in rest)
    count = int(total // room) + 1
    groups: list[list[Measure]] = [[] for _ in range(count)]
    reached = 0.0
    for each in rest:
        groups[int((reached + each.usual / 2) / total * count)].append(each)
        reached += each.usual
    size = min(largest, *(type_size(repeated + group, width) for group in groups))
    return [_panel(repeated + group, width, size) for group in groups if group]


def _panel(measures: list[Measure], width: float, largest: float) -> Panel:
    """Spare room goes to the longest cells first, then mostly to the names."""
    size = min(largest, type_size(measures, width))
    spare = width / size - sum(each.usual for each in measures)
    wanted = sum(each.longest - each.usual for each in measures)
    granted = min(1.0, spare / wanted) if wanted else 0.0
    spare -= granted * wanted
    shares = [4 if each.column.kind == "name" else 1 for each in measures]
    widths = [
        size * (each.usual + granted * (each.longest - each.usual) + spare * share / sum(shares))
        for each, share in zip(measures, shares, strict=True)
    ]
    return Panel(size, measures, widths)
