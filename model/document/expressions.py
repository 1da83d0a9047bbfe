"""Reads the expression of a caller's rule into a checked tree. It is never run as Python."""

import ast
import keyword
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Literal

from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.ratings.rank import parse_rank

MAX_LENGTH = 500
MAX_DEPTH = 32
MAX_STEPS = 1000
_LARGEST, _DECIMALS = 10**12, 10**6

Kind = Literal["number", "text", "test"]
ATTRIBUTES: dict[str, Kind] = {
    **dict.fromkeys(("id", "name", "title", "club", "country"), "text"),
    **dict.fromkeys(("rating", "rank", "score", "seed", "place", "games", "wins"), "number"),
    **dict.fromkeys(("byes", "floats", "colour_balance"), "number"),
}
OF_THE_PAIR = ("times_met", "rounds_since_met")
OF_THE_EVENT = ("round", "total_rounds")
FUNCTIONS = ("abs", "min", "max", "number")

_ARITHMETIC = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
}  # fmt: skip
_COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}

UNREADABLE = Phrase(
    "expression-unreadable",
    "This cannot be read. Check the brackets and quotes, and write == for equals.",
)
TOO_DEEP = Phrase("expression-too-deep", "An expression may be nested {limit} deep. Split it up.")
TOO_MANY_STEPS = Phrase(
    "expression-too-many-steps", "Working this out takes over {limit} steps a game. Simplify it."
)
NOT_ALLOWED = Phrase(
    "expression-not-allowed",
    "A rule may use only numbers, quoted text, + - * / // %, comparisons, in, and, or, not, "
    "if with else, abs, min, max and number.",
)
UNKNOWN_NAME = Phrase("expression-unknown-name", "There is no {name}. Did you mean {nearest}?")
ONE_PLAYER = Phrase(
    "expression-one-player", "This is about one player, who is called a. It cannot use {name}."
)
NUMBER_TOO_LONG = Phrase(
    "expression-number-too-long", "A number may have twelve digits, and six after the point."
)
WANTED: dict[Kind, Phrase] = {
    "number": Phrase(
        "expression-number-wanted", "A number is needed here. Put number( ) round text that is one."
    ),
    "text": Phrase("expression-text-wanted", "Text is needed here. Put it in quotes."),
    "test": Phrase(
        "expression-test-wanted", "A test is needed here. Compare it with something, as in x > 0."
    ),
}
LIST_WANTED = Phrase("expression-list-wanted", "After in comes a list, such as ['A', 'B'].")
ONE_VALUE = Phrase("expression-one-value", "{name} takes one value.")
SEVERAL_VALUES = Phrase("expression-several-values", "{name} takes two or more values.")
NOT_A_RANK = Phrase("expression-not-a-rank", "A Go rank is written as '5k', '1d' or '3p'.")


class RuleMistake(Refusal):
    code = "rule-mistake"
    message = "The rule “{rule}” has a mistake at character {column}, “{part}”. {reason}"


class Mistake(Exception):
    """Something wrong with a part of an expression, before the rule is known."""

    def __init__(self, column: int, part: str, reason: Notice) -> None:
        self.column, self.part, self.reason = column, part, reason

    def in_rule(self, rule: str, field: str) -> RuleMistake:
        return RuleMistake(
            field=field, rule=rule, column=self.column, part=self.part[:40], reason=self.reason
        )


@dataclass(frozen=True, eq=False)
class Expression:
    """An operator with its operands, or a leaf: `constant`, `attribute`, `label` or `variable`."""

    op: str
    kind: Kind
    operands: tuple["Expression", ...]
    column: int
    text: str
    value: Any = None
    """A constant's value, or the name of what a leaf reads."""
    player: str = ""

    @cached_property
    def steps(self) -> int:
        """A chain or a list works out its shared operand again for each comparison."""
        return 1 + sum(operand.steps for operand in self.operands)

    def parts(self) -> Iterable["Expression"]:
        """Each once, though a chain of comparisons shares its operands."""
        found, waiting = dict[Expression, None](), [self]
        while waiting:
            if (part := waiting.pop()) not in found:
                found[part] = None
                waiting += part.operands
        return found

    def mistake(self, reason: Notice) -> Mistake:
        return Mistake(self.column, self.text, reason)


