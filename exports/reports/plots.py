"""Plots as bars, lines and labels, laid out once for paper and for the screen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from rich.cells import cell_len

from pairwright.exports.tables.table import Alignment, plain_number

WIDTH = 520.0
TYPE = 9.0
# Okabe and Ito's colours, which those who are colour-blind can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999", "#f0e442")
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_LINE = 15.0
_LONGEST_NAME = 34


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    series: int


class Stroke(NamedTuple):
    ends: tuple[float, float, float, float]
    is_faint: bool = False


class Label(NamedTuple):
    x: float
    y: float
    """Of the middle of its line."""
    text: str
    align: Alignment = "left"


@dataclass
class Plot:
    """Lengths are points from the top left corner, and the width is always `WIDTH`."""

    title: str
    height: float
    bars: list[Bar] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)


def bar_plot(
    title: str,
    axis: str,
    groups: Sequence[str],
    series: Sequence[tuple[str, Sequence[float | None]]],
) -> Plot:
    """A group of bars for each round, say, with one bar for each series. None leaves a gap."""
    left, top, bottom = 34.0, 8.0, 92.0
    plot = Plot(title, bottom + 2 * _LINE)
    ticks = _ticks(0, max((value or 0 for _, values in series for value in values), default=0))
    for tick in ticks:
        y = bottom - (bottom - top) * tick / ticks[-1]
        plot.strokes.append(Stroke((left, y, WIDTH, y), is_faint=bool(tick)))
        plot.labels.append(Label(left - 5, y, plain_number(tick), "right"))
    room = (WIDTH - left) / len(groups)
    width = min(0.8 * room / len(series), 18)
    for place, group in enumerate(groups):
        middle = left + (place + 0.5) * room
        if place % math.ceil(16 / room) == 0:
            plot.labels.append(Label(middle, bottom + 9, group, "center"))
        for number, (_, values) in enumerate(series):
            if (value := values[place]) is not None:
                # A sliver tells zero from no value at all.
                height = max((bottom - top) * value / ticks[-1], 1)
                x = middle + (number - len(series) / 2) * width
                plot.bars.append(Bar(x, bottom - height, 0.9 * width, height, number))
    plot.labels.append(Label((left + WIDTH) / 2, bottom + 22, axis, "center"))
    _add_key(plot, [name for name, _ in series], left)
    return plot


def interval_plot(title: str, rows: Sequence[tuple[str, float, float, float]]) -> Plot:
    """A line for each name, from its low to its high value, with a mark at the mean between."""
    left = 12 + max(_width(_short(name)) for name, *_ in rows)
    bottom, right = _LINE * len(rows) + 6, WIDTH - 16
    plot = Plot(title, bottom + _LINE)
    ticks = _ticks(min(row[1] for row in rows), max(row[3] for row in rows))

    def across(value: float) -> float:
        return left + (right - left) * (value - ticks[0]) / (ticks[-1] - ticks[0])

    for tick in ticks:
        plot.strokes.append(Stroke((across(tick), 0, across(tick), bottom), is_faint=True))
        plot.labels.append(Label(across(tick), bottom + 8, plain_number(tick), "center"))
    for number, (name, low, mean, high) in enumerate(rows):
        y = _LINE * (number + 0.5) + 3
        plot.labels.append(Label(left - 10, y, _short(name), "right"))
        plot.strokes.append(Stroke((across(low), y, across(high), y)))
        plot.bars.append(Bar(across(mean) - 3.5, y - 3.5, 7, 7, number))
    return plot


def _add_key(plot: Plot, names: Sequence[str], left: float) -> None:
    x, y = left, plot.height + _LINE / 2
    for number, name in enumerate(map(_short, names)):
        if x + _width(name) + 12 > WIDTH:
            x, y = left, y + _LINE
        plot.bars.append(Bar(x, y - 4, 8, 8, number))
        plot.labels.append(Label(x + 12, y, name))
        x += _width(name) + 26
    plot.height = y + _LINE / 2


def _ticks(low: float, high: float) -> list[float]:
    """A few round values that take in both."""
    span = (high - low) or 4
    power = 10.0 ** math.floor(math.log10(span / 5))
    step = next(size * power for size in (1, 2, 5, 10, 20) if span / (size * power) <= 5)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _width(text: str) -> float:
    return 0.6 * TYPE * cell_len(text)


def as_svg(plot: Plot) -> str:
    """Without its title. Lines and text take the colour of the page's own text."""
    root = Element("svg", {"viewBox": f"0 0 {WIDTH:g} {plot.height:g}", "role": "img"})
    root.attrib |= {"aria-label": plot.title, "font-size": f"{TYPE:g}", "fill": "currentColor"}

    def add(tag: str, fixed: dict[str, str], **lengths: float) -> Element:
        return SubElement(root, tag, fixed | {name: f"{v:.1f}" for name, v in lengths.items()})

    for (x1, y1, x2, y2), is_faint in plot.strokes:
        look = {"stroke": "currentColor", "opacity": "0.15" if is_faint else "0.8"}
        add("line", look, x1=x1, y1=y1, x2=x2, y2=y2)
    for x, y, width, height, series in plot.bars:
        add(
            "rect", {"fill": _COLOURS[series % len(_COLOURS)]}, x=x, y=y, width=width, height=height
        )
    for x, y, text, align in plot.labels:
        add("text", {"text-anchor": _ANCHORS[align]}, x=x, y=y + 0.35 * TYPE).text = text
    return tostring(root, encoding="unicode")
