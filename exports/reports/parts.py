"""A report described once, for the terminal, a workbook, paper and the console."""

from collections.abc import Sequence
from dataclasses import dataclass

from pairwright.exports.plain_text import plain_text
from pairwright.exports.reports.plots import Plot
from pairwright.exports.tables import Table


@dataclass(frozen=True)
class Heading:
    text: str
    is_verdict: bool = False
    starts_page: bool = False


Part = Heading | str | Table | Plot
"""A text is a paragraph."""


def report_text(parts: Sequence[Part]) -> str:
    """A terminal gets no plots: their figures are in the tables."""
    blocks = [
        plain_text(part).lstrip("\n")
        if isinstance(part, Table)
        else f"{part.text if isinstance(part, Heading) else part}\n"
        for part in parts
        if not isinstance(part, Plot)
    ]
    return "\n".join(blocks)
