"""What every analysis needs: the round in question, and its problem under any Swiss system."""

from collections.abc import Iterable
from dataclasses import replace

from pairwright.model.document import ForcedPair, Round, Tournament
from pairwright.model.errors import UnknownPlayer
from pairwright.model.history import Ints, history_of
from pairwright.model.notices import Refusal
from pairwright.model.outcomes import Outcome
from pairwright.solver.answer import with_forced_colours
from pairwright.solver.checker import history_as_paired
from pairwright.solver.engines.problem import Problem, tie_break
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules
from pairwright.solver.seating import Seating
from pairwright.solver.separations import Apart, separations
from pairwright.solver.system import Search, Solution, System, system_named
from pairwright.solver.systems.weighted.system import criteria as weighted_criteria
from pairwright.solver.whole_round.export import whole_round_of
from pairwright.solver.whole_round.field import Field

Board = tuple[str, str | None]


class FixedSchedule(Refusal):
    code = "fixed-schedule"
    message = (
        "A {system} follows a fixed schedule, so there is no choice of pairs to compare, explain "
        "or repair. Use `check` to test its rounds, and enter a forfeit for whoever is absent."
    )


def system_of(position: Position) -> System:
    return system_named(position.tournament.system)


def round_in_question(tournament: Tournament, round: int | None) -> int:
    """By default the next round, or the last while that is being played or ends the event."""
    if not tournament.is_swiss:
        raise FixedSchedule(field="system", system=tournament.system)
    if round is not None:
        return round
    last = tournament.rounds_paired
    if last == tournament.total_rounds:
        return last
    is_running = (history_of(tournament).outcome[-1:] == Outcome.PENDING).any()
    return last if is_running else last + 1


def position_at(tournament: Tournament, round: int) -> Position:
    is_paired = round <= tournament.rounds_paired
    history = history_as_paired(tournament) if is_paired else history_of(tournament)
    return system_named(tournament.system).position(history, round)


def as_played(tournament: Tournament, round: int) -> Round | None:
    return tournament.rounds[round - 1] if round <= tournament.rounds_paired else None


def number_of(position: Position, id: str, field: str) -> int:
    if id not in position.history.index:
        raise UnknownPlayer(field=field, id=id)
    return position.history.index[id]


def boards_of(position: Position, seating: Seating) -> list[Board]:
    """White and Black of each game, then the pairing bye."""
    ids = [entrant.id for entrant in position.history.entrants]
    games: list[Board] = [(ids[white], ids[black]) for white, black in seating.games.tolist()]
    return games + [(ids[entrant], None) for entrant in seating.byes]


def has_pair_costs(position: Position) -> bool:
    """Whether the system's criteria are sums over pairs. Those that go by brackets are not."""
    return position.tournament.system in ("weighted", "mcmahon")


def field_of(position: Position) -> Field:
    """Those left to pair, once the arbiter and the system have placed whom they place first."""
    if has_pair_costs(position):
        return whole_round_of(position).field(position)
    return Field.of(position)


def separations_of(position: Position) -> list[Apart]:
    if has_pair_costs(position):
        return whole_round_of(position).separations(position)
    return separations(position)


def problem_of(field: Field, rules: Rules) -> Problem:
    """For a system that goes by brackets, the criteria of `weighted` stand in for its own."""
    if has_pair_costs(field.position):
        return whole_round_of(field.position).problem(field, rules)
    objectives = [field.objective(criterion) for criterion in weighted_criteria(field.position)]
    objectives.append(tie_break(field.seed_numbers))
    return Problem(field.size, field.allowed(rules), objectives, odd_sets=field.odd_sets())


def with_forced(position: Position, pairs: Iterable[list[int]], bye: int | None = None) -> Position:
    """The position as if the arbiter had forced these pairs too, and this bye."""
    ids = [entrant.id for entrant in position.history.entrants]
    added = {
        (a, b): ForcedPair(round=position.round, players=(ids[a], ids[b]))
        for a, b in map(sorted, pairs)
    }
    forced_bye = position.forced_bye if bye is None else bye
    return replace(position, forced=added | position.forced, forced_bye=forced_bye)


def seated(position: Position, rules: Rules, pairs: Ints, bye: int | None = None) -> Solution:
    """These pairs with the system's colours and board order. It pairs whoever they leave."""
    system = system_of(position)
    solution = system.solve(with_forced(position, pairs.tolist(), bye), rules, Search())
    seating = with_forced_colours(position, solution.seating)
    return replace(solution, seating=seating, criteria=system.measure(position, seating))
