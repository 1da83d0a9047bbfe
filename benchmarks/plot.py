"""The plot of docs/performance.md: seconds for a round against the size of the field."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.harness import Figure

# Title, the topic and case of the figures drawn, and the names of the two lines.
PANELS = (
    ("FIDE Dutch, mean round", "Dutch, warm, from TRF", "mean round", "Pairwright", "faster peer"),
    ("weighted, round 6", "weighted", "auto, round 6", "auto", "blossom"),
)


def draw(figures: Sequence[Figure], path: Path) -> None:
    from matplotlib.figure import Figure as Plot

    plot = Plot(figsize=(9, 3.4), layout="constrained")
    for axes, (title, topic, case, ours, peer) in zip(plot.subplots(1, 2), PANELS, strict=True):
        shown = [figure for figure in figures if (figure.topic, figure.case) == (topic, case)]
        beside = [figure for figure in shown if figure.peer_value]
        sizes = [figure.players for figure in shown]
        axes.loglog(sizes, [figure.value for figure in shown], "o-", color="#1f5f8b", label=ours)
        theirs = [figure.peer_value for figure in beside]
        axes.loglog([f.players for f in beside], theirs, "s--", color="#8a8a8a", label=peer)
        axes.set(title=title, xlabel="players", ylabel="seconds")
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
        axes.yaxis.set_major_formatter("{x:g}")
        axes.minorticks_off()
        axes.grid(alpha=0.25)
        axes.legend(frameon=False)
    plot.savefig(path, dpi=110)
