"""Computes one expression of a caller's rule on whole arrays of entrants, exactly."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from typing import Self

import numpy as np

from pairwright.model.document.expressions import (
    OF_THE_PAIR,
    UNKNOWN_NAME,
    Expression,
    Mistake,
    nearest,
)
from pairwright.model.document.own_rules import OwnRule
from pairwright.model.history import NOBODY, Flags, Ints
from pairwright.model.notices import Phrase
from pairwright.solver.engines.blocks import in_blocks
from pairwright.solver.engines.problem import MAX_COST
from pairwright.solver.rules import facts
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.rationals import Cells, Rationals, aligned, both

NOBODY_HAS_LABEL = Phrase(
    "expression-unknown-label", "Nobody has a label {name}. Give it to somebody, or drop the rule."
)
TOO_LARGE = Phrase(
    "expression-too-large", "Its value could grow too large to be exact. Use smaller numbers."
)
DIVIDES_BY_ZERO = Phrase(
    "expression-divides-by-zero",
    "It divides by zero for {players}. Rule that out first, as in x / y if y != 0 else 0.",
)
NOT_A_NUMBER = Phrase(
    "expression-not-a-number",
    "For {players} this text is not a number such as 12 or 12.5. Correct it, or leave it blank.",
)

_HUNDREDTHS = 100
# A sum of such costs, in hundredths, still prints exactly as a JSON number.
_MOST_WITH_DECIMALS = 10**11
_COMPARE = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt,
    "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


@dataclass(frozen=True)
class _Cells:
    """The pairs in hand. While faults are sought, `reached` are those that get this far."""

    a: Ints
    b: Ints
    reached: Cells = None

    def where(self, test: Cells) -> "_Cells":
        return self if self.reached is None else replace(self, reached=self.reached & test)


class Formula:
    """Tests give flags. Numbers give `Rationals`, and so do texts, as their codes."""

    def __init__(self, position: Position, rule: OwnRule, key: str) -> None:
        self.position, self.rule, self.key = position, rule, key
        self.expression = rule.expression(key)
        self._parts = list(self.expression.parts())
        self._leaves: dict[tuple[str, str], Rationals] = {}
        self._texts = facts.Texts()
        self._numbers: dict[Expression, tuple[Rationals, Ints]] = {}

    @property
    def turns_on_results(self) -> bool:
        return any(p.op == "attribute" and p.value in facts.FROM_RESULTS for p in self._parts)

    @cached_property
    def unit(self) -> int:
        """Costs are in hundredths of the expression's own units, or in wholes if that is exact."""
        nobody = np.empty(0, dtype=np.int64)
        bottom = self._number(self.expression, _Cells(nobody, nobody)).bottom
        return 1 if isinstance(bottom, int) and bottom == 1 else _HUNDREDTHS

    def holds(self, a: Ints, b: Ints) -> Flags:
        """Whether the test is true, either way round."""
        either = np.zeros(np.broadcast_shapes(a.shape, b.shape), dtype=bool)
        either |= self._test(self.expression, _Cells(a, b))
        either |= self._test(self.expression, _Cells(b, a))
        return either

    def cost(self, a: Ints, b: Ints) -> Ints:
        if self.expression.kind == "test":
            return self.holds(a, b).astype(np.int64)
        return self._cost(_Cells(a, b))

    def groups(self) -> Ints:
        """For each entrant, the first who has the same value. `NOBODY` where it is missing."""
        everyone = np.arange(len(self.position.score))
        if (self.expression.op, self.expression.value) == ("attribute", "id"):
            return everyone
        value = self._number(self.expression, _Cells(everyone, everyone))
        cells = np.broadcast_arrays(value.top, value.bottom, value.known, everyone)
        first: dict[Fraction, int] = {}
        groups = [
            first.setdefault(Fraction(top, bottom), entrant) if known else NOBODY
            for top, bottom, known, entrant in zip(*(cell.tolist() for cell in cells), strict=True)
        ]
        return np.array(groups, dtype=np.int64)

    def checked(self) -> Self:
        """Refuses a formula that has no value for some of those present."""
        present = self.position.present
        self.refuse_faults(present[:0], present[:0])
        if self.key in ("per", "forbid_bye", "minimise_bye"):
            self._attempt(_Cells(present, present, np.True_))
        elif any(map(self._may_fail, self._parts)):
            for some in in_blocks(present):
                self.refuse_faults(some, present)
        return self

    def refuse_faults(self, a: Ints, b: Ints) -> None:
        if self.expression.kind == "test":
            self._attempt(_Cells(a, b, a != b))
            self._attempt(_Cells(b, a, a != b))
        else:
            self._attempt(_Cells(a, b, self.position.place[a] < self.position.place[b]))

    def _may_fail(self, part: Expression) -> bool:
        """Whether it is worth trying every pair."""
        if part.op not in ("/", "//", "%"):
            return part in self._numbers and len(self._numbers[part][1]) > 0
        divisor, present = part.operands[1], self.position.present
        if {"a", "b"} <= {p.player for p in divisor.parts()} or any(
            p.op == "variable" and p.value in OF_THE_PAIR for p in divisor.parts()
        ):
            return True
        value = self._number(divisor, _Cells(present, present))
        return bool(np.any(both(value.top == 0, value.known)))

    def _attempt(self, cells: _Cells) -> None:
        try:
            try:
                if self.key == "per":
                    self._number(self.expression, cells)
                else:
                    self._cost(cells)
            except OverflowError:
                raise self.expression.mistake(TOO_LARGE()) from None
        except Mistake as mistake:
            number = self.position.tournament.pairing.rules.index(self.rule)
            raise mistake.in_rule(self.rule.name, f"pairing.rules[{number}].{self.key}") from None

    def _cost(self, cells: _Cells) -> Ints:
        value = self._number(self.expression, cells).in_parts(self.unit)
        if value.top_bound > (MAX_COST if self.unit == 1 else _MOST_WITH_DECIMALS):
            raise OverflowError
        cost = np.asarray(value.top if value.known is True else value.top * value.known, np.int64)
        shape = np.broadcast_shapes(cells.a.shape, cells.b.shape)
        return cost if cost.shape == shape else np.broadcast_to(cost, shape).copy()

    def _test(self, test: Expression, cells: _Cells) -> Cells:
        match test.op, test.operands:
            case "constant", _:
                return np.bool_(test.value)
            case "bool", [operand]:
                value = self._number(operand, cells)
                return both(np.asarray(operand.kind == "text" or value.top != 0), value.known)
            case "not", [operand]:
                return ~self._test(operand, cells)
            case "and" | "or", [first, *others]:
                so_far = self._test(first, cells)
                for other in others:
                    if test.op == "and":
                        so_far = so_far & self._test(other, cells.where(so_far))
                    else:
                        so_far = so_far | self._test(other, cells.where(~so_far))
                return so_far
            case "if", [condition, yes, no]:
                is_so = self._test(condition, cells)
                when_so = self._test(yes, cells.where(is_so))
                return np.where(is_so, when_so, self._test(no, cells.where(~is_so)))
        x, y = aligned(*(self._number(operand, cells) for operand in test.operands))
        return both(np.asarray(_COMPARE[test.op](x.top, y.top)), both(x.known, y.known))

    def _number(self, part: Expression, cells: _Cells) -> Rationals:
        if part.kind == "test":
            return Rationals(self._test(part, cells).astype(np.int64), 1)
        if not part.operands:
            return self._leaf(part, cells)
        if part.op == "if":
            return self._choice(part, cells)
        values = [self._number(operand, cells) for operand in part.operands]
        match part.op, values:
            case "abs", [x]:
                return replace(x, top=abs(x.top))
            case "number", [x]:
                return self._as_number(part, x, cells)
            case "*", [x, y]:
                return x.times(y)
            case "/" | "//" | "%", [x, y]:
                self._refuse(part, both(y.top == 0, both(x.known, y.known)), cells, DIVIDES_BY_ZERO)
                quotient = x.times(y.inverse())
                if part.op == "%":
                    return _combined("-", x, y.times(quotient.floor()))
                return quotient if part.op == "/" else quotient.floor()
        return reduce(lambda x, y: _combined(part.op, x, y), values)

    def _choice(self, part: Expression, cells: _Cells) -> Rationals:
        condition, yes, no = part.operands
        is_so = self._test(condition, cells)
        x, y = aligned(self._number(yes, cells.where(is_so)), self._number(no, cells.where(~is_so)))
        known = (x.known is True and y.known is True) or np.where(is_so, x.known, y.known)
        bound = max(x.top_bound, y.top_bound)
        return Rationals(np.where(is_so, x.top, y.top), bound, x.bottom, x.bottom_bound, known)

    def _as_number(self, part: Expression, text: Rationals, cells: _Cells) -> Rationals:
        if part.operands[0].kind != "text":
            return text
        if part not in self._numbers:
            # Only this operand's texts: another label's digits must not widen the bounds.
            everyone = np.arange(len(self.position.score))
            leaves = [p for p in part.parts() if p.kind == "text" and not p.operands]
            codes = [np.ravel(self._leaf(leaf, _Cells(everyone, everyone)).top) for leaf in leaves]
            self._numbers[part] = self._texts.as_numbers(set(np.concatenate(codes).tolist()))
        values, not_numbers = self._numbers[part]
        if cells.reached is not None:
            self._refuse(part, np.isin(text.top, not_numbers), cells, NOT_A_NUMBER)
        return values.at(text.top)

    def _leaf(self, leaf: Expression, cells: _Cells) -> Rationals:
        name = leaf.value
        if leaf.op == "constant" and leaf.kind == "text":
            code = self._texts.code(name)
            return Rationals(code, abs(code), known=code != NOBODY or np.False_)
        if leaf.op == "constant":
            return Rationals(name.numerator, abs(name.numerator), *[name.denominator] * 2)
        if leaf.op == "variable" and name in OF_THE_PAIR:
            return facts.meetings(self.position, name, cells.a, cells.b)
        if leaf.op == "variable":
            value = (
                self.position.round if name == "round" else self.position.tournament.total_rounds
            )
            return Rationals(value or 0, value or 0, known=value is not None or np.False_)
        if (leaf.op, name) not in self._leaves:
            self._leaves[leaf.op, name] = self._facts(leaf)
        return self._leaves[leaf.op, name].at(cells.a if leaf.player == "a" else cells.b)

    def _facts(self, leaf: Expression) -> Rationals:
        name, entrants = leaf.value, self.position.history.entrants
        if leaf.kind == "number":
            return facts.numbers(self.position, name)
        if leaf.op == "attribute" and name in ("id", "name"):
            texts = [entrant.id if name == "id" else entrant.shown_name for entrant in entrants]
        else:
            texts = [entrant.label(name) for entrant in entrants]
        if leaf.op == "label" and not any(texts):
            others = {label for e in entrants for label, value in e.labels.items() if value}
            if meant := nearest(name, sorted(others)):
                raise leaf.mistake(UNKNOWN_NAME(name=name, nearest=meant))
            raise leaf.mistake(NOBODY_HAS_LABEL(name=name))
        codes = np.array([self._texts.code(text) for text in texts], dtype=np.int64)
        return Rationals(codes, int(codes.max()) + 1, known=codes != NOBODY)

    def _refuse(self, part: Expression, is_fault: Cells, cells: _Cells, reason: Phrase) -> None:
        if cells.reached is None:
            return
        *players, faults = np.broadcast_arrays(cells.a, cells.b, is_fault & cells.reached)
        if faults.any():
            used = {p.player for p in part.parts()} & {"a", "b"} or {"a", "b"}
            found = [int(players[name == "b"][faults][0]) for name in sorted(used)]
            names = self.position.history.names(list(dict.fromkeys(found)))
            raise part.mistake(reason(players=names))


_COMBINE: dict[str, Callable[[Cells, Cells], Cells]] = {
    "+": operator.add, "-": operator.sub, "min": np.minimum, "max": np.maximum,
}  # fmt: skip


def _combined(op: str, x: Rationals, y: Rationals) -> Rationals:
    x, y = aligned(x, y)
    bound = x.top_bound + y.top_bound if op in "+-" else max(x.top_bound, y.top_bound)
    known = both(x.known, y.known)
    return Rationals(_COMBINE[op](x.top, y.top), bound, x.bottom, x.bottom_bound, known)
