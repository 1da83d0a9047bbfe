"""A table described once, for the terminal, the web, spreadsheets and paper alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from pairwright.model.points import show_points

Kind = Literal["name", "text", "code", "number", "points", "change"]
Audience = Literal["people", "programs"]
Alignment = Literal["left", "center", "right"]
Value = str | int | float | Fraction | None

_ALIGNMENTS: dict[Kind, Alignment] = {"name": "left", "text": "left", "code": "center"}
_DECIMALS_SHOWN = 2
_DECIMALS_KEPT = 6


class Worded(NamedTuple):
    """A cell that people read in other words than programs do: `½–½` for `1/2-1/2`."""

    value: Value
    text: str


Cell = Value | Worded
Row = Sequence[Cell]


@dataclass(frozen=True)
class Column:
    """`key` heads it for programs and never changes; `heading` is for people, and translated.

    Kinds: a `name` or other `text` may be long; a `code` is short and centred; `points` show
    halves as ½; a `change` shows its sign.
    """

    key: str
    heading: str
    kind: Kind = "text"
    only_for: Audience | None = None
    optional: bool = False
    """People are not shown it when every cell is empty."""
    strong: bool = False
    """What the reader looks for first."""
    room: int = 0
    """On paper, make it a box at least so many letters wide, for a result to be written in."""

    @property
    def align(self) -> Alignment:
        return _ALIGNMENTS.get(self.kind, "right")

    def show(self, cell: Cell) -> str:
        """The cell as people read it."""
        if isinstance(cell, Worded):
            return cell.text
        if cell is None or isinstance(cell, str):
            return cell or ""
        if self.kind == "points" and isinstance(cell, Fraction) and cell.denominator <= 2:
            return show_points(cell)
        text = plain_number(cell, _DECIMALS_SHOWN)
        return f"+{text}" if self.kind == "change" and cell > 0 else text


@dataclass(frozen=True)
class Table:
    """Take `for_people()` or `for_programs()` before showing it: each has its own columns."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Row]
    notes: Sequence[str] = ()
    """Sentences to show with it, such as a key to its signs."""
    leading_rows: frozenset[int] = field(default_factory=frozenset)
    """Rows that head the rows after them, as a match heads its boards."""

    def for_people(self) -> "Table":
        return self._keeping(
            [
                index
                for index, column in enumerate(self.columns)
                if column.only_for != "programs"
                if not column.optional or any(column.show(row[index]) for row in self.rows)
            ]
        )

    def for_programs(self) -> "Table":
        return self._keeping(
            [index for index, column in enumerate(self.columns) if column.only_for != "people"]
        )

    def texts(self) -> Iterator[list[str]]:
        """Each row as people read it."""
        for row in self.rows:
            yield [column.show(cell) for column, cell in zip(self.columns, row, strict=True)]

    def values(self) -> Iterator[list[Value]]:
        """Each row as programs read it."""
        for row in self.rows:
            yield [cell.value if isinstance(cell, Worded) else cell for cell in row]

    def _keeping(self, indexes: list[int]) -> "Table":
        return replace(
            self,
            columns=[self.columns[index] for index in indexes],
            rows=[[row[index] for index in indexes] for row in self.rows],
        )


def aligned(
    numbers: Sequence[float | Fraction | None], most: int = 3, *, signed: bool = False
) -> list[Worded]:
    """A column in which all have as many decimals as any needs, so that the points line up."""
    texts = {number: plain_number(number, most) for number in set(numbers) if number is not None}
    places = max((len(text.partition(".")[2]) for text in texts.values()), default=0)
    form = f"{'+' if signed else ''}.{places}f"
    shown = {number: format(Decimal(text), form) for number, text in texts.items()}
    return [Worded(number, "" if number is None else shown[number]) for number in numbers]


def plain_number(number: int | float | Fraction, decimals: int = _DECIMALS_KEPT) -> str:
    """3, 3.5 or 0.333333: no exponent, no trailing zeros and no locale."""
    if number == int(number):
        return str(int(number))
    rounded = round(Fraction(number), decimals)
    return f"{Decimal(rounded.numerator) / rounded.denominator:f}"
