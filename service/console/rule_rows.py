"""The forms of rules that come in lists: separations, seeding patterns, limits and weights."""

from dataclasses import dataclass, replace
from typing import Any

from pairwright.exports.languages import N_
from pairwright.model.document import MAX_PLAYERS, MAX_ROUNDS, Tournament
from pairwright.model.document.pairing_rules import MAX_WEIGHT
from pairwright.service.console.forms import Field, FieldRequired, NotWhole, filled, nested
from pairwright.service.console.labels import CRITERIA
from pairwright.service.console.visits import Visit

_DEFAULT = N_("The system's default")

ROUND_RANGE = [
    Field("first_round", N_("From round"), "whole", most=MAX_ROUNDS),
    Field("last_round", N_("To round"), "whole", most=MAX_ROUNDS),
]

SEPARATION = [
    Field("label", N_("Shared label")),
    Field(
        "strength",
        N_("May meet"),
        "choice",
        choices={
            "": _DEFAULT,
            "never": N_("Never"),
            "unless-impossible": N_("Only if there is no other way"),
            "up-to-gap": N_("Only to avoid a larger score gap"),
            "off": N_("Freely"),
        },
    ),
    Field("gap", N_("Score gap"), "whole", least=0, most=99),
    *ROUND_RANGE,
    Field(
        "exempt_leaders",
        N_("Leaders"),
        "choice",
        choices={"": N_("Default"), True: N_("May meet"), False: N_("Are kept apart")},
    ),
]

GROUP_SEEDING = [
    Field(
        "pattern",
        N_("Pattern"),
        "choice",
        choices={
            "": _DEFAULT,
            "slip": N_("Slip: 1 meets 5"),
            "fold": N_("Fold: 1 meets 8"),
            "random": N_("Random: 1 meets any of 5 to 8"),
        },
    ),
    Field(
        "order",
        N_("Order of the group"),
        "choice",
        choices={
            "": _DEFAULT,
            "seed": N_("Seeding"),
            "standings": N_("Standings"),
            "standings-then-rating": N_("Standings, then rating"),
        },
    ),
    *ROUND_RANGE,
]

LIMIT = [
    Field("at_most", N_("Most games within a club"), "whole", least=0, most=MAX_PLAYERS),
    Field("not_on_top_boards", N_("Top boards without one"), "whole", least=0, most=MAX_PLAYERS),
    Field(
        "spread",
        N_("Spread them"),
        "tick",
        N_("Nobody meets a second clubmate while a clubmate has met none."),
    ),
]


def weight_fields(criteria: list[str]) -> list[Field]:
    return [
        Field(code, CRITERIA.get(code, code), "whole", least=0, most=MAX_WEIGHT)
        for code in criteria
    ]


@dataclass(frozen=True)
class Rows:
    """Rules that hold for a range of rounds, a row each. A field is named as `2.label`."""

    columns: list[Field]
    rules: list[dict[str, Any]]
    needed: tuple[str, ...]
    """The columns without which a row is no rule."""

    @property
    def fields(self) -> list[list[Field]]:
        return [
            [replace(field, name=f"{index}.{field.name}") for field in self.columns]
            for index in range(len(self.rules))
        ]

    @property
    def values(self) -> dict[str, Any]:
        return {str(index): rule for index, rule in enumerate(self.rules)}

    def read(self, visit: Visit) -> list[dict[str, Any]]:
        """Blanking a needed column removes a rule. What has no column stays as it was."""
        typed, kept = nested(visit.read([field for row in self.fields for field in row])), []
        for index, before in self.values.items():
            row = filled(before | typed[index])
            blank = [name for name in self.needed if name not in row]
            is_new = any(name not in before for name in self.needed)
            if blank and is_new and row not in (before, {}):
                raise FieldRequired(field=f"{index}.{blank[0]}")
            if row.get("last_round", MAX_ROUNDS) < (first := row.get("first_round", 1)):
                raise NotWhole(field=f"{index}.last_round", least=first, most=MAX_ROUNDS)
            if not blank:
                kept.append(row)
        return kept


def separations(tournament: Tournament) -> Rows:
    """The organiser's own, the usual labels that have none, and a blank one to fill in."""
    own = [rule.model_dump(mode="json") for rule in tournament.pairing.separations]
    named = {rule["label"] for rule in own}
    usual = [{"label": label} for label in ("club", "country") if label not in named]
    columns = SEPARATION
    if "pairing.separations.up-to-gap" not in tournament.system_info.honours:
        label, strength, _gap, *others = SEPARATION
        choices = {key: text for key, text in strength.choices.items() if key != "up-to-gap"}
        columns = [label, replace(strength, choices=choices), *others]
    return Rows(columns, [*own, *usual, {}], needed=("label", "strength"))


def group_seeding(tournament: Tournament) -> Rows:
    own = [rule.model_dump(mode="json") for rule in tournament.go.mcmahon.seeding]
    return Rows(GROUP_SEEDING, [*own, {}], needed=("pattern",))
