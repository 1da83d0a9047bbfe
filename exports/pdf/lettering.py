"""Text in the embedded fonts: which font has each character, how wide it is, where lines break."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD, EAST_ASIAN = "NotoSans-Regular.ttf", "NotoSans-Bold.ttf", "wqy-microhei.ttc"
LEADING = 1.2

_FOLDER = Path(__file__).parent / "fonts"
# Lines break at spaces, and anywhere in scripts that are written without them.
_WORDS = re.compile(r"[\u2e80-\ud7ff][\u3001\u3002\uff01-\uff1f]?\s*|[^\s\u2e80-\ud7ff]+\s*")


class Run(NamedTuple):
    """Characters of one font. `width` is for size 1."""

    font: str
    text: str
    width: float


class Line(NamedTuple):
    runs: tuple[Run, ...]
    width: float
    is_respelled: bool
    """Whether it has characters that no font holds, which are written in Latin letters."""


@cache
def font_named(file: str) -> TTFont:
    """The large East Asian font is read only for a text that needs it."""
    font = TTFont(f"Pairwright-{file}", _FOLDER / file)
    registerFont(font)
    return font


@lru_cache(maxsize=131_072)
def set_line(text: str, bold: bool) -> Line:
    if text.isascii() and text.isprintable():
        run = _run(BOLD if bold else REGULAR, text)
        return Line((run,), run.width, False)
    glyphs = [_glyph(character, bold) for character in text]
    runs = []
    for font, group in groupby(glyphs, key=lambda glyph: glyph[0].font):
        _, texts, widths = zip(*(run for run, _ in group), strict=True)
        runs.append(Run(font, "".join(texts), sum(widths)))
    return Line(tuple(runs), sum(run.width for run in runs), any(lost for _, lost in glyphs))


def width_of(text: str, bold: bool = False) -> float:
    """At size 1."""
    return set_line(text, bold).width


def wrap(text: str, width: float, bold: bool = False) -> list[str]:
    """Lines no wider than that at size 1. A word longer than a line is broken."""
    lines = [""]
    for word in _WORDS.findall(text):
        for piece in [word] if width_of(word.rstrip(), bold) <= width else word:
            if lines[-1] and width_of((lines[-1] + piece).rstrip(), bold) > width:
                lines.append("")
            lines[-1] += piece
    return [line.rstrip() for line in lines]


def fit(text: str, width: float, size: float, bold: bool = False) -> tuple[float, list[str]]:
    """A size and lines for that width: a little smaller if that is enough, else wrapped too."""
    needed = width_of(text, bold) * size
    if needed <= width + 0.01:
        return size, [text]
    smallest = 0.78 * size
    if needed * smallest / size <= width:
        return size * width / needed, [text]
    return smallest, wrap(text, width / smallest, bold)


@lru_cache(maxsize=65_536)
def _glyph(character: str, bold: bool) -> tuple[Run, bool]:
    """The character in the first font that has it, and whether none did."""
    first = BOLD if bold else REGULAR
    if unicodedata.category(character) in ("Cc", "Cf"):
        return _run(first, " " if character.isspace() else ""), False
    for file in (first, EAST_ASIAN):
        if font_named(file).face.charToGlyph.get(ord(character)):
            return _run(file, character), False
    return _run(first, anyascii(character)), True


def _run(file: str, text: str) -> Run:
    font = font_named(file)
    return Run(font.fontName, text, font.stringWidth(text, 1))