@lru_cache(maxsize=256)
def parse(text: str, wanted: Kind | None, *, of_pair: bool) -> Expression:
    """Raises a `Mistake`. A test serves as a number. Unless `of_pair`, only `a` is known."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval")
    except SyntaxError as error:
        # Python's own words, such as class, cannot follow a full stop.
        if word := re.search(rf"([ab]\.labels)\.({'|'.join(keyword.kwlist)})\b", text):
            reason = UNKNOWN_NAME(name=word[0], nearest=f"{word[1]}[{word[2]!r}]")
            raise Mistake(word.start() + 1, word[0], reason) from None
        start = max(min(error.offset or len(text), len(text)) - 1, 0)
        raise Mistake(start + 1, text[start:], UNREADABLE()) from None
    except (RecursionError, MemoryError):
        raise Mistake(1, text, TOO_DEEP(limit=MAX_DEPTH)) from None
    expression = _Reader(text, of_pair).read(tree.body)
    return _of_kind(expression, wanted) if wanted else expression


def nearest(name: str, known: Iterable[str]) -> str:
    return next(iter(get_close_matches(name.lower(), list(known), 1, 0)), "")


def _of_kind(expression: Expression, kind: Kind) -> Expression:
    if expression.kind != kind and (kind, expression.kind) != ("number", "test"):
        raise expression.mistake(WANTED[kind]())
    return expression


class _Reader:
    def __init__(self, text: str, of_pair: bool) -> None:
        self.source, self.of_pair, self.depth = text.encode(), of_pair, 0

    def read(self, node: ast.expr, kind: Kind | None = None) -> Expression:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self._mistake(node, TOO_DEEP(limit=MAX_DEPTH))
        expression = self._read(node)
        self.depth -= 1
        if expression.steps > MAX_STEPS:
            raise expression.mistake(TOO_MANY_STEPS(limit=MAX_STEPS))
        return _of_kind(expression, kind) if kind else expression

    def _read(self, node: ast.expr) -> Expression:
        read, made = self.read, self._made
        match node:
            case ast.Constant(bool(value)):
                return made(node, "constant", "test", value=value)
            case ast.Constant(str(value)):
                return made(node, "constant", "text", value=value)
            case ast.Constant(int(number) | float(number)):
                if abs(number) >= _LARGEST or _DECIMALS % Fraction(str(number)).denominator:
                    raise self._mistake(node, NUMBER_TOO_LONG())
                return made(node, "constant", "number", value=Fraction(str(number)))
            case ast.Name(name):
                return self._variable(node, name)
            case ast.Attribute(ast.Attribute(ast.Name() as who, "labels"), name) | ast.Subscript(
                ast.Attribute(ast.Name() as who, "labels"), ast.Constant(str(name))
            ):
                return made(node, "label", "text", value=name, player=self._player(who))
            case ast.Attribute(ast.Name() as who, name) if name in ATTRIBUTES:
                player = self._player(who)
                return made(node, "attribute", ATTRIBUTES[name], value=name, player=player)
            case ast.Attribute(ast.Name() as who, name) | ast.Attribute(
                ast.Attribute(ast.Name() as who, name)
            ) if name not in ATTRIBUTES:
                meant = nearest(name, [*ATTRIBUTES, "labels"]).replace("labels", "labels.NAME")
                raise self._unknown(node, f"{self._player(who)}.{name}", f"{who.id}.{meant}")
            case ast.UnaryOp(ast.Not(), operand):
                return made(node, "not", "test", self._condition(operand))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                zero = made(node, "constant", "number", value=Fraction(0))
                op = "-" if isinstance(sign, ast.USub) else "+"
                return made(node, op, "number", zero, read(operand, "number"))
            case ast.BinOp(left, operator, right) if type(operator) in _ARITHMETIC:
                op = _ARITHMETIC[type(operator)]
                return made(node, op, "number", read(left, "number"), read(right, "number"))
            case ast.BoolOp(connective, values):
                op = "and" if isinstance(connective, ast.And) else "or"
                return made(node, op, "test", *(read(value, "test") for value in values))
            case ast.Compare():
                return self._chain(node)
            case ast.IfExp(test, body, orelse):
                first = read(body)
                second = read(orelse, "text" if first.kind == "text" else "number")
                kind = first.kind if first.kind == second.kind else "number"
                return made(node, "if", kind, self._condition(test), first, second)
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(node, name, arguments)
        raise self._mistake(node, NOT_ALLOWED())

    def _condition(self, node: ast.expr) -> Expression:
        """As in Python, zero and blank are false. So is a missing value."""
        value = self.read(node)
        return value if value.kind == "test" else self._made(node, "bool", "test", value)

    def _variable(self, node: ast.expr, name: str) -> Expression:
        if name in OF_THE_PAIR and not self.of_pair:
            raise self._mistake(node, ONE_PLAYER(name=name))
        if name not in (*OF_THE_PAIR, *OF_THE_EVENT):
            known = [*OF_THE_PAIR, *OF_THE_EVENT, *(f"a.{each}" for each in ATTRIBUTES)]
            meant = f"{name}.id" if name in ("a", "b") else nearest(name, known)
            raise self._unknown(node, name, meant)
        return self._made(node, "variable", "number", value=name)

    def _player(self, node: ast.Name) -> str:
        if node.id not in ("a", "b"):
            raise self._unknown(node, node.id, "b" if self.of_pair and node.id == "B" else "a")
        if node.id == "b" and not self.of_pair:
            raise self._mistake(node, ONE_PLAYER(name="b"))
        return node.id

    def _call(self, node: ast.expr, name: str, arguments: list[ast.expr]) -> Expression:
        if name not in FUNCTIONS:
            raise self._unknown(node, name, nearest(name, FUNCTIONS))
        takes_several = name in ("min", "max")
        if not arguments or (len(arguments) > 1) != takes_several:
            raise self._mistake(node, (SEVERAL_VALUES if takes_several else ONE_VALUE)(name=name))
        values = [self.read(each, None if name == "number" else "number") for each in arguments]
        return self._made(node, name, "number", *values)

    def _chain(self, node: ast.Compare) -> Expression:
        """`x < y < z` is two comparisons, and `in` is one for each item of the list."""
        left, tests = self.read(node.left), []
        for operator, right in zip(node.ops, node.comparators, strict=True):
            if type(operator) in _COMPARISONS:
                other = self.read(right)
                tests.append(self._comparison(node, _COMPARISONS[type(operator)], left, other))
                left = other
            elif isinstance(operator, ast.Is | ast.IsNot):
                raise self._mistake(node, NOT_ALLOWED())
            elif isinstance(right, ast.List | ast.Tuple) and right.elts and len(node.ops) == 1:
                op, joined = ("==", "or") if isinstance(operator, ast.In) else ("!=", "and")
                items = [self._comparison(node, op, left, self.read(item)) for item in right.elts]
                tests.append(self._made(node, joined, "test", *items))
            else:
                raise self._mistake(right, LIST_WANTED())
        return tests[0] if len(tests) == 1 else self._made(node, "and", "test", *tests)

    def _comparison(self, node: ast.expr, op: str, x: Expression, y: Expression) -> Expression:
        is_equality = op in ("==", "!=")
        x, y = _like(x, y, is_equality), _like(y, x, is_equality)
        if not (is_equality and x.kind == y.kind == "text"):
            x, y = _of_kind(x, "number"), _of_kind(y, "number")
        for text, other in ((x, y), (y, x)):
            # A blank in quotes is no missing value: every text that is given differs from it.
            if (op, text.op, text.kind) == ("!=", "constant", "text") and not text.value.strip():
                return self._made(node, "bool", "test", other)
        return self._made(node, op, "test", x, y)

    def _made(
        self, node: ast.expr, op: str, kind: Kind, *operands: Expression, **leaf: Any
    ) -> Expression:
        return Expression(op, kind, operands, *self._place(node), **leaf)

    def _place(self, node: ast.expr) -> tuple[int, str]:
        """Python counts bytes, and people count characters."""
        before = self.source[: node.col_offset].decode()
        return len(before) + 1, self.source[node.col_offset : node.end_col_offset].decode()

    def _mistake(self, node: ast.expr, reason: Notice) -> Mistake:
        return Mistake(*self._place(node), reason)

    def _unknown(self, node: ast.expr, name: str, meant: str) -> Mistake:
        return self._mistake(node, UNKNOWN_NAME(name=name, nearest=meant))


def _like(constant: Expression, other: Expression, is_equality: bool) -> Expression:
    """A constant takes the kind of what it is compared with: `a.rank > '1d'`, `a.id == 7`."""
    if constant.op != "constant":
        return constant
    place = constant.column, constant.text
    if constant.kind == "text" and (other.op, other.value) == ("attribute", "rank"):
        try:
            index = Fraction(parse_rank(constant.value).index)
        except ValueError:
            raise constant.mistake(NOT_A_RANK()) from None
        return Expression("constant", "number", (), *place, index)
    if (
        is_equality
        and constant.kind == "number"
        and other.op != "constant"
        and other.kind == "text"
    ):
        return Expression("constant", "text", (), *place, constant.text)
    return constant
