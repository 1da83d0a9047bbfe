"""The least change that makes an impossible round possible, as edits of the document."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from pairwright.model.document import Tournament
from pairwright.model.document.pairing_rules import RoundLimit
from pairwright.model.edits import BookBye, CancelDecision, ChangeSettings, Edit, ForcePair
from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.solver.analysis.causes import FORCED, Cause, Choices, cause_of
from pairwright.solver.analysis.rounds import (
    field_of,
    has_pair_costs,
    position_at,
    problem_of,
    system_of,
)
from pairwright.solver.engines import best_matching
from pairwright.solver.engines.problem import Objective, Problem, costs_nothing
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules, about
from pairwright.solver.separations import label_groups, settings_in_force
from pairwright.solver.whole_round.criteria import who

SOFTEN = Phrase(
    "remedy-soften",
    "In pairing.separations, set the strength of {label} to unless-impossible: "
    "the round then has as few such games as it can.",
)
CANCEL_PAIR = Phrase("remedy-cancel-pair", "Cancel the forced pair of {first} and {second}.")
CANCEL_BYE = Phrase("remedy-cancel-bye", "Cancel the pairing bye that is forced on {player}.")
FORCE_PAIR = Phrase("remedy-force-pair", "As an exception, force the pair of {first} and {second}.")
FORCE_BYE = Phrase("remedy-force-bye", "As an exception, force the pairing bye on {player}.")
LIMITS_TOO_TIGHT = Phrase(
    "limits-too-tight", "Every round that the other rules allow breaks a limit on {labels} games."
)
EASE_LIMIT = Phrase("remedy-ease-limit", "In pairing.limits, set {setting} for {label} to {value}.")

ROUND_LIMIT = "round-limit"
# Of equally many exceptions, the mildest are chosen. Any rule not listed weighs 1.
_GRAVITY = {"rematch": 8, "forbidden-pair": 4, "colour-limit": 2}
_SENTENCES_IN_MESSAGE = 3


@dataclass(frozen=True)
class Remedy:
    edits: list[Edit]
    steps: list[Notice]


def dead_end(position: Position, rules: Rules) -> NoLegalPairing:
    """The refusal of an impossible round, with its cause and a remedy."""
    choices = Choices(position, rules)
    cause = cause_of(choices)
    remedy = Remedy([], [])
    if cause:
        remedy = _soften(choices) or _cancel(choices) or _exceptions(position, rules)
    if has_pair_costs(position) and position.tournament.pairing.limits:
        easing = _ease_limits(_applied(position, remedy.edits), position.round)
        remedy = Remedy(remedy.edits + easing.edits, remedy.steps + easing.steps)
    return refusal(position, cause or limits_as_cause(position), remedy)


def refusal(position: Position, cause: Cause, remedy: Remedy) -> NoLegalPairing:
    return NoLegalPairing(
        round=position.round,
        players=position.history.names(cause.entrants),
        ids=position.history.ids(cause.entrants),
        rules=cause.rules,
        edits=[edit.model_dump(mode="json", exclude_none=True) for edit in remedy.edits],
        details=[*cause.headline, *cause.examples, *remedy.steps],
    ).saying([*cause.headline, *remedy.steps[:_SENTENCES_IN_MESSAGE]])


def limits_as_cause(position: Position) -> Cause:
    labels = list(dict.fromkeys(limit.label for limit in position.tournament.pairing.limits))
    groups = [label_groups(position, label)[position.present] for label in labels]
    has_mate = np.any([np.bincount(group)[group] > 1 for group in groups], axis=0)
    entrants = position.present[has_mate].tolist()
    return Cause(entrants, [ROUND_LIMIT], [LIMITS_TOO_TIGHT(labels=labels)], [])


def _soften(choices: Choices) -> Remedy | None:
    """The fewest separations that have to give way."""
    position = choices.position
    in_force = [s for s in settings_in_force(position) if s.strength == "never"]
    labels = list(dict.fromkeys(setting.label for setting in in_force))
    for eased in (*combinations(labels, 1), *combinations(labels, 2), labels):
        lifted = {f"same-{label}" for label in eased}
        if choices.allow_a_round(name for name in choices.names if name not in lifted):
            given = position.tournament.pairing.separations
            settings = [
                s.model_dump(mode="json", exclude_defaults=True)
                | {"label": s.label, "strength": s.strength}
                | ({"strength": "unless-impossible"} if s in in_force and s.label in eased else {})
                for s in (*given, *(s for s in in_force if s.label in eased and s not in given))
            ]
            edit = ChangeSettings(settings={"pairing": {"separations": settings}})
            return Remedy([edit], [SOFTEN(label=label) for label in eased])
    return None


def _cancel(choices: Choices) -> Remedy | None:
    """One decision of the arbiter's, if the round is possible without it."""
    position = choices.position
    if not choices.allow_a_round(name for name in choices.names if name != FORCED):
        return None
    for without, entrant, step in _without_a_decision(position):
        if (freer := Choices(without, choices.rules)).allow_a_round(freer.names):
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


