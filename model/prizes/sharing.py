"""The prizes by place, and how those who are level share them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from pairwright.model.document.awards import PrizeRules
from pairwright.model.standings.tables import Row


@dataclass(frozen=True)
class Share:
    row: Row
    position: int
    amount: Fraction
    """In whole units of money."""
    first: int
    last: int
    """With `first`, the places whose prizes were pooled."""
    pool: Fraction
    own: Fraction
    """The prize of the place. Those whom no tie-break parts each have the mean of theirs."""


def shares(rows: Sequence[Row], rules: PrizeRules, *, by_score: bool) -> dict[str, Share]:
    """By id, for those who get any money. In a knockout a tie is a shared place, not a score."""
    found: dict[str, Share] = {}
    pools_scores = by_score and rules.sharing != "none"
    start = 0
    for _, level in groupby(rows, lambda row: row.score if pools_scores else row.place):
        if start >= len(rules.places):
            break
        group = list(level)
        found |= {share.row.id: share for share in _of_group(group, start, rules) if share.amount}
        start += len(group)
    return found


def _of_group(group: list[Row], start: int, rules: PrizeRules) -> Iterator[Share]:
    owns: list[Fraction] = []
    positions: list[int] = []
    for _, tied in groupby(group, lambda row: row.place):
        first, count = start + len(owns), len(list(tied))
        owns += [sum(rules.places[first : first + count], Fraction()) / count] * count
        positions += [first + 1] * count
    pool = sum(owns, Fraction())
    mean = pool / len(group)
    exact = [(own + mean) / 2 if rules.sharing == "hort" else mean for own in owns]
    amounts = _payable(exact, rules.unit)
    for row, position, amount, own in zip(group, positions, amounts, owns, strict=True):
        yield Share(row, position, amount, start + 1, start + len(group), pool, own)


def _payable(exact: list[Fraction], unit: Fraction) -> list[Fraction]:
    """Round each down, and hand the units left over to the rounded shares, in order."""
    amounts = [share // unit * unit for share in exact]
    rounded = [number for number, share in enumerate(exact) if share % unit]
    for number in rounded[: (sum(exact) - sum(amounts)) // unit]:
        amounts[number] += unit
    return amounts
