"""The `opengotha` preset: the bye first, then the round of the greatest total weight."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from pairwright.model.history import Flags, History, Ints
from pairwright.model.matches import line_ups
from pairwright.model.mcmahon import mcmahon_totals, one_win, ranks
from pairwright.model.notices import Notice, Phrase
from pairwright.model.outcomes import Outcome
from pairwright.solver.engines.problem import MAX_COST
from pairwright.solver.handicap import players_history, with_handicap_colours
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules, about
from pairwright.solver.seating import Seating
from pairwright.solver.separations import Apart
from pairwright.solver.system import Search, Solution
from pairwright.solver.systems.mcmahon import standard
from pairwright.solver.systems.mcmahon.groups import pairing_totals, ranking
from pairwright.solver.systems.mcmahon.hard_rules import hard_rules
from pairwright.solver.systems.mcmahon.name_hash import NameHash
from pairwright.solver.systems.mcmahon.pair_weights import PairWeights, even_balance
from pairwright.solver.systems.weighted.system import limits_colours
from pairwright.solver.whole_round.criteria import kept_apart, score_gap, who
from pairwright.solver.whole_round.criterion import Criterion
from pairwright.solver.whole_round.system import WholeRound

TOTAL_WEIGHT = "opengotha-weight"
LOSS = "opengotha-loss"

LIGHT_PAIR = Phrase("light-pair", "The pair of {first} and {second} weighs {loss} below the most.")
BYE_NOT_WEAKEST = Phrase(
    "bye-not-weakest", "{player} has the bye, but is not the lowest by rank and McMahon score."
)

_EARLIER_BYE = 1000


@lru_cache(maxsize=1)
def _weights_of(position: Position) -> PairWeights:
    """Each step of a round asks for these, and they take the standings to work out."""
    return PairWeights(position)


def aparts(position: Position) -> list[Apart]:
    """Club and country go by weight, so only the organiser's own separations apply."""
    given = position.tournament.pairing.separations
    return [apart for apart in standard.aparts(position) if apart.setting in given] if given else []


def rules(position: Position) -> Rules:
    """A rematch and a second bye are a last resort, and not illegal."""
    return hard_rules(position, [], aparts(position), np.ones(len(position.score), dtype=bool))


def bye_order(position: Position) -> Ints:
    """0 for the lowest rank + twice the MMS + 1000 a bye. Of equals, the lowest in the table."""
    history = position.history
    byes = (history.outcome == Outcome.PAIRING_BYE).sum(axis=0)
    claim = (ranks(history) + _EARLIER_BYE * byes) * one_win(history)
    claim += 2 * mcmahon_totals(history)[-1]
    is_placed = ~np.isin(np.arange(len(claim)), position.free)
    return ranking(is_placed.astype(np.int64), claim, -_weights_of(position).standing)


def criteria(position: Position) -> list[Criterion]:
    weights, separated = _weights_of(position), aparts(position)
    ceiling = weights.ceiling

    def loss(a: Ints, b: Ints) -> Ints:
        return np.minimum(ceiling - weights(a, b), MAX_COST)

    def explain(a: int, b: int) -> list[Notice]:
        pair = np.array([[a], [b]])
        if weights.rematch.forbids(*pair)[0]:
            return [weights.rematch.explain(a, b)]
        return [LIGHT_PAIR(**about(position, a, b), loss=int(loss(*pair)[0]))]

    def explain_bye(entrant: int) -> list[Notice]:
        return [BYE_NOT_WEAKEST(**who(position, entrant))]

    by_gap = any(apart.setting.strength == "up-to-gap" for apart in separated)
    return [
        Criterion("bye", bye=bye_order(position), explain_bye=explain_bye),
        *kept_apart(separated),
        *([score_gap(position, separated)] if by_gap else []),
        Criterion(LOSS, loss, explain_game=explain),
    ]


def colours(position: Position, pairs: Ints) -> Ints:
    """Handicap first, then White to the lower balance, then by the two names."""
    if limits_colours(position):
        return standard.colours(position, pairs)
    a, b = _weights_of(position).higher_first(*pairs.T)
    if position.tournament.teams:
        a_has_white = _board_one_has_white(position, a, b)
    else:
        a_has_white = _has_white(position.history, _weights_of(position).names, a, b)
    games = np.where(a_has_white[:, None], np.column_stack([a, b]), np.column_stack([b, a]))
    return with_handicap_colours(position, games)


def _has_white(history: History, names: NameHash, a: Ints, b: Ints) -> Flags:
    balance = even_balance(history)
    return np.where(balance[a] == balance[b], names.value(1, a, b) == 0, balance[a] < balance[b])


def _board_one_has_white(position: Position, a: Ints, b: Ints) -> Flags:
    """The two players on board 1 decide the colours of a match. Without them, the teams do."""
    players, seats = players_history(position), line_ups(position.tournament, position.round)
    firsts = [seats.get(team.id, [None])[0] for team in position.history.entrants]
    first = np.array([-1 if id is None else players.index[id] for id in firsts])
    by_teams = _has_white(position.history, _weights_of(position).names, a, b)
    if not players.entrants:
        return by_teams
    by_players = _has_white(players, NameHash.of(players.entrants), first[a], first[b])
    return np.where((first[a] >= 0) & (first[b] >= 0), by_players, by_teams)


@dataclass(frozen=True)
class _ByWeight(WholeRound):
    """The back ends minimise what the pairs lack; the answer also says what they weigh."""

    def measure(self, position: Position, seating: Seating) -> dict[str, int]:
        total = sum(_weights_of(position)(*seating.games.T).tolist())
        return super().measure(position, seating) | {TOTAL_WEIGHT: total}

    def solve(self, position: Position, rules: Rules, search: Search) -> Solution:
        solution = super().solve(position, rules, search)
        rematch, games = _weights_of(position).rematch, solution.seating.games
        again = [rematch.explain(a, b) for a, b in games[rematch.forbids(*games.T)].tolist()]
        return replace(solution, warnings=again + solution.warnings)


OPENGOTHA = _ByWeight(
    rules,
    criteria,
    colours,
    pairing_totals,
    aparts,
    chosen_bye=lambda position: int(bye_order(position).argmin()),
)
