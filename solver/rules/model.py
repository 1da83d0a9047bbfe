"""One round as a constraint model. A system fills it in, and everything else reads it.

Variables    One for each pair of entrants that no rule in `pair_rules` forbids: 1 if they meet.
             In an odd field, one for each entrant whom no rule in `bye_rules` bars from the bye.
Constraints  Every entrant present has exactly one opponent, or the bye.
             The arbiter's forced pairs and forced bye stand.
             Each of the `limits` holds: a linear bound on the games chosen.
Objectives   The `criteria` in strict order, each the sum or the largest of the games' costs.

A system with a procedure of its own, such as FIDE's Dutch, states hard rules and no criteria.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.model.notices import Notice
from pairwright.solver.rules.colours import allocate_colours, why_yields
from pairwright.solver.rules.criterion import Criterion, Tier, in_tiers
from pairwright.solver.rules.limits import Limit
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.rule import ByeRule, PairRule
from pairwright.solver.rules.seating import Seating


@dataclass(eq=False)
class RoundModel:
    position: Position
    pair_rules: list[PairRule] = field(default_factory=list)
    bye_rules: list[ByeRule] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    criteria: list[Criterion] = field(default_factory=list)

    allows_rematches: bool = True
    chosen_bye: int | None = None
    """Who has the bye, where the system settles that before it pairs the others."""
    colours: Callable[[Position, Ints], Ints] = allocate_colours
    """Turns each row of two entrants so that White comes first."""
    explain_colour: Callable[[Position, int, int], Notice | None] = why_yields
    """Why, of two who are due one colour, `colours` gives it to the second."""
    must_have: Ints | None = None
    """Where colours are limited: the one that each entrant must have in an even game, or 0."""
    must_have_turns_on_scores: bool = False
    figures: list[Criterion] = field(default_factory=list)
    """Reported beside the criteria, but not minimised."""
    remarks: list[Callable[[Seating], list[Notice]]] = field(default_factory=list)
    """What the arbiter should be told about a legal round."""

    def forbid(self, *rules: PairRule | ByeRule) -> None:
        self.pair_rules += [rule for rule in rules if isinstance(rule, PairRule)]
        self.bye_rules += [rule for rule in rules if isinstance(rule, ByeRule)]

    def limit(self, *limits: Limit) -> None:
        self.limits += limits

    def minimise(self, *criteria: Criterion) -> None:
        """Each comes after those stated so far: no gain on it pays for a loss on them."""
        self.criteria += criteria

    def forbids(self, a: Ints, b: Ints) -> Flags:
        forbidden: Flags = a == b
        for rule in self.pair_rules:
            forbidden |= rule.forbids(a, b)
        return forbidden

    @property
    def may_take_bye(self) -> Flags:
        allowed = np.ones(len(self.position.score), dtype=bool)
        for rule in self.bye_rules:
            allowed &= ~rule.bars
        return allowed

    @cached_property
    def objectives(self) -> list[Tier]:
        """The criteria as the organiser has ordered and weighted them."""
        return in_tiers(self.position, self.criteria)
