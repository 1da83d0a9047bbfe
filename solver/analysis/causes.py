"""Why a round is impossible: few rules, and few entrants who cannot all be paired under them.

It counts and does not search. Take some opponents away, and suppose that more groups of odd size
are left than opponents were taken: one group must then go without (Tutte, 1947).
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from pairwright.model.notices import Notice, Phrase
from pairwright.solver.analysis.rounds import field_of
from pairwright.solver.engines.matching.bitsets import (
    Edges,
    as_sets,
    lowest,
    members,
    set_of,
    union,
)
from pairwright.solver.engines.matching.trees import Forest
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules
from pairwright.solver.separations import separations

SECOND_BYE, FORCED = "second-bye", "forced"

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
LABEL_TOO_LARGE = Phrase(
    "label-too-large",
    "{count} of the {total} to pair have the same {label}, {value}, so {games} {label} games "
    "are unavoidable.",
)
LABEL_ONE_TOO_LARGE = Phrase(
    "label-one-too-large",
    "{count} of the {total} to pair have the same {label}, {value}, so 1 {label} game "
    "is unavoidable.",
)
RULES_IN_THE_WAY = Phrase("rules-in-the-way", "The rules in the way: {rules}.")
HAD_A_BYE = Phrase(
    "had-a-bye", "The bye may not go to {players}, after a bye or a win without playing."
)
ALREADY_PLACED = Phrase(
    "already-placed", "A forced pair, a locked board or the bye already holds {players}."
)

_EXAMPLES = 12
_PAIRS_AT_ONCE = 1 << 22
_WORTH_THINNING = 64


@dataclass(frozen=True)
class Cause:
    entrants: list[int]
    rules: list[str]
    """Under these alone the round is impossible, and under no fewer of them."""
    headline: list[Notice]
    examples: list[Notice]


class Choices:
    """Who may meet whom under any set of the rules. Vertex v is `entrants[v]`; the bye is last."""

    def __init__(self, position: Position, rules: Rules) -> None:
        self.position, self.rules, self.entrants = position, rules, position.present
        self.bye = len(self.entrants)
        self.everyone = (1 << self.bye + self.bye % 2) - 1
        self._placed = self._decisions()
        self._barred = self._barred_by_rule()

    @property
    def names(self) -> list[str]:
        """The rules that an organiser can least do without come first."""
        return list(self._barred)

    def edges(self, names: Iterable[str]) -> Edges:
        chosen = [self._barred[name] for name in names]
        edges = {
            vertex: self.everyone & ~union(barred[vertex] for barred in chosen) & ~(1 << vertex)
            for vertex in members(self.everyone)
        }
        # The arbiter's decisions overrule everything else.
        return edges | {a: edges[a] | 1 << b for a, b in self._placed.items()}

    def forest(self, names: Iterable[str]) -> Forest:
        """It has a tree for each vertex that a largest matching leaves over."""
        return Forest(self.edges(names), {}, self.everyone, members(self.everyone))

    def allow_a_round(self, names: Iterable[str]) -> bool:
        return not self.forest(names).trees

    def among(self, vertices: int) -> list[int]:
        """The entrants of a set of vertices."""
        return [int(self.entrants[vertex]) for vertex in members(vertices & ~(1 << self.bye))]

    def examples(self, names: list[str], stranded: int) -> Iterator[Notice]:
        """What the rules say about pairs that would have helped."""
        history, edges = self.position.history, self.edges(names)
        without_bye = self.everyone if stranded >> self.bye & 1 else stranded
        if SECOND_BYE in names and (had := self._barred[SECOND_BYE][self.bye] & without_bye):
            yield HAD_A_BYE(
                players=history.names(self.among(had)), ids=history.ids(self.among(had))
            )
        if FORCED in names:
            placed = self.among(set_of(self._placed))
            yield ALREADY_PLACED(players=history.names(placed), ids=history.ids(placed))
        rules = [rule for rule in self.rules.pairs if rule.name in names]
        for vertex in members(stranded & ~(1 << self.bye)):
            a, told = int(self.entrants[vertex]), stranded & (2 << vertex) - 1
            for b in self.among(self.everyone & ~edges[vertex] & ~told):
                broken = (rule for rule in rules if rule.forbids(*np.array([[a], [b]]))[0])
                yield from (rule.explain(a, b) for rule in islice(broken, 1))

    def _decisions(self) -> dict[int, int]:
        vertex = {entrant: number for number, entrant in enumerate(self.entrants.tolist())}
        pairs = [(vertex[a], vertex[b]) for a, b in self.position.forced]
        byes = (self.position.forced_bye, field_of(self.position).bye)
        pairs += [(vertex[entrant], self.bye) for entrant in byes if entrant is not None]
        return dict(pairs) | {b: a for a, b in pairs}

    def _barred_by_rule(self) -> dict[str, list[int]]:
        entrants, rows = self.entrants, 1 + _PAIRS_AT_ONCE // (1 + self.bye)
        barred: dict[str, list[int]] = {}
        for rule in self.rules.pairs:
            sets = barred.setdefault(rule.name, [0] * (self.bye + 1))
            for start in range(0, self.bye, rows):
                block = as_sets(rule.forbids(entrants[start : start + rows, None], entrants))
                for vertex, others in enumerate(block, start):
                    sets[vertex] |= others
        had_bye = ~self.rules.may_take_bye[entrants]
        barred[SECOND_BYE] = [had << self.bye for had in had_bye.tolist()] + as_sets(had_bye[None])
        placed = set_of(self._placed)
        barred[FORCED] = [-1 if v in self._placed else placed for v in range(self.bye + 1)]
        return barred


def cause_of(choices: Choices) -> Cause | None:
    """None where the pair rules do leave a round."""
    names = choices.names
    if choices.allow_a_round(names):
        return None
    for name in reversed(choices.names):
        if not choices.allow_a_round(fewer := [other for other in names if other != name]):
            names = fewer
    forest = choices.forest(names)
    groups = _few_enough(_odd_groups(forest))
    stranded, opponents = union(groups), union(groups.values())
    headline = _label_too_large(choices, names, forest) or [
        _shortage(choices, stranded, opponents, len(groups)),
        RULES_IN_THE_WAY(rules=names),
    ]
    examples = list(islice(choices.examples(names, stranded), _EXAMPLES))
    return Cause(choices.among(stranded), names, headline, examples)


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


def _label_too_large(choices: Choices, names: list[str], forest: Forest) -> list[Notice]:
    """The commonest cause has words of its own: one club is more than half of the field."""
    position, left_over = choices.position, choices.among(forest.outer)
    for apart in separations(position):
        label = apart.setting.label
        if names == [f"same-{label}"] and len(set(apart.group[left_over].tolist())) == 1:
            games = len(forest.trees) // 2
            mates = position.present[apart.group[position.present] == apart.group[left_over[0]]]
            notice = (LABEL_TOO_LARGE if games > 1 else LABEL_ONE_TOO_LARGE)(
                count=len(mates),
                total=len(position.present),
                label=label,
                value=position.history.entrants[mates[0]].label(label),
                games=games,
                ids=position.history.ids(mates),
            )
            return [notice]
    return []
