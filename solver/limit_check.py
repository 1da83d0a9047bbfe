"""Checks a round against the limits over the whole round, by counting its games."""

import numpy as np

from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.position import Position
from pairwright.solver.rules import about
from pairwright.solver.seating import Seating, in_board_order
from pairwright.solver.separations import clubmates_met, label_groups

TOO_MANY = Phrase(
    "too-many-same-label", "{count} games are within one {label}, and the limit is {limit}."
)
ON_TOP_BOARD = Phrase(
    "same-label-on-top-board", "{first} and {second} have the same {label}, on board {board}."
)
NOT_SPREAD = Phrase(
    "same-label-not-spread",
    "{first} has another game within their {label}, while {second} has had none.",
)


def broken_limits(position: Position, seating: Seating) -> list[Notice]:
    """Forced games use up a limit, but cannot break it. Only two systems have limits."""
    tournament = position.tournament
    if not tournament.pairing.limits or tournament.system not in ("weighted", "mcmahon"):
        return []
    games = in_board_order(position, seating.games)
    is_chosen = np.array([(min(g), max(g)) not in position.forced for g in games.tolist()], bool)
    notices = []
    for limit in tournament.pairing.limits:
        group, label = label_groups(position, limit.label), limit.label
        within = group[games[:, 0]] == group[games[:, 1]]
        chosen = within & is_chosen
        if limit.at_most is not None and chosen.any() and within.sum() > limit.at_most:
            notices.append(TOO_MANY(count=int(within.sum()), label=label, limit=limit.at_most))
        for board in np.flatnonzero(chosen[: limit.not_on_top_boards]).tolist():
            notices.append(
                ON_TOP_BOARD(**about(position, *games[board]), label=label, board=board + 1)
            )
        if limit.spread:
            pairs = _unevenly_spread(position, group, games, games[chosen].ravel())
            notices += [NOT_SPREAD(**about(position, *pair), label=label) for pair in pairs]
    return notices


def _unevenly_spread(
    position: Position, group: Ints, games: Ints, entrants: Ints
) -> list[tuple[int, int]]:
    """Each of these entrants who now has a second such game, with a clubmate who has none."""
    met = clubmates_met(position, group, games)
    spared = {group[e]: e for e in position.present[met[position.present] == 0].tolist()}
    return [(e, spared[group[e]]) for e in entrants.tolist() if met[e] > 1 and group[e] in spared]
