"""A caller's rules as parts of the model. From here on they are rules like any other."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from pairwright.model.document.own_rules import OwnRule
from pairwright.model.document.pairing_rules import PairingRules
from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.points import as_number
from pairwright.solver.rules.criterion import Criterion
from pairwright.solver.rules.formula import Formula
from pairwright.solver.rules.limits import CountLimit, Limit
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.rule import (
    ByeRule,
    PairRule,
    Relaxation,
    about,
    against_all,
    those,
    who,
)

TITLE = Phrase("title-own-rule", "the rule “{rule}”")
FORBIDS = Phrase("own-rule-forbids", "The rule “{rule}” forbids a game of {first} and {second}.")
FORBIDS_ALL = Phrase("out-by-own-rule", "The rule “{rule}” keeps {player} from {players}.")
HAS_BYE = Phrase("own-rule-bye", "{player} has the pairing bye, which the rule “{rule}” forbids.")
NO_BYE = Phrase("own-rule-no-bye", "The rule “{rule}” keeps the bye from {players}.")
COUNTS = {
    "minimise": Phrase("counts-own-sum", "The sum over the games of {expression}."),
    "minimise_worst": Phrase("counts-own-worst", "The largest among the games of {expression}."),
    "minimise_bye": Phrase("counts-own-bye", "For whoever has the bye, {expression}."),
}
GAME_COSTS = Phrase(
    "own-rule-game-costs", "The game of {first} and {second} counts {cost} under the rule “{rule}”."
)
BYE_COSTS = Phrase(
    "own-rule-bye-costs", "The bye for {player} counts {cost} under the rule “{rule}”."
)
BROKEN = {
    "at_most": Phrase(
        "own-rule-too-many", "The rule “{rule}” allows at most {limit}, and the count is {count}."
    ),
    "at_least": Phrase(
        "own-rule-too-few", "The rule “{rule}” asks for at least {limit}, and the count is {count}."
    ),
}
IN_GROUP = Phrase("own-rule-in-group", "For {player}, and any who are counted with them: {breach}")
EASED = {
    "at_most": Phrase("remedy-raise-count", "Let the rule “{rule}” allow up to {value}."),
    "at_least": Phrase("remedy-lower-count", "Let the rule “{rule}” ask for only {value}."),
}

MAX_WORK = 10**10
"""Steps of all the rules, times pairs. The time limit cannot stop every pass over the pairs."""


class RulesTooLong(Refusal):
    code = "rules-too-long"
    message = (
        "Your own rules take {steps} steps to work out for one game, and a field of {count} "
        "allows {limit}. Use fewer or simpler rules."
    )
    kind = "limit"


def own_hard_rules(position: Position) -> Iterator[PairRule | ByeRule]:
    yield from (_pair_rule(formula) for formula in _formulas(position, "forbid"))
    yield from (_bye_rule(formula) for formula in _formulas(position, "forbid_bye"))


def own_criteria(position: Position) -> Iterator[Criterion]:
    return map(_criterion, _formulas(position, *COUNTS))


def own_limits(position: Position) -> Iterator[Limit]:
    for formula in _formulas(position, "count"):
        rule = formula.rule
        group = None if rule.per is None else Formula(position, rule, "per")
        earlier = _earlier_games(formula) if rule.over == "event" else None
        for key in (key for key in BROKEN if getattr(rule, key) is not None):
            yield _count_limit(formula, key, group, earlier)


def _formulas(position: Position, *kinds: str) -> Iterator[Formula]:
    rules = [rule for rule in position.tournament.pairing.rules if rule.covers(position.round)]
    count, steps = len(position.present), sum(rule.expression(rule.kind).steps for rule in rules)
    if steps > (limit := 2 * MAX_WORK // count**2):
        raise RulesTooLong(field="pairing.rules", steps=steps, count=count, limit=limit)
    return (Formula(position, rule, rule.kind).checked() for rule in rules if rule.kind in kinds)


def _pair_rule(formula: Formula) -> PairRule:
    position, name = formula.position, formula.rule.name
    return PairRule(
        name,
        TITLE(rule=name),
        formula.holds,
        lambda a, b: FORBIDS(**about(position, a, b), rule=name),
        lambda a, others: FORBIDS_ALL(**against_all(position, a, others), rule=name),
        gravity=4,
        ahead=(lambda is_hopeful: None) if formula.turns_on_results else None,
    )


def _bye_rule(formula: Formula) -> ByeRule:
    position, name = formula.position, formula.rule.name
    everyone = np.arange(len(position.score))
    return ByeRule(
        name,
        TITLE(rule=name),
        formula.holds(everyone, everyone),
        lambda entrant: HAS_BYE(**who(position, entrant), rule=name),
        lambda entrants: NO_BYE(**those(position, entrants), rule=name),
        is_foreseeable=not formula.turns_on_results,
    )


def _criterion(formula: Formula) -> Criterion:
    position, rule, unit = formula.position, formula.rule, formula.unit
    named = rule.name, TITLE(rule=rule.name), COUNTS[rule.kind](expression=formula.expression.text)

    def cost(a: int, b: int) -> dict[str, object]:
        value = Fraction(int(formula.cost(np.array([a]), np.array([b]))[0]), unit)
        return {"cost": as_number(value), "rule": rule.name}

    if rule.kind == "minimise_bye":
        everyone = np.arange(len(position.score))
        return Criterion(
            *named,
            bye=formula.cost(everyone, everyone),
            explain_bye=lambda a: [BYE_COSTS(**who(position, a), **cost(a, a))],
            unit=unit,
        )
    return Criterion(
        *named,
        formula.cost,
        explain_game=lambda a, b: [GAME_COSTS(**about(position, a, b), **cost(a, b))],
        is_worst=rule.kind == "minimise_worst",
        unit=unit,
    )


def _count_limit(formula: Formula, key: str, per: Formula | None, earlier: Ints | None) -> Limit:
    position, rule = formula.position, formula.rule
    bound: int = getattr(rule, key)

    def explain(member: int, count: int) -> Notice:
        # A member is named and not the shared value, which may be a private label.
        breach = BROKEN[key](rule=rule.name, limit=bound, count=count)
        return IN_GROUP(**who(position, member), breach=breach) if per else breach

    def changed(settings: PairingRules, value: int) -> PairingRules:
        def eased(other: OwnRule) -> OwnRule:
            return other.replace(**{key: value}) if other.name == rule.name else other

        return settings.replace(rules=[eased(other) for other in settings.rules])

    return CountLimit(
        position,
        rule.name,
        TITLE(rule=rule.name),
        bound,
        lambda value: Relaxation(
            lambda settings: changed(settings, value), EASED[key](rule=rule.name, value=value)
        ),
        formula.holds,
        explain,
        is_least=key == "at_least",
        group=per.checked().groups() if per else None,
        earlier=earlier,
        is_foreseeable=not (formula.turns_on_results or (per and per.turns_on_results)),
    )


def _earlier_games(formula: Formula) -> Ints:
    """The played games for which the test was true, as things stood before each."""
    position, history = formula.position, formula.position.history
    found = [np.empty((0, 2), dtype=np.int64)]
    for row, opponent in enumerate(history.opponent):
        first = np.flatnonzero(history.played[row] & (opponent > np.arange(len(opponent))))
        games = np.column_stack([first, opponent[first]])
        then = Formula(position.before(row + 1), formula.rule, formula.key)
        then.refuse_faults(*games.T)
        found.append(games[then.holds(*games.T)])
    return np.vstack(found)
