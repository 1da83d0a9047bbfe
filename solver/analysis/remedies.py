"""The least change that makes an impossible round possible, as edits of the document."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import combinations

import numpy as np

from pairwright.model.document import Tournament
from pairwright.model.edits import BookBye, CancelDecision, ChangeSettings, Edit, ForcePair
from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.analysis.causes import (
    Cause,
    Choices,
    allow_a_round,
    cause_of,
    limits_as_cause,
)
from pairwright.solver.engines import best_matching
from pairwright.solver.engines.problem import Objective, Problem, costs_nothing
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.problem import problem_of, vertices_of
from pairwright.solver.rules.rule import Relaxation, about, who
from pairwright.solver.systems.registry import model_of, position_at

CANCEL_PAIR = Phrase("remedy-cancel-pair", "Cancel the forced pair of {first} and {second}.")
CANCEL_BYE = Phrase("remedy-cancel-bye", "Cancel the pairing bye that is forced on {player}.")
FORCE_PAIR = Phrase("remedy-force-pair", "As an exception, force the pair of {first} and {second}.")
FORCE_BYE = Phrase("remedy-force-bye", "As an exception, force the pairing bye on {player}.")

_SENTENCES_IN_MESSAGE = 3


@dataclass(frozen=True)
class Remedy:
    edits: list[Edit] = field(default_factory=list)
    steps: list[Notice] = field(default_factory=list)


def dead_end(model: RoundModel, time_limit: float | None) -> NoLegalPairing:
    """The refusal of an impossible round, with its cause and a remedy."""
    position, choices = model.position, Choices(model)
    cause, remedy = cause_of(choices), Remedy()
    if cause:
        remedy = _soften(choices) or _cancel(choices) or _exceptions(model)
    if model.limits:
        mended = position_at(_applied(position.tournament, remedy.edits), position.round)
        easing = _ease_limits(model_of(mended), time_limit)
        remedy = Remedy(remedy.edits + easing.edits, remedy.steps + easing.steps)
    return refusal(position, cause or limits_as_cause(model, time_limit), remedy)


def refusal(position: Position, cause: Cause, remedy: Remedy) -> NoLegalPairing:
    return NoLegalPairing(
        round=position.round,
        players=position.history.names(cause.entrants),
        ids=position.history.ids(cause.entrants),
        rules=cause.rules,
        edits=[edit.model_dump(mode="json", exclude_none=True) for edit in remedy.edits],
        details=[*cause.headline, *cause.examples, *remedy.steps],
    ).saying([*cause.headline, *remedy.steps[:_SENTENCES_IN_MESSAGE]])


def _soften(choices: Choices) -> Remedy | None:
    """The fewest rules that have to give way, of those that can."""
    yielding = {rule: rule.relaxation for rule in choices.model.pair_rules if rule.relaxation}
    for eased in (*combinations(yielding, 1), *combinations(yielding, 2), tuple(yielding)):
        if choices.allow_a_round(rule for rule in choices.rules if rule not in eased):
            return _relaxed(choices.model.position, [yielding[rule]() for rule in eased])
    return None


def _relaxed(position: Position, relaxations: list[Relaxation]) -> Remedy:
    given = position.tournament.pairing
    eased = reduce(lambda settings, each: each.change(settings), relaxations, given)
    changed = {name for name, value in eased if value != getattr(given, name)}
    patch = eased.model_dump(mode="json", include=changed, exclude_unset=True)
    steps = list({each.step.message: each.step for each in relaxations}.values())
    return Remedy([ChangeSettings(settings={"pairing": patch})] if patch else [], steps)


def _cancel(choices: Choices) -> Remedy | None:
    """One decision of the arbiter's, if the round is possible without it."""
    model, position = choices.model, choices.model.position
    if not choices.allow_a_round([*model.pair_rules, *model.bye_rules]):
        return None
    for without, entrant, step in _without_a_decision(position):
        if (freer := Choices(model_of(without))).allow_a_round(freer.rules):
            edit = CancelDecision(
                round=position.round, player=position.history.entrants[entrant].id
            )
            return Remedy(_applicable(position, [edit]), [step])
    return None


def _without_a_decision(position: Position) -> Iterator[tuple[Position, int, Notice]]:
    if (bye := position.forced_bye) is not None:
        yield replace(position, forced_bye=None), bye, CANCEL_BYE(**who(position, bye))
    for pair in position.forced:
        others = {other: given for other, given in position.forced.items() if other != pair}
        yield replace(position, forced=others), pair[0], CANCEL_PAIR(**about(position, *pair))


def _exceptions(model: RoundModel) -> Remedy:
    """The fewest pairs to force against a rule, then the mildest, then the nearest in score."""
    position, vertices = model.position, vertices_of(model)
    barred = (~model.may_take_bye).astype(np.int64)

    def gravity(a: Ints, b: Ints) -> Ints:
        weights = (rule.gravity * rule.forbids(a, b) for rule in model.pair_rules)
        return sum(weights, costs_nothing(a, b))

    grave = vertices.lifted(gravity, barred)
    objectives = [
        Objective("exceptions", lambda a, b: np.sign(grave(a, b))),
        Objective("gravity", grave),
        *problem_of(model, vertices).objectives,
    ]
    anyone = Problem(vertices.size, np.less, objectives)
    matching = best_matching(anyone)
    assert matching is not None, "without rules, anyone may meet anyone"
    games, bye = vertices.games_and_bye(matching.pairs[grave(*matching.pairs.T) > 0])
    ids = [entrant.id for entrant in position.history.entrants]
    edits: list[Edit] = [
        ForcePair(round=position.round, players=(ids[a], ids[b])) for a, b in games
    ]
    steps = [FORCE_PAIR(**about(position, a, b)) for a, b in games]
    if bye is not None and barred[bye]:
        edits.append(BookBye(round=position.round, player=ids[bye], kind="pairing"))
        steps.append(FORCE_BYE(**who(position, bye)))
    return Remedy(_applicable(position, edits), steps)


def _applicable(position: Position, decisions: list[Edit]) -> list[Edit]:
    """Decisions are only taken for coming rounds. For one paired afresh they become settings."""
    tournament = position.tournament
    if position.round > tournament.rounds_paired:
        return decisions
    before = tournament.replace(rounds=tournament.rounds[: position.round - 1])
    decided = _applied(before, decisions)
    fields = decided.model_dump(mode="json", include={"forced_pairs", "booked_byes"})
    return [ChangeSettings(settings=fields)]


def _applied(tournament: Tournament, edits: list[Edit]) -> Tournament:
    return reduce(lambda event, edit: edit.apply(event), edits, tournament)


def _ease_limits(model: RoundModel, time_limit: float | None) -> Remedy:
    """Lifts every limit, then puts each back as far as a round remains possible."""
    limits = [limit.at(limit.looser_values()[-1]) for limit in model.limits]

    def tightened(number: int) -> int:
        def works(value: int) -> bool:
            limits[number] = limits[number].at(value)
            return value == values[-1] or bool(allow_a_round(model, limits, time_limit))

        values = model.limits[number].looser_values()
        value = values[0 if works(values[0]) else bisect_left(values, True, lo=1, key=works)]
        limits[number] = limits[number].at(value)
        return value

    values = [(limit, tightened(number)) for number, limit in enumerate(model.limits)]
    eased = [limit.relaxation(value) for limit, value in values if value != limit.value]
    return _relaxed(model.position, eased)
