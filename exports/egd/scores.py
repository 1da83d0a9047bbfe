"""An EGD table names no system and no bar, but its score column gives them away."""

import re
from statistics import mode

import numpy as np

from pairwright.model.document import Tournament
from pairwright.model.history import History, Ints, history_of
from pairwright.model.mcmahon import STRONGEST, WEAKEST, ranks, win_totals, with_planned_rounds
from pairwright.model.points import UNIT
from pairwright.ratings.rank import Rank

# A half is written in many ways. OpenGotha's turns into a question mark.
_SCORE = re.compile(r"(-?[0-9]{0,3})(?:[.,]0+|([.,]50*|[½=?]))?")
_LARGEST_CORRECTION = 40


def with_scores_of(tournament: Tournament, columns: list[list[str]]) -> Tournament:
    """The event with the starting scores that give the table's own. `columns` is by player.

    A table without a usable score column is left a McMahon event with no bar.
    """
    scores = _main_column(columns)
    if scores is None:
        return tournament
    for round_down in (True, False):
        event = _with_mcmahon(tournament, round_down=round_down)
        history = with_planned_rounds(history_of(event), event.total_rounds or 0)
        by_seed = np.argsort([history.index[player.id] for player in event.players])
        starts, rest = np.divmod(scores[by_seed] - win_totals(history)[-1], UNIT)
        if not rest.any() and np.ptp(starts) <= _LARGEST_CORRECTION:
            return _starting_from(history, starts)
    return tournament


def _main_column(columns: list[list[str]]) -> Ints | None:
    """The first that differs between players: a category may come before it."""
    for column in zip(*columns, strict=False):
        found = [score for word in column if (score := _SCORE.fullmatch(word))]
        if len(found) == len(column) and len(set(column)) > 1:
            return np.array([_units(*score.groups()) for score in found], dtype=np.int64)
    return None


def _units(whole: str, half: str | None) -> int:
    size = int(whole.lstrip("-") or 0) * UNIT + (UNIT // 2 if half else 0)
    return -size if whole.startswith("-") else size


def _starting_from(history: History, starts: Ints) -> Tournament:
    """The bar and floor that explain most of these scores, and corrections for the rest."""
    tournament, rank = history.tournament, ranks(history)
    if not np.ptp(starts):
        return _with_mcmahon(tournament, pair_by="wins")
    zero = int(np.clip(mode((rank - starts).tolist()), WEAKEST, STRONGEST))
    floor, bar = np.clip([starts.min() + zero, starts.max() + zero], WEAKEST, STRONGEST).tolist()
    corrections = starts - (np.clip(rank, floor, bar) - zero)
    if np.abs(corrections).max() > _LARGEST_CORRECTION:
        return tournament
    players = [
        player.replace(mcmahon_correction=int(corrections[history.index[player.id]]))
        for player in tournament.players
    ]
    settings = {"bar": bar, "floor": floor, "zero": zero}
    written = {name: str(Rank.from_index(index)) for name, index in settings.items()}
    return _with_mcmahon(tournament.replace(players=players), **written)


def _with_mcmahon(tournament: Tournament, **settings: object) -> Tournament:
    go = tournament.go.replace(mcmahon=tournament.go.mcmahon.replace(**settings))
    return tournament.model_copy(update={"go": go})