def _exceptions(position: Position, rules: Rules) -> Remedy:
    """The fewest pairs to force against a rule, then the mildest, then the nearest in score."""
    field, had_bye = field_of(position), (~rules.may_take_bye).astype(np.int64)

    def gravity(a: Ints, b: Ints) -> Ints:
        weights = (_GRAVITY.get(rule.name, 1) * rule.forbids(a, b) for rule in rules.pairs)
        return sum(weights, costs_nothing(a, b))

    grave = field.on_vertices(gravity, had_bye)
    objectives = [
        Objective("exceptions", lambda a, b: np.sign(grave(a, b))),
        Objective("gravity", grave),
        *problem_of(field, rules).objectives,
    ]
    matching = best_matching(Problem(field.size, np.less, objectives, odd_sets=field.odd_sets()))
    assert matching is not None, "without rules, anyone may meet anyone"
    games, bye = field.games_and_bye(matching.pairs[grave(*matching.pairs.T) > 0])
    ids = [entrant.id for entrant in position.history.entrants]
    edits: list[Edit] = [
        ForcePair(round=position.round, players=(ids[a], ids[b])) for a, b in games
    ]
    steps = [FORCE_PAIR(**about(position, a, b)) for a, b in games]
    if bye is not None and had_bye[bye]:
        edits.append(BookBye(round=position.round, player=ids[bye], kind="pairing"))
        steps.append(FORCE_BYE(**who(position, bye)))
    return Remedy(_applicable(position, edits), steps)


def _applicable(position: Position, decisions: list[Edit]) -> list[Edit]:
    """Decisions are only taken for coming rounds. For one paired afresh they become settings."""
    tournament = position.tournament
    if position.round > tournament.rounds_paired:
        return decisions
    tournament = tournament.replace(rounds=tournament.rounds[: position.round - 1])
    for decision in decisions:
        tournament = decision.apply(tournament)
    fields = tournament.model_dump(mode="json", include={"forced_pairs", "booked_byes"})
    return [ChangeSettings(settings=fields)]


def _applied(position: Position, edits: list[Edit]) -> Tournament:
    tournament = position.tournament
    for edit in edits:
        tournament = edit.apply(tournament)
    return tournament


def _ease_limits(tournament: Tournament, round: int) -> Remedy:
    """Lifts every limit, then puts each part back as far as a round remains possible."""
    given = tournament.pairing.limits
    position = position_at(tournament, round)
    rules = system_of(position).rules(position)

    def allow_a_round(limits: list[RoundLimit]) -> bool:
        eased = tournament.model_copy(update={"pairing": tournament.pairing.replace(limits=limits)})
        under = replace(position, history=replace(position.history, tournament=eased))
        return best_matching(replace(problem_of(field_of(under), rules), objectives=[])) is not None

    limits, steps = [RoundLimit(label=limit.label) for limit in given], []
    for number, limit in enumerate(given):
        for setting, values in _from_strict_to_loose(limit, len(position.present) // 2).items():
            value = _tighten(limits, number, setting, values, allow_a_round)
            if value != values[0]:
                shown = str(value).lower()
                steps.append(EASE_LIMIT(setting=setting, label=limit.label, value=shown))
    patch = [limit.model_dump(mode="json", exclude_defaults=True) for limit in limits]
    return Remedy([ChangeSettings(settings={"pairing": {"limits": patch}})] if steps else [], steps)


def _from_strict_to_loose(limit: RoundLimit, games: int) -> dict[str, list[Any]]:
    least = limit.at_most
    return {
        "at_most": [None] if least is None else list(range(least, max(least, games) + 1)),
        "not_on_top_boards": list(range(limit.not_on_top_boards, -1, -1)),
        "spread": [True, False] if limit.spread else [False],
    }


def _tighten(
    limits: list[RoundLimit],
    number: int,
    setting: str,
    values: list[Any],
    allow_a_round: Callable[[list[RoundLimit]], bool],
) -> Any:
    """Gives one setting, in place, the first of these values that works. The last always does."""

    def works(value: Any) -> bool:
        limits[number] = limits[number].replace(**{setting: value})
        return value == values[-1] or allow_a_round(limits)

    value = values[0] if works(values[0]) else values[bisect_left(values, True, lo=1, key=works)]
    limits[number] = limits[number].replace(**{setting: value})
    return value
