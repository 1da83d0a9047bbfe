"""Asks bbpPairings and gacrux for Dutch rounds. Both are given the same TRF."""

import contextlib
import io
import os
import re
import subprocess
import sys
from pathlib import Path
from unittest import mock

from benchmarks.harness import bbp
from pairwright.exports import write
from pairwright.model.document import BookedBye, Bye, Game, Round, Tournament
from pairwright.model.history import history_of

Boards = set[tuple[str, str]]
"""White and Black. The pairing bye is played against "0"."""


def boards_of(round: Round) -> Boards:
    byes = {(bye.player, "0") for bye in round.byes if bye.kind == "pairing"}
    return {(game.white, game.black) for game in round.games} | byes


def as_round(boards: Boards) -> Round:
    return Round(
        games=[Game(white=white, black=black) for white, black in boards if black != "0"],
        byes=[Bye(player=white, kind="pairing") for white, black in boards if black == "0"],
    )


def before_round(event: Tournament, round: int) -> Tournament:
    """The event as it stood when this round was to be paired, with every absence booked."""
    if round > event.rounds_paired:
        return event
    history = history_of(event)
    absent = history.ids((~history.took_part[round - 1]).nonzero()[0])
    kinds = {bye.player: bye.kind for bye in event.rounds[round - 1].byes}
    booked = [BookedBye(player=id, round=round, kind=kinds.get(id, "zero")) for id in absent]
    return event.replace(rounds=event.rounds[: round - 1], booked_byes=booked)


def save(event: Tournament, path: Path) -> Path:
    """The engines of an earlier edition know only TRF16."""
    path.write_bytes(write(event, "trf16" if event.system == "dutch-2017" else "trf26").data)
    return path


def bbp_for(system: str) -> Path | None:
    """The rules of 2017 need version 5.0.1, whose executable PAIRWRIGHT_BBP_2017 names."""
    path = os.environ.get("PAIRWRIGHT_BBP_2017")
    return bbp() if system == "dutch" else Path(path) if path else None


def _boards(output: str) -> Boards:
    numbers = output.split()[1:]
    return set(zip(numbers[::2], numbers[1::2], strict=True))


def bbp_pairs(program: Path, file: Path) -> Boards | None:
    """The next round, or None if there is no legal one."""
    done = subprocess.run([program, "--dutch", file, "-p"], capture_output=True, text=True)
    if done.returncode > 1:
        raise RuntimeError(f"bbpPairings refused {file}: {done.stderr}")
    return None if done.returncode else _boards(done.stdout)


def bbp_disputes(program: Path, file: Path) -> list[int]:
    """The rounds played that it would have paired otherwise."""
    done = subprocess.run([program, "--dutch", file, "-c"], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"bbpPairings refused {file}: {done.stderr}")
    return [int(n) for n in re.findall(r"Round #(\d+)\n(?=  Checker|No valid)", done.stdout)]


def gacrux_pairs(file: Path) -> Boards | None:
    """The next round, or None if there is no legal one. It runs in this process."""
    from gacrux.pairingchecker import pairingchecker

    output = io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["gacrux", "-i", str(file), "-p", "-d", "T"]),
        contextlib.redirect_stdout(output),
        contextlib.suppress(SystemExit),
    ):
        pairingchecker().common_main()
    if output.getvalue().startswith("###"):
        raise RuntimeError(f"gacrux refused {file}: {output.getvalue()}")
    return _boards(output.getvalue()) or None
