"""The rounds still to come, as far as results cannot change them: who may meet, and colours."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from pairwright.model.history import BLACK, WHITE
from pairwright.solver.engines.matching.bitsets import Edges, as_sets, members, set_of
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules, no_forbidden_pair
from pairwright.solver.seating import Seating
from pairwright.solver.separations import separations
from pairwright.solver.system import system_named

SMALL_SECTION = 40
MOST_ROUNDS_AHEAD = 12
# Dirac's bound knows nothing of colours, so where they are limited it must hold by this much more.
_ROOM_FOR_COLOURS = 2
_WORK_TO_WARN, _WORK_TO_CHOOSE = 0.2, 2.0


class Colours(NamedTuple):
    """All that the colour limits ask of one entrant's past."""

    difference: int
    last: int
    before_last: int

    @property
    def need(self) -> int:
        """The colour that they must have next, or 0."""
        if abs(self.difference) >= 2:
            return WHITE if self.difference < 0 else BLACK
        return -self.last if self.last == self.before_last else 0

    def after(self, colour: int) -> "Colours":
        return Colours(self.difference + colour, colour, self.last) if colour else self


class ComingRound(NamedTuple):
    edges: Edges
    limits_colours: bool


@dataclass
class Allowance:
    """What CP-SAT may still do for one round, in its own units of work: about as many seconds."""

    work: float


@dataclass(frozen=True)
class Outlook:
    """Vertices are entrants' numbers, and the bye is one more. No pair may be used twice."""

    rounds: list[ComingRound]
    colours: list[Colours]
    allowance: Allowance

    @property
    def bye(self) -> int:
        return len(self.colours)

    def after(self, seating: Seating) -> Self:
        """Once these games have been played, before the first of the rounds."""
        games, colours = seating.games.tolist(), list(self.colours)
        for white, black in games:
            colours[white], colours[black] = (
                colours[white].after(WHITE),
                colours[black].after(BLACK),
            )
        met = {}
        for a, b in games + [[entrant, self.bye] for entrant in seating.byes]:
            met[a], met[b] = 1 << b, 1 << a
        rounds = [
            ComingRound({v: others & ~met.get(v, 0) for v, others in edges.items()}, limited)
            for edges, limited in self.rounds
        ]
        return replace(self, rounds=rounds, colours=colours)

    def first(self, count: int) -> Self:
        return replace(self, rounds=self.rounds[:count])

    def is_roomy(self) -> bool:
        """Dirac: a round exists if everyone may meet half of the field, whatever came before."""
        return all(
            others.bit_count() - earlier >= len(edges) // 2 + _ROOM_FOR_COLOURS * limited
            for earlier, (edges, limited) in enumerate(self.rounds)
            for others in edges.values()
        )


def rounds_ahead(position: Position, rules: Rules) -> int:
    """How many rounds to look at. No pairing can outlast a round robin, so none is asked to."""
    count, total = len(position.history.entrants), position.tournament.total_rounds
    if total is None or count > SMALL_SECTION or not _has_rule(rules, "rematch"):
        return 0
    return max(0, min(min(total, count - 1 + count % 2) - position.round, MOST_ROUNDS_AHEAD))


def colours_are_limited(position: Position, rules: Rules) -> bool:
    """In Go they depend on handicaps, and so on results: they are not looked at."""
    return _has_rule(rules, "colour-limit") and position.tournament.game != "go"


def outlook_of(position: Position, rules: Rules, *, hopeful: bool = False) -> Outlook:
    """The rounds after this one, if every game is played.

    Results decide who is exempt from a separation, and which Dutch topscorers from the colour
    limits. Nobody is taken to be, or if `hopeful`, everybody.
    """
    tournament, everyone = position.tournament, np.arange(len(position.history.entrants))
    varies = bool(tournament.forbidden_pairs or tournament.pairing.separations)
    rounds: list[ComingRound] = []
    allowed: list[int] = []
    for number in range(position.round + 1, position.round + rounds_ahead(position, rules) + 1):
        then, limited = replace(position, round=number), colours_are_limited(position, rules)
        if varies or not allowed:
            allowed = _allowed(then, rules, hopeful)
        if then.is_last_round and tournament.system == "dutch":
            limited &= not hopeful
        elif then.is_last_round and tournament.pairing.colour_limits:
            limited = colours_are_limited(then, system_named(tournament.system).rules(then))
        playing = _playing(then)
        playing |= playing.bit_count() % 2 << len(everyone)
        rounds.append(ComingRound({v: allowed[v] & playing for v in members(playing)}, limited))
    pasts = zip(position.colour_difference.tolist(), *position.colours[:2].tolist(), strict=True)
    work = _WORK_TO_CHOOSE if tournament.pairing.look_ahead else _WORK_TO_WARN
    return Outlook(rounds, [Colours(*past) for past in pasts], Allowance(work))


def _allowed(position: Position, rules: Rules, hopeful: bool) -> list[int]:
    count = len(position.history.entrants)
    a, b = np.arange(count)[:, None], np.arange(count)
    barred = a == b
    for rule in [r for r in rules.pairs if r.name == "rematch"] + no_forbidden_pair(position):
        barred |= rule.forbids(a, b)
    for apart in separations(position):
        if apart.setting.strength == "never" and not (hopeful and apart.exempt):
            barred |= apart.shares(a, b)
    allowed = np.zeros((count + 1, count + 1), dtype=bool)
    allowed[:count, :count] = ~barred
    allowed[count, :count] = allowed[:count, count] = rules.may_take_bye
    return as_sets(allowed)


def _playing(position: Position) -> int:
    """Those whom the system will have to pair in a coming round."""
    tournament, round = position.tournament, position.round
    placed = {bye.player for bye in tournament.bookings(round)}
    placed |= {id for pair in tournament.forced_pairs if pair.round == round for id in pair.players}
    entrants = enumerate(position.history.entrants)
    return set_of(n for n, e in entrants if e.id not in placed and not e.is_away(round))


def _has_rule(rules: Rules, name: str) -> bool:
    return any(rule.name == name for rule in rules.pairs)
