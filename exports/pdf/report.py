"""A report: headings, paragraphs, tables and plots, over as many pages as they need."""

from collections.abc import Sequence

from pairwright.exports.files import Written
from pairwright.exports.languages import translator
from pairwright.exports.pdf.flow import READING_TYPE, Flow
from pairwright.exports.pdf.pages import BLACK, SHADE, Box, Stationery, Style, as_pdf
from pairwright.exports.pdf.sheets import PAPERS
from pairwright.exports.reports.parts import Heading, Part
from pairwright.exports.reports.plots import TYPE, WIDTH, Plot
from pairwright.exports.tables import Table

# Neighbours differ clearly, even on a poor printer.
_GREYS = (0.1, 0.72, 0.42, 0.9, 0.26, 0.58, 0.0, 0.81)


def print_report(
    event: str, title: str, parts: Sequence[Part], *, paper: str, language: str
) -> Written:
    stationery = Stationery(event, "", PAPERS[paper], translator(language))
    flow = Flow(stationery, title)
    for part in parts:
        if isinstance(part, Heading):
            if part.starts_page:
                flow.make_room(flow.page.height)
            _heading(flow, part.text, 60, 15 if part.is_verdict else 12)
        elif isinstance(part, Table):
            _heading(flow, part.title, 100)
            flow.table(part.for_people(), READING_TYPE)
        elif isinstance(part, Plot):
            _heading(flow, part.title, part.height + 30)
            _draw(flow, part)
        else:
            flow.paragraph(part, Style(READING_TYPE))
        flow.skip(4)
    return as_pdf(flow.pages, stationery, title)


def _heading(flow: Flow, text: str, room: float, size: float = 12) -> None:
    if text:
        flow.skip(8)
        flow.make_room(room)
        flow.paragraph(text, Style(size, bold=True))
        flow.skip(2)


def _draw(flow: Flow, plot: Plot) -> None:
    left, top, _, _ = flow.take(plot.height)
    page = flow.page
    for (x1, y1, x2, y2), is_faint in plot.strokes:
        if is_faint:
            # Shades lie under the bars, and rules above them.
            page.shades.append((Box(left + x1, top + y1, x2 - x1 or 0.5, y2 - y1 or 0.5), SHADE))
        else:
            page.rule(left + x1, top + y1, left + x2, top + y2, weight=0.8, grey=BLACK)
    for x, y, width, height, series in plot.bars:
        box = Box(left + x, top + y, width, height)
        page.shades.append((box, _GREYS[series % len(_GREYS)]))
        page.frame(box)
    for x, y, text, align in plot.labels:
        before = {"left": 0, "center": WIDTH / 2, "right": WIDTH}[align]
        page.write(Box(left + x - before, top + y - 6, WIDTH, 12), text, Style(TYPE, align=align))
