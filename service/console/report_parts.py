"""A report's parts, each with its kind, for `report.html` to draw."""

from collections.abc import Sequence

from markupsafe import Markup

from pairwright.exports.reports.parts import Heading, Part
from pairwright.exports.reports.plots import Plot, as_svg
from pairwright.exports.tables import Table


def shown_parts(parts: Sequence[Part]) -> list[tuple[str, str, object]]:
    """Kind, title and content."""
    return [_shown(part) for part in parts]


def _shown(part: Part) -> tuple[str, str, object]:
    if isinstance(part, Heading):
        return "verdict" if part.is_verdict else "heading", part.text, None
    if isinstance(part, Table):
        return "table", part.title, part
    if isinstance(part, Plot):
        # ElementTree has escaped the names in it.
        return "plot", part.title, Markup(as_svg(part))
    return "paragraph", "", part
