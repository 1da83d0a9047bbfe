"""The rules that a caller states as expressions."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from pairwright.model.document.base import MAX_PLAYERS, MAX_ROUNDS, RoundRange, Text
from pairwright.model.document.expressions import MAX_LENGTH, Expression, Kind, Mistake, parse
from pairwright.model.notices import Refusal

MAX_RULES = 32

RuleKind = Literal["forbid", "forbid_bye", "minimise", "minimise_bye", "minimise_worst", "count"]
# What each expression must give, and whether it is about two players.
_GIVES: dict[str, tuple[Kind | None, bool]] = {
    "forbid": ("test", True),
    "forbid_bye": ("test", False),
    "minimise": ("number", True),
    "minimise_bye": ("number", False),
    "minimise_worst": ("number", True),
    "count": ("test", True),
    "per": (None, False),
}
_KINDS: tuple[RuleKind, ...] = (
    "forbid", "forbid_bye", "minimise", "minimise_bye", "minimise_worst", "count",
)  # fmt: skip


def _on_one_line(text: str) -> str:
    return "".join(" " if letter.isspace() or letter < " " else letter for letter in text).strip()


Source = Annotated[str, StringConstraints(max_length=MAX_LENGTH), AfterValidator(_on_one_line)]
Games = Annotated[int, Field(ge=0, le=MAX_PLAYERS * MAX_ROUNDS)]


class RuleOfNoKind(Refusal):
    code = "rule-of-no-kind"
    message = "The rule “{rule}” must do exactly one thing. Give it one of: {choices}."


class CountWithoutBound(Refusal):
    code = "count-without-bound"
    message = "The rule “{rule}” counts games. Say how many there may be at most, or at least."


class BoundWithoutCount(Refusal):
    code = "bound-without-count"
    message = "The rule “{rule}” has a setting that only a count of games can have. Remove it."


class BoundsCrossed(Refusal):
    code = "bounds-crossed"
    message = "The rule “{rule}” asks for at least {at_least} and at most {at_most}. Swap them."


class RuleNameTaken(Refusal):
    code = "rule-name-taken"
    message = "Another rule or criterion is called “{rule}”. Give this rule a name of its own."


class OwnRule(RoundRange):
    """A hard rule, a criterion or a limit. `a` and `b` are the two players or teams."""

    name: Annotated[Text, Field(min_length=1, max_length=60)]
    forbid: Source | None = Field(None, description="A test. No game for which it is true.")
    forbid_bye: Source | None = Field(None, description="A test of who may not have the bye.")
    minimise: Source | None = Field(None, description="What a game costs. The sum is minimised.")
    minimise_bye: Source | None = Field(None, description="What the pairing bye costs.")
    minimise_worst: Source | None = Field(
        None, description="What a game costs. The largest is minimised."
    )
    count: Source | None = Field(None, description="A test. The games for which it is true.")
    at_most: Games | None = None
    at_least: Games | None = None
    per: Source | None = Field(None, description="One limit for each value of this, about `a`.")
    over: Literal["round", "event"] = Field(
        "round", description="`event` counts the games played in earlier rounds too."
    )

    @property
    def kind(self) -> RuleKind:
        return next(kind for kind in _KINDS if getattr(self, kind) is not None)

    def expression(self, key: str) -> Expression:
        """The checked tree of one of its expressions. Raises a `Mistake`."""
        wanted, of_pair = _GIVES[key]
        return parse(getattr(self, key), wanted, of_pair=of_pair)

    def check(self, field: str) -> None:
        """Refuse a rule that makes no sense, whoever takes part. `field` is its path."""
        if sum(getattr(self, kind) is not None for kind in _KINDS) != 1:
            raise RuleOfNoKind(field=field, rule=self.name, choices=list(_KINDS))
        least, most = self.at_least, self.at_most
        if self.count is None and (least, most, self.per, self.over) != (None, None, None, "round"):
            raise BoundWithoutCount(field=field, rule=self.name)
        if self.count is not None and least is None and most is None:
            raise CountWithoutBound(field=f"{field}.at_most", rule=self.name)
        if least is not None and most is not None and least > most:
            raise BoundsCrossed(field=field, rule=self.name, at_least=least, at_most=most)
        for key in (key for key in _GIVES if getattr(self, key) is not None):
            try:
                self.expression(key)
            except Mistake as mistake:
                raise mistake.in_rule(self.name, f"{field}.{key}") from None


def check_rules(rules: list[OwnRule]) -> list[OwnRule]:
    for number, rule in enumerate(rules):
        rule.check(f"pairing.rules[{number}]")
        if any(other.name == rule.name for other in rules[:number]):
            raise RuleNameTaken(field=f"pairing.rules[{number}].name", rule=rule.name)
    return rules
