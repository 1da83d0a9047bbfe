"""The assignment relaxation with odd-set cuts, solved on a few pairs and priced on all."""

from dataclasses import dataclass, replace

import numpy as np

from pairwright.model.history import Flags, Ints
from pairwright.solver.engines.completion import completion
from pairwright.solver.engines.face import NO_PAIRS, Block, Face, trimmed
from pairwright.solver.engines.packing import SMALL
from pairwright.solver.engines.prices import Prices
from pairwright.solver.engines.problem import (
    Floats,
    Limit,
    PairCost,
    Problem,
    costs_nothing,
    extremes,
)
from pairwright.solver.engines.program import Costs, Point, Program
from pairwright.solver.engines.run import Run

_TOLERANCE = 1e-6
# Duals are nearly always halves or quarters. Under limits they can be any fraction.
_SCALE, _FINE_SCALE, _FINE_COSTS = 120, 720_720 * 16, 2**28
_REFINEMENTS = 3
# So many vertices, with so many open pairs each, repay a head start.
_LARGE, _DENSE = 200, 8


@dataclass(frozen=True, eq=False)
class Stage:
    """What the relaxation proves about one cost on one face."""

    prices: Prices
    reduced: PairCost
    floor: int
    """No matching of the face costs less, in the units of the prices."""
    slip: int
    """By how much a pair's reduced cost can be below zero."""
    optimal: Face | None
    """Exactly the solutions that cost `floor`. None where the duals could not be made exact."""

    @property
    def bound(self) -> int:
        return max(0, -(-self.floor // self.prices.scale))


class Relaxation:
    """Keeps every pair and row that it ever needed, so each solve starts from the last."""

    def __init__(self, problem: Problem, run: Run) -> None:
        self.problem, self.run = problem, run
        self.program = Program(problem.size)
        self.whole = Face(trimmed(list(problem.blocks())))
        self.support, self.shares = NO_PAIRS, np.empty(0)
        """The pairs of the latest solution, and how much of each it takes."""
        self._odd_sets: dict[int, Flags] = {}
        self._heaviest: list[int] = []
        self._is_feasible = False
        self._last_prices: dict[PairCost, Prices] = {}
        self._starting_pairs = 6 if problem.size <= SMALL else 3
        everyone = np.ones(problem.size, dtype=bool)
        self.program.add_pairs(self.whole.cheapest(_distance, self._starting_pairs, everyone))
        self.add_odd_sets([members for members in problem.odd_sets if members.sum() % 2])

    @property
    def is_integral(self) -> bool:
        return 2 * len(self.support) == self.problem.size and bool((self.shares > 0.75).all())

    def add_odd_sets(self, sets: list[Flags]) -> bool:
        """Returns whether any was new."""
        known = {members.tobytes() for members in self._odd_sets.values()}
        # A set and its complement make the same cut.
        distinct = {(members ^ members[0]).tobytes(): members ^ members[0] for members in sets}
        new = [members for key, members in distinct.items() if key not in known]
        for members in new:
            self._odd_sets[len(self.program.rows)] = members
            self.add_row(_leaving(members), 1)
        return bool(new)

    def add_row(self, row: Limit, heaviest: int | None = None) -> None:
        self._heaviest.append(heaviest or max(map(abs, extremes(self.whole.blocks, row.load))))
        self.program.rows.append(row)
        self._is_feasible = False

    def add_broken_limits(self, pairs: Ints, shares: Floats) -> bool:
        """Limits enter only once a solution breaks them, since most never matter."""
        count = len(self.program.rows)
        for limit in self.problem.limits:
            for row in limit.broken_rows(pairs, shares):
                if row not in self.program.rows:
                    self.add_row(row)
        return len(self.program.rows) > count

    def minimise(self, face: Face, cost: PairCost) -> Stage | None:
        """None if it is proved that the face holds no matching."""
        is_first = not len(self.support) and not self.problem.limits
        if is_first and self.problem.size >= _LARGE and not self._take_any_matching():
            return None
        if self._is_feasible and not cost(*self.support.T).any():
            return self._free_of_cost(face, cost)
        start = self._start(face, cost)
        while True:
            stage = self._generate(face, cost, start)
            if stage is None:
                # Farkas: at no cost at all, a bound above zero leaves no solution.
                proof = self._generate(face, costs_nothing, self._zero(_FINE_SCALE), unmet_cost=1)
                if proof and proof.floor > 0:
                    self._is_feasible = False
                    return None
                stage = self._generate(face, cost, start)
            if stage is None:
                # GLOP gave up. The bound of zero still holds, and the integer solver takes over.
                return replace(self._free_of_cost(face, cost), optimal=None)
            if not self.add_broken_limits(self.support, self.shares):
                self._is_feasible = True
                if self.problem.size >= _LARGE:
                    self._last_prices[cost] = stage.prices
                return stage

    def restricted(self, face: Face, blocks: list[Block], keeps: Flags, tight: Flags) -> Face:
        """The part of a face with these blocks, these of the program's pairs and rows tight."""
        closed = np.flatnonzero(~(self.program.inside(face) & keeps))
        return Face(blocks, closed, face.tight.union(np.flatnonzero(tight).tolist()))

    def forget_solution(self) -> None:
        """For a face that the latest solution may lie outside."""
        self._is_feasible = False

    def _zero(self, scale: int) -> Prices:
        return Prices.zero(scale, self.problem.size, len(self.program.rows))

    def _take_any_matching(self) -> bool:
        """A first solution, for a head start to improve on. Returns whether there is one."""
        if (pairs := completion(self.problem, self.whole, self.program.pairs)) is None:
            return False
        self.program.add_pairs(pairs)
        self.support, self.shares, self._is_feasible = pairs, np.ones(len(pairs)), True
        return True

    def _start(self, face: Face, cost: PairCost) -> Prices:
        """Prices to start from. The program gets the pairs that are likely to be needed."""
        if cost in self._last_prices:
            self.program.restart(face, self.support)
            return self._last_prices[cost]
        is_fine = self.problem.limits and face.largest(cost) < _FINE_COSTS
        zero = self._zero(_FINE_SCALE if is_fine else _SCALE)
        needy = np.zeros(self.problem.size, dtype=bool)
        needy[self.support[cost(*self.support.T) > 0]] = True
        if self._is_feasible and needy.sum() >= _LARGE and face.count() > _DENSE * len(needy):
            return self._head_start(face, cost, zero)
        self.program.add_pairs(face.cheapest(cost, self._starting_pairs, needy))
        return zero

    def _head_start(self, face: Face, cost: PairCost, zero: Prices) -> Prices:
        """The assignment solver cannot keep an odd set tight, so it is charged for leaving one.

        It gets costs that are too large for it in a coarser unit.
        """
        from pairwright.solver.engines.head_start import head_start, largest_cost

        rows, tight = self.program.rows, sorted(face.tight & self._odd_sets.keys())
        dearest, charges = face.largest(cost) + 1, self._zero(1)
        unit = dearest * (len(tight) + 1) // largest_cost(self.problem.size) + 1
        charges.rows[tight] = -(dearest // unit)
        coarse = cost if unit == 1 else lambda a, b: cost(a, b) // unit
        charged = charges.reduced(coarse, rows, self._odd_sets) if tight else coarse
        doubled, taken, pairs = head_start(face, charged, self.support, self.run)
        self.program.add_pairs(np.vstack([taken, pairs]))
        self.program.restart(face, taken)
        duals = np.concatenate([doubled / 2, -charges.rows], dtype=np.float64)
        return zero.plus(duals * unit, self._heaviest, face.tight)

    def _free_of_cost(self, face: Face, cost: PairCost) -> Stage:
        """No cost is negative, so zero is a bound that needs no solver."""
        prices, keeps = self._zero(1), cost(*self.program.pairs.T) == 0
        blocks = face.where(lambda a, b: cost(a, b) == 0)
        return Stage(prices, cost, 0, 0, self.restricted(face, blocks, keeps, prices.rows > 0))

    def _generate(
        self, face: Face, cost: PairCost, start: Prices, unmet_cost: float | None = None
    ) -> Stage | None:
        """Adds pairs that the prices undervalue until there are none."""
        while solved := self._solve(face, cost, start, unmet_cost):
            prices, reduced, point = solved
            if unmet_cost and point.unmet < _TOLERANCE:
                return None
            left = reduced(*self.program.pairs.T)
            error = self._error(face, prices, left, point)
            found, least, free = face.price(reduced, below=-2 * error)
            if self.program.add_pairs(found):
                continue
            floor = prices.total(self.program.rows) + least * (self.problem.size // 2)
            optimal = self.restricted(face, trimmed(free), left == 0, prices.rows > 0)
            return Stage(prices, reduced, floor, -least, None if error or least else optimal)
        return None

    def _solve(
        self, face: Face, cost: PairCost, start: Prices, unmet_cost: float | None
    ) -> tuple[Prices, PairCost, Point] | None:
        """Doubles blur large costs. So the rounded duals are taken off the costs, which changes
        no optimum, and what remains is solved again until the prices fit exactly."""
        program, scale = self.program, start.scale
        prices = start.for_rows(len(program.rows), face.tight)
        left = prices.reduced(cost, program.rows, self._odd_sets)(*program.pairs.T)
        for _ in range(1 if unmet_cost else _REFINEMENTS):
            costs = Costs(left / scale, prices.rows / scale, unmet_cost)
            point = program.solve(face, costs, self.run)
            if point is None:
                return None
            prices = prices.plus(point.duals, self._heaviest, face.tight)
            reduced = prices.reduced(cost, program.rows, self._odd_sets)
            left = reduced(*program.pairs.T)
            if not self._error(face, prices, left, point):
                break
        assert point is not None
        taken = point.shares > _TOLERANCE
        self.support, self.shares = program.pairs[taken], point.shares[taken]
        return prices, reduced, point

    def _error(self, face: Face, prices: Prices, left: Ints, point: Point) -> int:
        """How far the prices are from proving this solution best among the program's pairs."""
        undervalued = -left[self.program.inside(face)]
        overpaid = np.append(
            left[point.shares > _TOLERANCE], prices.rows[point.slacks > _TOLERANCE]
        )
        return int(max(undervalued.max(initial=0), overpaid.max(initial=0)))


def _leaving(members: Flags) -> Limit:
    """At least one pair leaves a set of odd size."""
    return Limit("odd-set", lambda a, b: -(members[a] ^ members[b]).astype(np.int64), -1)


def _distance(a: Ints, b: Ints) -> Ints:
    """Coarse, so that the first pairs are drawn by lot from each vertex's near neighbours."""
    return (b - a) // 8
