"""The rounds still to come, as far as results cannot change them: who may meet, and colours."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from pairwright.model.history import BLACK, WHITE
from pairwright.model.notices import Refusal
from pairwright.solver.engines.matching.bitsets import Edges, as_sets, members, set_of
from pairwright.solver.pipeline.look_ahead import rounds_ahead
from pairwright.solver.rules.limits import Tally
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import Seating
from pairwright.solver.systems.registry import model_of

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
    tallies: tuple[Tally, ...] = ()


@dataclass
class Budget:
    """What CP-SAT may still do for one round, in its own units of work: about as many seconds."""

    work: float


@dataclass(frozen=True)
class Outlook:
    """Vertices are entrants' numbers, and the bye is one more. No pair may be used twice."""

    rounds: list[ComingRound]
    colours: list[Colours]
    budget: Budget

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
            ComingRound(
                {v: others & ~met.get(v, 0) for v, others in edges.items()},
                limited,
                tuple(tally.after(seating.games) for tally in tallies),
            )
            for edges, limited, tallies in self.rounds
        ]
        return replace(self, rounds=rounds, colours=colours)

    def first(self, count: int) -> Self:
        return replace(self, rounds=self.rounds[:count])

    def is_roomy(self) -> bool:
        """Dirac: a round exists if everyone may meet half of the field, whatever came before."""
        return not any(round.tallies for round in self.rounds) and all(
            others.bit_count() - earlier >= len(edges) // 2 + _ROOM_FOR_COLOURS * limited
            for earlier, (edges, limited, _) in enumerate(self.rounds)
            for others in edges.values()
        )

    def tallies(self) -> list[tuple[range, Tally]]:
        """Each bound on a number of games, with the rounds whose games count towards it."""
        return [
            (range(0 if tally.is_running else number, number + 1), tally)
            for number, round in enumerate(self.rounds)
            for tally in round.tallies
        ]


def colours_are_limited(model: RoundModel) -> bool:
    """With handicaps, colours depend on results: they are not looked at."""
    return model.must_have is not None and not model.position.tournament.game_info.has_handicaps


def outlook_of(model: RoundModel, *, hopeful: bool = False) -> Outlook:
    """The rounds after this one, if every game is played.

    Results decide who is exempt from a rule. Nobody is taken to be, or if `hopeful`, everybody.
    """
    position, tournament = model.position, model.position.tournament
    settings = tournament.pairing
    varies = bool(tournament.forbidden_pairs or settings.separations or settings.rules)
    rounds: list[ComingRound] = []
    later, allowed = model, list[int]()
    for number in range(position.round + 1, position.round + rounds_ahead(model) + 1):
        then = replace(position, round=number)
        try:
            later = model_of(then) if varies or then.is_last_round else later
        except Refusal:
            # A rule that has no value in that round is refused when the round comes.
            break
        if varies or not allowed:
            allowed = _allowed(later, hopeful)
        playing = _playing(then)
        playing |= playing.bit_count() % 2 << len(position.score)
        limited = colours_are_limited(later) and not (hopeful and later.must_have_turns_on_scores)
        # A search for enough games is slow to end, so a mere warning goes without it.
        tallies = [t for limit in later.limits for t in limit.tallies() if t.can_bind]
        tallies = [tally for tally in tallies if settings.look_ahead or not tally.is_least]
        edges = {v: allowed[v] & playing for v in members(playing)}
        rounds.append(ComingRound(edges, limited, tuple(tallies)))
    pasts = zip(position.colour_difference.tolist(), *position.colours[:2].tolist(), strict=True)
    work = _WORK_TO_CHOOSE if settings.look_ahead else _WORK_TO_WARN
    return Outlook(rounds, [Colours(*past) for past in pasts], Budget(work))


def _allowed(model: RoundModel, hopeful: bool) -> list[int]:
    count = len(model.position.score)
    a, b = np.arange(count)[:, None], np.arange(count)
    allowed = ~np.eye(count + 1, dtype=bool)
    for rule in model.pair_rules:
        if forbids := rule.ahead(hopeful) if rule.ahead else rule.forbids:
            allowed[:count, :count] &= ~forbids(a, b)
    for bye_rule in (rule for rule in model.bye_rules if rule.is_foreseeable):
        allowed[count, :count] &= ~bye_rule.bars
    allowed[:, count] = allowed[count]
    return as_sets(allowed)


def _playing(position: Position) -> int:
    """Those whom the system will have to pair in a coming round."""
    tournament, round = position.tournament, position.round
    placed = {bye.player for bye in tournament.bookings(round)}
    placed |= {id for pair in tournament.forced_pairs if pair.round == round for id in pair.players}
    entrants = enumerate(position.history.entrants)
    return set_of(n for n, e in entrants if e.id not in placed and not e.is_away(round))
