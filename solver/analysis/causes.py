"""Why a round is impossible: few rules, and few entrants who cannot all be paired under them.

It counts and does not search. Take some opponents away, and suppose that more groups of odd size
are left than opponents were taken: one group must then go without (Tutte, 1947).
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from pairwright.model.notices import Notice, Phrase
from pairwright.solver.checking.legality import DECISIONS, FORCED
from pairwright.solver.engines import best_matching
from pairwright.solver.engines.blocks import in_blocks
from pairwright.solver.engines.matching.bitsets import (
    Edges,
    as_sets,
    lowest,
    members,
    set_of,
    union,
)
from pairwright.solver.engines.matching.trees import Forest
from pairwright.solver.errors import OutOfTime
from pairwright.solver.rules.limits import Limit
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.problem import constraints_of, vertices_of
from pairwright.solver.rules.rule import ByeRule, PairRule, those

NO_OPPONENT = Phrase("no-opponent", "{players} has no possible opponent.")
NOBODY_FOR_BYE = Phrase("nobody-for-bye", "Somebody must have the bye, and nobody may.")
ODD_CIRCLE = Phrase("odd-circle", "{players} may meet only each other, and are an odd number.")
BYE_IN_CIRCLE = Phrase(
    "bye-in-circle",
    "Only one of {players} may have the bye. They may meet only each other, so one is left over.",
)
ONE_BYE_ONLY = Phrase(
    "one-bye-only", "{needed} of {players} are left without an opponent, and there is one bye."
)
TOO_FEW_OPPONENTS = Phrase(
    "too-few-opponents",
    "{players} need {needed} opponents from elsewhere, and may meet only {opponents}.",
)
TOO_FEW_WITH_BYE = Phrase(
    "too-few-opponents-with-bye",
    "{players} need {needed} opponents from elsewhere, and have only {opponents} and the bye.",
)
TOO_FEW_FOR_BYE = Phrase(
    "too-few-opponents-for-bye",
    "Pairing {players} and giving the bye takes {needed} others, and only {opponents} will do.",
)
RULES_IN_THE_WAY = Phrase("rules-in-the-way", "The rules in the way: {titles}.")
RULES_OUT_SEVERAL = Phrase(
    "rules-out-several", "{example} This rule bars at least {count} games that could have helped."
)
ALREADY_PLACED = Phrase(
    "already-placed", "A forced pair, a locked board or the bye already holds {players}."
)
LIMITS_TOO_TIGHT = Phrase(
    "limits-too-tight", "Every round that the other rules allow breaks {titles}."
)
LIMITS_CLASH = Phrase(
    "limits-clash", "No round that the other rules allow keeps all of these: {titles}."
)

_WORTH_THINNING = 64


@dataclass(frozen=True)
class Cause:
    entrants: list[int]
    rules: list[str]
    """Under these alone the round is impossible, and under no fewer of them."""
    headline: list[Notice]
    examples: list[Notice]


@dataclass(frozen=True, eq=False)
class _Decisions:
    name: str
    title: Notice


Rule = PairRule | ByeRule | _Decisions


class Choices:
    """Who may meet whom under any set of the rules. Vertex v is `entrants[v]`; the bye is last."""

    def __init__(self, model: RoundModel) -> None:
        self.model, self.position, self.entrants = model, model.position, model.position.present
        self.bye = len(self.entrants)
        self.everyone = (1 << self.bye + self.bye % 2) - 1
        self._placed = self._decisions()
        self._barred = self._barred_by_rule()
        self.rules = list(self._barred)
        """Those that an organiser can least do without come first."""

    def edges(self, rules: Iterable[Rule]) -> Edges:
        chosen = [self._barred[rule] for rule in rules]
        edges = {
            vertex: self.everyone & ~union(barred[vertex] for barred in chosen) & ~(1 << vertex)
            for vertex in members(self.everyone)
        }
        # The arbiter's decisions overrule everything else.
        return edges | {a: edges[a] | 1 << b for a, b in self._placed.items()}

    def forest(self, rules: Iterable[Rule]) -> Forest:
        """It has a tree for each vertex that a largest matching leaves over."""
        return Forest(self.edges(rules), {}, self.everyone, members(self.everyone))

    def allow_a_round(self, rules: Iterable[Rule]) -> bool:
        return not self.forest(rules).trees

    def among(self, vertices: int) -> list[int]:
        """The entrants of a set of vertices."""
        return [int(self.entrants[vertex]) for vertex in members(vertices & ~(1 << self.bye))]

    def examples(self, rules: list[Rule], stranded: int) -> Iterator[Notice]:
        """A sentence for each rule, on the games that would have helped."""
        players = self.everyone & ~(1 << self.bye)
        for rule in rules:
            barred = self._barred[rule]
            if isinstance(rule, _Decisions):
                yield ALREADY_PLACED(**those(self.position, self.among(set_of(self._placed))))
            elif isinstance(rule, ByeRule):
                if kept := barred[self.bye] & (players if stranded >> self.bye & 1 else stranded):
                    yield rule.explain_all(self.among(kept))
            else:
                # A pair of two who are stranded is counted at the first of them.
                lost = {
                    v: barred[v] & ~(stranded & (2 << v) - 1) for v in members(stranded & players)
                }
                if count := sum(others.bit_count() for others in lost.values()):
                    vertex = next(vertex for vertex, others in lost.items() if others)
                    pair = int(self.entrants[vertex]), int(self.entrants[lowest(lost[vertex])])
                    example = rule.explain(*pair)
                    yield RULES_OUT_SEVERAL(example=example, count=count) if count > 1 else example

    def _decisions(self) -> dict[int, int]:
        vertex = {entrant: number for number, entrant in enumerate(self.entrants.tolist())}
        pairs = [(vertex[a], vertex[b]) for a, b in self.position.forced]
        byes = (self.position.forced_bye, self.model.chosen_bye)
        pairs += [(vertex[entrant], self.bye) for entrant in byes if entrant is not None]
        return dict(pairs) | {b: a for a, b in pairs}

    def _barred_by_rule(self) -> dict[Rule, list[int]]:
        entrants = self.entrants
        barred: dict[Rule, list[int]] = {}
        for rule in self.model.pair_rules:
            blocks = in_blocks(entrants)
            barred[rule] = [row for a in blocks for row in as_sets(rule.forbids(a, entrants))] + [0]
        for bye_rule in self.model.bye_rules:
            bars = bye_rule.bars[entrants]
            barred[bye_rule] = [bar << self.bye for bar in bars.tolist()] + as_sets(bars[None])
        placed = set_of(self._placed)
        decided = [-1 if v in self._placed else placed for v in range(self.bye + 1)]
        return barred | {_Decisions(FORCED, DECISIONS()): decided}


def cause_of(choices: Choices) -> Cause | None:
    """None where the rules on pairs and the bye do leave a round."""
    rules = choices.rules
    if choices.allow_a_round(rules):
        return None
    for rule in reversed(choices.rules):
        if not choices.allow_a_round(fewer := [other for other in rules if other != rule]):
            rules = fewer
    forest = choices.forest(rules)
    groups = _few_enough(_odd_groups(forest))
    stranded, opponents = union(groups), union(groups.values())
    names, titles = _names_and_titles(rules)
    headline = [
        _shortage(choices, stranded, opponents, len(groups)),
        RULES_IN_THE_WAY(rules=names, titles=titles),
    ]
    if len(rules) == 1 and isinstance(rules[0], PairRule):
        own_words = rules[0].explain_shortage(choices.among(forest.outer), len(forest.trees) // 2)
        headline = [own_words] if own_words else headline
    return Cause(choices.among(stranded), names, headline, list(choices.examples(rules, stranded)))


def allow_a_round(model: RoundModel, limits: list[Limit], time_limit: float | None) -> bool | None:
    """Whether a round keeps these limits in place of the model's. None if the time runs out."""
    eased = replace(model, limits=limits)
    try:
        problem = constraints_of(eased, vertices_of(eased))
        return best_matching(problem, time_limit=time_limit) is not None
    except OutOfTime:
        return None


