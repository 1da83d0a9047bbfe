"""Standings: speed beside gacrux, growth up to 9,999 players, and agreement on every value.

`python -m benchmarks.standings` measures; with `--agreement` it compares every player of the
reference events with gacrux instead.
"""

import contextlib
import io
import json
import random
import runpy
import sys
import tracemalloc
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

from benchmarks.harness import (
    Figure,
    best_of,
    pairwright_command,
    process_seconds,
    reference,
    report,
)
from pairwright.exports import read
from pairwright.model import Tournament, parse_tournament
from pairwright.model.standings import standings, tiebreak_presets

USUAL = tiebreak_presets()["fide-swiss"]
# DE comes first, where the tied groups are largest. Fore Buchholz comes last, because in gacrux
# it alters the Buchholz values after it.
EVERY = (
    "DE WIN WON BPG BWG PS PS/C1 PS/C2 REP STD BH BH/C1 BH/C2 BH/M1 BH/M2 BH/P BH/C1/P AOB "
    "SB SB/C1 SB/C2 SB/M1 SB/P KS KS/L+1 KS/L-2 ARO ARO/C1 ARO/M1 ARO/M2 TPR PTP APRO APPO "
    "RTNG TPN FB FB/C1 FB/M1 AOB/F"
)
_TOPIC = "standings"


def gacrux_standings(path: Path, codes: Sequence[str], *options: str) -> list[dict[str, Any]]:
    """gacrux's checker, run in this process to leave its start-up out."""
    argv = ["gacrux", "-i", str(path), *options, "-t", "PTS", *codes]
    with (
        mock.patch.object(sys, "argv", argv),
        contextlib.redirect_stdout(_Kept()) as output,
        contextlib.suppress(SystemExit),
    ):
        runpy.run_module("gacrux.tiebreakchecker", run_name="__main__")
    competitors: list[dict[str, Any]]
    competitors = json.loads(output.getvalue())["tiebreakResult"]["competitors"]
    return competitors


class _Kept(io.StringIO):
    def close(self) -> None:
        """gacrux closes the stream that it writes to."""


def differences_from_gacrux(
    path: Path, codes: Sequence[str] = (), *, round: int | None = None, edition: int = 2026
) -> list[str]:
    """Every value and place of a TRF file on which the two programs disagree."""
    tournament = read(path.read_bytes()).tournament
    options = ["-s" if tournament.is_swiss else "-p", *(["-n", str(round)] if round else [])]
    found = []
    for listed in [codes] if codes else [EVERY.split(), USUAL, ["DE/P", "WIN", "DE"]]:
        table = standings(tournament, round=round, tiebreaks=listed, edition=edition)
        rows = {row.id: row for row in table.rows}
        for theirs in gacrux_standings(path, [f"{c}/V{edition}" for c in listed], *options):
            row = rows[str(theirs["cid"])]
            ours = {"place": Fraction(row.place), "PTS": row.score, **row.tiebreaks}
            values = zip(ours.items(), [theirs["rank"], *theirs["tiebreakScore"]], strict=True)
            found += [
                f"{path.name}, {row.id}, {code}: {own}, not {other}"
                for (code, own), other in values
                if not _agree(code, own, other)
            ]
    return found


def _agree(code: str, own: Fraction | None, other: object) -> bool:
    """gacrux rounds AOB and SSSC to two decimals or more."""
    if own is None or other is None:
        return own is other
    rounding = Fraction(1, 200) if code.startswith(("AOB", "SSSC")) else 0
    return abs(own - Fraction(str(other))) <= rounding


def random_event(players: int, rounds: int = 9) -> Tournament:
    """Neighbours in the table meet, so that tied groups are as large as in a Swiss."""
    chance = random.Random(players)
    halves = dict.fromkeys(map(str, range(players)), 0)
    results = {"1-0": (2, 0), "0-1": (0, 2), "1/2-1/2": (1, 1), "+-": (2, 0)}
    played = []
    for _ in range(rounds):
        order = sorted(halves, key=lambda id: halves[id] + chance.random())
        games = []
        for white, black in zip(order[::2], order[1::2], strict=False):
            (result,) = chance.choices(list(results), [38, 32, 28, 2])
            halves[white] += results[result][0]
            halves[black] += results[result][1]
            games.append({"white": white, "black": black, "result": result})
        played.append({"games": games})
    entries = [{"id": id, "rating": chance.randint(1400, 2700)} for id in halves]
    return parse_tournament({"players": entries, "rounds": played})


def _peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def _beside_gacrux() -> list[Figure]:
    path = reference() / "dutch-large" / "open-p1000-r9.trf"

    def from_file(codes: list[str]) -> str:
        return standings(read(path.read_bytes()).tournament, tiebreaks=codes).model_dump_json()

    figures = [
        Figure(
            _TOPIC,
            f"TRF to JSON, {len(codes)} tie-breaks",
            best_of(partial(from_file, codes)),
            players=1000,
            peer="gacrux",
            peer_value=best_of(partial(gacrux_standings, path, codes, "-s"), 2),
        )
        for codes in (USUAL, EVERY.split())
    ]
    ours = [pairwright_command(), "standings", path, "--format", "csv", "--tiebreaks", "fide-swiss"]
    theirs = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", path, "-s", "-d", "T", "-t"]
    whole = Figure(
        _TOPIC,
        "whole command",
        process_seconds(ours),
        players=1000,
        peer="gacrux",
        peer_value=process_seconds([*theirs, "PTS", *USUAL], 2),
    )
    return [*figures, whole]


def measure(sizes: Sequence[int] = (1000, 3000, 9999)) -> list[Figure]:
    figures = _beside_gacrux()
    for size in sizes:
        event = random_event(size)
        work = partial(standings, event, tiebreaks=USUAL)
        figures += [
            Figure(_TOPIC, "from a document", best_of(work), players=size),
            Figure(_TOPIC, "peak memory", _peak_megabytes(work), "MB", size),
        ]
    return figures


def check_agreement() -> None:
    paths = sorted((reference() / "dutch").glob("*.trf"))
    found = [line for path in paths for line in differences_from_gacrux(path)]
    print(*found, f"{len(paths)} events, {len(found)} differences from gacrux", sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    check_agreement() if "--agreement" in sys.argv else report(measure())
