"""Tables and paragraphs, one after another over as many pages as they need."""

from collections.abc import Sequence
from itertools import accumulate

from pairwright.exports.pdf.columns import (
    HEADING_SCALE,
    PADDING,
    Panel,
    measure,
    panels,
    type_size,
)
from pairwright.exports.pdf.lettering import LEADING, fit, wrap
from pairwright.exports.pdf.pages import (
    GREY,
    HAIRLINE,
    MARGIN,
    SHADE,
    STRIPE,
    Box,
    Page,
    Stationery,
    Style,
    headed_page,
)
from pairwright.exports.tables.table import Table

WALL_TYPE, READING_TYPE = 13.0, 10.0
# Below this size on an upright page, the paper is turned.
_SMALLEST_UPRIGHT = 8.5
_MOST_LINES = 12


class Flow:
    """Pages under one title, and the place reached on the last of them."""

    def __init__(self, stationery: Stationery, title: str, *, landscape: bool = False) -> None:
        self._stationery, self._title, self._landscape = stationery, title, landscape
        self.pages: list[Page] = []
        self.turn()

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def turn(self) -> None:
        self.pages.append(headed_page(self._stationery, self._title, landscape=self._landscape))
        self._y = self.page.body.y

    def make_room(self, height: float) -> bool:
        """Turn the page unless so much fits on this one, or it is still blank."""
        body = self.page.body
        is_full = self._y + height > body.bottom and self._y > body.y
        if is_full:
            self.turn()
        return is_full

    def take(self, height: float) -> Box:
        """The next strip of the page."""
        self.make_room(height)
        self._y += height
        return self.page.body._replace(y=self._y - height, height=height)

    def skip(self, height: float) -> None:
        self._y += height

    def paragraph(self, text: str, style: Style) -> None:
        for line in wrap(text, self.page.body.width / style.size, style.bold):
            box = self.take(1.4 * style.size)
            self.page.write(box, line, style)

    def table(self, table: Table, largest: float) -> None:
        """The headings are repeated on each page, and a match stays with its boards."""
        texts = list(table.texts())
        for number, panel in enumerate(
            panels(measure(table, texts), self.page.body.width, largest)
        ):
            if number:
                self.turn()
            self._panel(table, texts, PanelRows(panel))
        self.skip(6)
        for note in table.notes:
            self.paragraph(note, Style(8.5, grey=GREY))

    def _panel(self, table: Table, texts: list[list[str]], rows: "PanelRows") -> None:
        leading = table.leading_rows
        heights = [rows.height(cells, number in leading) for number, cells in enumerate(texts)]
        starts = sorted(leading)
        blocks = {a: sum(heights[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=False)}
        self.make_room(rows.heading_height + blocks.get(0, sum(heights[:3])))
        self._headings(rows)
        for number, cells in enumerate(texts):
            block = (
                blocks.get(number, 0) if blocks.get(number, 0) < self.page.body.height / 2 else 0
            )
            if self.make_room(max(block, heights[number])):
                self._headings(rows)
            box = self.take(heights[number])
            if number in leading if leading else number % 2:
                self.page.shades.append((box, SHADE if leading else STRIPE))
            rows.write(self.page, box, cells, number in leading)
        body = self.page.body
        self.page.rule(body.x, self._y, body.right, self._y)

    def _headings(self, rows: "PanelRows") -> None:
        box = self.take(rows.heading_height)
        rows.write_headings(self.page, box)


class PanelRows:
    """Writes the rows of one panel."""

    def __init__(self, panel: Panel) -> None:
        self.size = panel.size
        pad = PADDING * panel.size
        edges = list(accumulate(panel.widths, initial=MARGIN))
        self._cells = [
            (each.index, left + pad, width - 2 * pad)
            for each, left, width in zip(panel.measures, edges, panel.widths, strict=False)
        ]
        self._columns = [each.column for each in panel.measures]
        boxed = [n for n, column in enumerate(self._columns) if column.room]
        self._dividers = sorted({edges[n + side] for n in boxed for side in (0, 1)})
        self._styles = {
            leads: [Style(self.size, leads or c.strong, c.align) for c in self._columns]
            for leads in (False, True)
        }
        self._headings = [Style(HEADING_SCALE * self.size, True, c.align) for c in self._columns]
        self.heading_height = 0.8 * self.size + max(
            _text_height(column.heading, width, style)
            for column, (_, _, width), style in zip(
                self._columns, self._cells, self._headings, strict=True
            )
        )

    def height(self, cells: list[str], leads: bool) -> float:
        tallest = max(
            _text_height(cells[index], width, style)
            for (index, _, width), style in zip(self._cells, self._styles[leads], strict=True)
        )
        return max(tallest + 0.2 * self.size, 1.62 * self.size)

    def write(self, page: Page, row: Box, cells: list[str], leads: bool) -> None:
        for (index, x, width), style in zip(self._cells, self._styles[leads], strict=True):
            page.write(Box(x, row.y, width, row.height), cells[index], style)
        for x in self._dividers:
            page.rule(x, row.y, x, row.bottom, grey=HAIRLINE)

    def write_headings(self, page: Page, row: Box) -> None:
        page.rule(row.x, row.y, row.right, row.y, weight=1.2)
        page.underline(row, weight=0.7)
        for column, (_, x, width), style in zip(
            self._columns, self._cells, self._headings, strict=True
        ):
            page.write(Box(x, row.y, width, row.height), column.heading, style)


def flowed(stationery: Stationery, title: str, parts: Sequence[Table | str]) -> list[Page]:
    """A table that stands alone is set for the wall; a wide one or several, for reading."""
    parts = [part if isinstance(part, str) else part.for_people() for part in parts]
    tables = [part for part in parts if isinstance(part, Table)]
    is_wide = any(_is_wide(table, stationery) for table in tables)
    flow = Flow(stationery, title, landscape=is_wide)
    for part in parts:
        if isinstance(part, str):
            flow.paragraph(part, Style(READING_TYPE))
        elif part.columns:
            if part.title and part.title != title:
                flow.make_room(100)
                flow.paragraph(part.title, Style(12, bold=True))
                flow.skip(3)
            flow.table(part, WALL_TYPE if len(parts) == 1 and not is_wide else READING_TYPE)
        flow.skip(10)
    return flow.pages


def _is_wide(table: Table, stationery: Stationery) -> bool:
    measures = measure(table, list(table.texts()))
    return type_size(measures, stationery.size[0] - 2 * MARGIN) < _SMALLEST_UPRIGHT


def _text_height(text: str, width: float, style: Style) -> float:
    size, lines = fit(text, width, style.size, style.bold)
    return min(len(lines), _MOST_LINES) * size * LEADING