def limits_as_cause(model: RoundModel, time_limit: float | None) -> Cause:
    """For a round that is impossible although `cause_of` finds no cause."""
    limits = model.limits
    for limit in reversed(model.limits):
        fewer = [other for other in limits if other is not limit]
        if fewer and allow_a_round(model, fewer, time_limit) is False:
            limits = fewer
    present, (names, titles) = model.position.present, _names_and_titles(limits)
    concerned = np.any([limit.concerned()[present] for limit in limits], axis=0)
    phrase = LIMITS_CLASH if len(titles) > 1 else LIMITS_TOO_TIGHT
    return Cause(present[concerned].tolist(), names, [phrase(rules=names, titles=titles)], [])


def _names_and_titles(rules: Iterable[Rule | Limit]) -> tuple[list[str], list[Notice]]:
    distinct = {rule.title.message: rule for rule in rules}.values()
    return list(dict.fromkeys(rule.name for rule in distinct)), [rule.title for rule in distinct]


def _odd_groups(forest: Forest) -> dict[int, int]:
    """Each connected group of those who can be left over, with its opponents outside it."""
    groups, unseen = {}, forest.outer
    while unseen:
        group = reached = 0
        fresh = 1 << lowest(unseen)
        while fresh:
            group |= fresh
            reached |= union(forest.edges[vertex] for vertex in members(fresh))
            fresh = reached & unseen & ~group
        groups[group] = reached & ~group
        unseen &= ~group
    return groups


def _few_enough(groups: dict[int, int]) -> dict[int, int]:
    """Some of the groups that still outnumber their opponents, the most hemmed in first."""
    chosen, opponents = {}, 0
    for group in sorted(groups, key=lambda group: groups[group].bit_count() + group.bit_count()):
        chosen[group] = groups[group]
        if len(chosen) > (opponents := opponents | groups[group]).bit_count():
            break
    for group in list(chosen)[::-1] if len(chosen) <= _WORTH_THINNING else ():
        fewer = {other: theirs for other, theirs in chosen.items() if other != group}
        if len(fewer) > union(fewer.values()).bit_count():
            chosen = fewer
    return chosen


def _shortage(choices: Choices, stranded: int, opponents: int, needed: int) -> Notice:
    history, bye = choices.position.history, 1 << choices.bye
    players = choices.among(stranded)
    if stranded == bye:
        phrase = NOBODY_FOR_BYE
    elif stranded & bye:
        phrase = TOO_FEW_FOR_BYE if opponents else BYE_IN_CIRCLE
    elif opponents & bye:
        phrase = ONE_BYE_ONLY if opponents == bye else TOO_FEW_WITH_BYE
    elif opponents:
        phrase = TOO_FEW_OPPONENTS
    else:
        phrase = ODD_CIRCLE if len(players) > 1 else NO_OPPONENT
    return phrase(
        players=history.names(players),
        ids=history.ids(players),
        needed=needed,
        opponents=history.names(choices.among(opponents)),
    )
