"""Rules that organisers often want, as forms. Each writes the expression of a caller's rule."""

from dataclasses import dataclass, replace
from typing import Any

from pairwright.exports.languages import N_
from pairwright.model.document import MAX_PLAYERS, MAX_ROUNDS, Tournament
from pairwright.model.document.expressions import MAX_LENGTH
from pairwright.service.console.forms import Field, filled
from pairwright.service.console.rule_rows import ROUND_RANGE

NAME = Field("name", N_("Name of the rule"), required=True, most=60)
TYPED = "typed"

_LABEL = Field("label", N_("Label"), "entrant", required=True)
_VALUE = Field("value", N_("Value"), required=True)
_AT_MOST = Field("at_most", N_("Most games"), "whole", required=True, least=0, most=MAX_PLAYERS)
_GAP = Field("gap", N_("Largest difference"), "whole", required=True, least=0, most=9999)
_ROUNDS = Field("rounds", N_("Rounds"), "whole", required=True, most=MAX_ROUNDS)
_OWN_LABELS = {"club": N_("Club"), "country": N_("Country"), "title": N_("Title")}

KINDS = {
    "forbid": N_("Forbid the games for which this is true"),
    "forbid_bye": N_("Keep the bye from those for whom this is true"),
    "minimise": N_("Make the sum of this as small as possible"),
    "minimise_worst": N_("Make the largest value of this as small as possible"),
    "minimise_bye": N_("Give the bye where this is smallest"),
    "count": N_("Limit the games for which this is true"),
}
_EXPRESSION = Field(
    "expression",
    N_("Expression"),
    "formula",
    N_("The two sides are a and b, as in abs(a.rating - b.rating) > 400."),
    required=True,
    most=MAX_LENGTH,
)
_OF_A_COUNT = [
    replace(_AT_MOST, required=False, most=MAX_PLAYERS * MAX_ROUNDS),
    Field("at_least", N_("Fewest games"), "whole", least=0, most=MAX_PLAYERS * MAX_ROUNDS),
    Field(
        "per",
        N_("One limit for each"),
        help=N_("Such as a.club, or a.id for each player."),
        most=MAX_LENGTH,
    ),
    Field(
        "over",
        N_("Counted over"),
        "choice",
        choices={"round": N_("The round"), "event": N_("The whole event")},
    ),
]


@dataclass(frozen=True)
class CommonRule:
    title: str
    about: str
    kind: str
    expression: str
    """`{a}` and `{b}` are the chosen label of each side, and `{strength}` is rating or rank."""
    fields: tuple[Field, ...] = ()
    per: str | None = None
    over: str | None = None


COMMON_RULES = {
    "cap": CommonRule(
        N_("No great mismatch"),
        N_("Nobody meets an opponent who is more than so much stronger."),
        "forbid",
        "abs(a.{strength} - b.{strength}) > {gap}",
        (_GAP,),
    ),
    "apart": CommonRule(
        N_("Keep some apart"),
        N_("Those who share a label, such as a family, never meet."),
        "forbid",
        "{a} == {b}",
        (_LABEL,),
    ),
    "closest": CommonRule(
        N_("Closest in strength"),
        N_("The differences in strength add up to as little as possible."),
        "minimise",
        "abs(a.{strength} - b.{strength})",
    ),
    "worst": CommonRule(
        N_("Smallest worst mismatch"),
        N_("The most uneven game of the round is as even as possible."),
        "minimise_worst",
        "abs(a.{strength} - b.{strength})",
    ),
    "travel": CommonRule(
        N_("Least travel"),
        N_("A label holds a number, such as kilometres along the road. Near numbers meet."),
        "minimise",
        "abs(number({a}) - number({b}))",
        (_LABEL,),
    ),
    "derbies": CommonRule(
        N_("Few derbies"),
        N_("Each club, region or other label has at most so many games within it in a round."),
        "count",
        "{a} == {b}",
        (_LABEL, _AT_MOST),
        per="{a}",
    ),
    "against": CommonRule(
        N_("Few games against one side"),
        N_("Nobody else meets those of one club or school more than so often in the event."),
        "count",
        "not {a} == {value} and {b} == {value}",
        (_LABEL, _VALUE, _AT_MOST),
        per="'' if {a} == {value} else a.id",
        over="event",
    ),
    "no-bye": CommonRule(
        N_("No bye for some"),
        N_("Those whose label has this value, such as guests, always play."),
        "forbid_bye",
        "{a} == {value}",
        (_LABEL, _VALUE),
    ),
    "rematch": CommonRule(
        N_("No early rematch"),
        N_("Where rematches are allowed, two who have met wait so many rounds."),
        "forbid",
        "times_met > 0 and rounds_since_met <= {rounds}",
        (_ROUNDS,),
    ),
}


def offered(tournament: Tournament) -> dict[str, CommonRule]:
    """Those that the section's system can take."""
    return {
        key: rule
        for key, rule in COMMON_RULES.items()
        if rule.kind in _kinds(tournament)
        if _ROUNDS not in rule.fields or "pairing.rematches" in tournament.system_info.honours
    }


def fields_of(key: str, tournament: Tournament) -> list[Field]:
    if key == TYPED:
        kinds = _kinds(tournament)
        kind = Field("kind", N_("What it does"), "choice", choices=kinds, required=True)
        return [NAME, kind, _EXPRESSION, *(_OF_A_COUNT if "count" in kinds else []), *ROUND_RANGE]
    labels = {name: name for entrant in tournament.entrants for name in entrant.labels}
    label = replace(_LABEL, kind="choice", choices=_OWN_LABELS | labels)
    own = [label if field is _LABEL else field for field in COMMON_RULES[key].fields]
    return [NAME, *own, *ROUND_RANGE]


def rule_from(key: str, values: dict[str, Any], tournament: Tournament) -> dict[str, Any]:
    """The rule as the document holds it. What was typed enters an expression only as a literal."""
    rule = {field.name: values[field.name] for field in (NAME, *ROUND_RANGE)}
    if key == TYPED:
        bounds = _OF_A_COUNT if values["kind"] == "count" else []
        rule |= {field.name: values[field.name] for field in bounds}
        return filled(rule | {values["kind"]: values["expression"]})
    common, label = COMMON_RULES[key], values.get("label")
    read = label if label in _OWN_LABELS else f"labels[{label!r}]"
    words = values | {
        "a": f"a.{read}",
        "b": f"b.{read}",
        "value": repr(values.get("value")),
        "strength": "rank" if tournament.game_info.has_ranks else "rating",
    }
    return filled(
        rule
        | {common.kind: common.expression.format_map(words), "at_most": values.get("at_most")}
        | {"per": common.per and common.per.format_map(words), "over": common.over}
    )


def _kinds(tournament: Tournament) -> dict[str, str]:
    takes_all = "pairing.rules" in tournament.system_info.honours
    return {kind: title for kind, title in KINDS.items() if takes_all or kind == "forbid"}
