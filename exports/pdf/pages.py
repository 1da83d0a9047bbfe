"""Pages as lists of marks, and their way into a PDF file.

Lengths are points, measured from the top left corner. Text is only ever drawn, never parsed,
so nothing in a name can act as markup.
"""

import io
import threading
from dataclasses import dataclass, field
from typing import NamedTuple

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from pairwright.exports.files import Written
from pairwright.exports.languages import Translate
from pairwright.exports.pdf.lettering import LEADING, REGULAR, fit, font_named, set_line, wrap
from pairwright.exports.tables.table import Alignment
from pairwright.model.notices import Phrase

MISSING_GLYPHS = Phrase(
    "missing-glyphs",
    "The fonts lack characters of {texts}. These were printed in Latin letters or left out.",
)

MARGIN = 34.0
BLACK, GREY, HAIRLINE, SHADE, STRIPE = 0.0, 0.33, 0.68, 0.86, 0.945

_STAMP_WIDTH = 180.0
_SHARE_BEFORE = {"left": 0.0, "center": 0.5, "right": 1.0}
# Half the height of a capital: how far the baseline lies below the middle of a line.
_BASELINE = 0.36
# reportlab's fonts keep a position in their file, which two threads would fight over.
_DRAWING = threading.Lock()
# Spelling compressed pages out in ASCII is slow, and only makes the file larger.
rl_config.useA85 = 0


class Style(NamedTuple):
    size: float
    bold: bool = False
    align: Alignment = "left"
    grey: float = BLACK


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> float:
        return self.y + self.height / 2

    def inset(self, across: float, down: float = 0) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


class Rule(NamedTuple):
    ends: tuple[float, float, float, float]
    weight: float
    grey: float
    dashed: bool


@dataclass(frozen=True)
class Stationery:
    """What every page of a document has in common."""

    event: str
    details: str
    size: tuple[float, float]
    translate: Translate
    is_draft: bool = False


@dataclass
class Page:
    width: float
    height: float
    shades: list[tuple[Box, float]] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    texts: list[tuple[float, float, str, Style]] = field(default_factory=list)

    @property
    def body(self) -> Box:
        """What is left between the heading and the footer."""
        top = MARGIN + 52
        return Box(MARGIN, top, self.width - 2 * MARGIN, self.height - top - MARGIN - 12)

    def write(self, box: Box, text: str, style: Style) -> None:
        """Centred in the box's height, and as small as it must be to fit. Nothing is cut off."""
        if not text:
            return
        size, lines = fit(text, box.width, style.size, style.bold)
        while len(lines) > 1 and len(lines) * size * LEADING > box.height + 0.01:
            size *= 0.92
            lines = wrap(text, box.width / size, style.bold)
        style = style if size == style.size else style._replace(size=size)
        y = box.middle - (len(lines) - 1) * size * LEADING / 2 + _BASELINE * size
        for line in lines:
            spare = box.width - set_line(line, style.bold).width * size
            self.texts.append((box.x + spare * _SHARE_BEFORE[style.align], y, line, style))
            y += size * LEADING

    def rule(
        self, *ends: float, weight: float = 0.5, grey: float = BLACK, dashed: bool = False
    ) -> None:
        x1, y1, x2, y2 = ends
        self.rules.append(Rule((x1, y1, x2, y2), weight, grey, dashed))

    def underline(self, box: Box, *, weight: float = 0.5, grey: float = BLACK) -> None:
        self.rule(box.x, box.bottom, box.right, box.bottom, weight=weight, grey=grey)

    def frame(self, box: Box, *, grey: float = BLACK, dashed: bool = False) -> None:
        for y in (box.y, box.bottom):
            self.rule(box.x, y, box.right, y, grey=grey, dashed=dashed)
        for x in (box.x, box.right):
            self.rule(x, box.y, x, box.bottom, grey=grey, dashed=dashed)

    def signature(self, box: Box, caption: str) -> None:
        """A line to sign on, with its caption under it."""
        self.rule(box.x, box.y, box.right, box.y, grey=GREY)
        self.write(box, caption, Style(7.5, grey=GREY))


def headed_page(stationery: Stationery, title: str, *, landscape: bool = False) -> Page:
    page = Page(*(stationery.size[::-1] if landscape else stationery.size))
    line = page.body._replace(y=MARGIN - 4, height=24)
    first, second = (stationery.event, title) if stationery.event else (title, "")
    page.write(line, first, Style(19, bold=True))
    line = line._replace(y=line.bottom, height=20)
    if stationery.is_draft:
        stamp = line._replace(x=line.right - _STAMP_WIDTH, width=_STAMP_WIDTH)
        page.frame(stamp)
        text = stationery.translate("DRAFT: not yet published")
        page.write(stamp.inset(6), text, Style(12, bold=True, align="center"))
        line = line._replace(width=line.width - _STAMP_WIDTH - 8)
    page.write(line, second, Style(14))
    return page


def as_pdf(pages: list[Page], stationery: Stationery, title: str) -> Written:
    """The file holds no date or random id, so equal pages give equal bytes."""
    file = io.BytesIO()
    with _DRAWING:
        # Left to itself, the canvas would refer to a font that is not embedded.
        font = font_named(REGULAR).fontName
        canvas = Canvas(file, invariant=True, pageCompression=1, initialFontName=font)  # type: ignore[arg-type]
        canvas.setTitle(": ".join(filter(None, (stationery.event, title))))
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setCreator("Pairwright")
        for number, page in enumerate(pages, 1):
            _add_footer(page, stationery, number, len(pages))
            _draw(canvas, page)
        canvas.save()
    texts = {(text, style.bold): None for page in pages for _, _, text, style in page.texts}
    lacking = {text: None for text, bold in texts if set_line(text, bold).is_respelled}
    warnings = [MISSING_GLYPHS(texts=list(lacking))] if lacking else []
    return Written(file.getvalue(), "application/pdf", ".pdf", warnings)


def _add_footer(page: Page, stationery: Stationery, number: int, total: int) -> None:
    _ = stationery.translate
    line = page.body._replace(y=page.height - MARGIN - 4, height=14)
    page.write(line._replace(width=line.width - 90), stationery.details, Style(8, grey=GREY))
    numbering = _("Page {page} of {pages}").format(page=number, pages=total)
    page.write(line, numbering, Style(8, align="right", grey=GREY))


def _draw(canvas: Canvas, page: Page) -> None:
    canvas.setPageSize((page.width, page.height))
    for box, grey in page.shades:
        canvas.setFillGray(grey)
        canvas.rect(box.x, page.height - box.bottom, box.width, box.height, stroke=0, fill=1)
    for (x1, y1, x2, y2), weight, grey, dashed in page.rules:
        canvas.setLineWidth(weight)
        canvas.setStrokeGray(grey)
        canvas.setDash([3, 3] if dashed else [])
        canvas.line(x1, page.height - y1, x2, page.height - y2)
    _draw_texts(canvas, page)
    canvas.showPage()


def _draw_texts(canvas: Canvas, page: Page) -> None:
    """One text object for the page: one for each cell takes several times as long."""
    pen = canvas.beginText()
    font, grey = None, None
    for x, y, text, style in page.texts:
        if style.grey != grey:
            pen.setFillGray(grey := style.grey)
        for run in set_line(text, style.bold).runs:
            if (run.font, style.size) != font:
                font = (run.font, style.size)
                pen.setFont(*font, leading=0)
            pen.setTextOrigin(x, page.height - y)
            pen.textLine(run.text)
            x += run.width * style.size
    canvas.drawText(pen)
