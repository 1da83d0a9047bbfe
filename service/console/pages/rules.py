"""A section's rules: plain settings, separations, criteria and tie-breaks."""

from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.model.document import MAX_ROUNDS, Tournament
from pairwright.model.edits import ChangeSettings
from pairwright.model.standings import tiebreak_codes, tiebreak_presets
from pairwright.model.standings.lists import tiebreak_list
from pairwright.service.console.forms import Field, FieldRequired, NotWhole, filled, nested, patch
from pairwright.service.console.pages.standings import describe_tiebreak
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.rule_fields import (
    GROUP_SEEDING,
    LIMIT,
    SEPARATION,
    Topic,
    has_criteria,
    topics,
    weight_fields,
)
from pairwright.service.console.sessions import FormExpired
from pairwright.service.console.visits import Visit
from pairwright.service.events.changes import RemoveSection

pages = Pages()

_CRITERIA = ("bye", "score-gap", "floats", "colours", "seeding")
_TIEBREAKS = [
    Field(
        "tiebreaks",
        N_("Add tie-breaks"),
        help=N_("Codes from the list below. BH/C1 cuts the lowest, BH/M1 both ends."),
    ),
    Field(
        "preset",
        N_("Or replace all with"),
        "choice",
        choices={"": "—"}
        | {name: ", ".join(codes) for name, codes in tiebreak_presets().items() if codes},
    ),
]


@dataclass(frozen=True)
class _Rows:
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


@pages.at(f"{SECTION}/rules")
def rules(visit: Visit) -> Response:
    tournament, values = visit.tournament, _settings(visit.tournament)
    listed = [code.text for code in tiebreak_list(tournament).order]
    return visit.render(
        "rules.html",
        topics=_topics(visit),
        values=values,
        separations=_separations(tournament),
        group_seeding=_group_seeding(tournament),
        criteria=_criteria(tournament),
        weight_fields=weight_fields(_criteria(tournament)),
        limit_fields=LIMIT,
        limit=next((row for row in values["pairing"]["limits"] if row["label"] == "club"), {}),
        tiebreaks=[(code, describe_tiebreak(code)) for code in listed],
        tiebreak_fields=_TIEBREAKS,
        codes=tiebreak_codes(tournament),
    )


def _settings(tournament: Tournament) -> dict[str, Any]:
    return tournament.model_dump(mode="json", exclude={"players", "teams", "rounds"})


def _topics(visit: Visit) -> dict[str, Topic]:
    return topics(visit.tournament, is_of_teams=visit.is_of_teams)


def _separations(tournament: Tournament) -> _Rows:
    """The organiser's own, the usual labels that have none, and a blank one to fill in."""
    own = [rule.model_dump(mode="json") for rule in tournament.pairing.separations]
    named = {rule["label"] for rule in own}
    usual = [{"label": label} for label in ("club", "country") if label not in named]
    return _Rows(SEPARATION, [*own, *usual, {}], needed=("label", "strength"))


def _group_seeding(tournament: Tournament) -> _Rows:
    own = [rule.model_dump(mode="json") for rule in tournament.go.mcmahon.seeding]
    return _Rows(GROUP_SEEDING, [*own, {}], needed=("pattern",))


def _usual_criteria(tournament: Tournament) -> list[str]:
    """Those that can be reordered. Separations that yield only when they must come first."""
    is_mcmahon, given = tournament.system == "mcmahon", tournament.pairing
    if not has_criteria(tournament) or (is_mcmahon and tournament.go.preset == "opengotha"):
        return []
    labels = [rule.label for rule in given.separations if rule.strength == "unless-impossible"]
    mentioned = [rule.label for rule in given.separations] + [rule.label for rule in given.limits]
    if is_mcmahon and "club" not in mentioned:
        labels.append("club")
    return [*(f"same-{label}" for label in dict.fromkeys(labels)), *_CRITERIA]


def _criteria(tournament: Tournament) -> list[str]:
    usual = _usual_criteria(tournament)
    return list(dict.fromkeys([*tournament.pairing.criteria, *usual])) if usual else []


def _change(visit: Visit, settings: dict[str, Any]) -> str:
    """The page is long, so it opens again at the form that was saved."""
    _, edit = visit.translate, ChangeSettings(settings=settings)
    after = edit.apply(visit.tournament)
    # A criterion that goes with this change would stop the next pairing if it stayed named.
    gone = set(_usual_criteria(visit.tournament)) - set(_usual_criteria(after))
    kept = [name for name in after.pairing.criteria if name not in gone]
    unweighted = {name: None for name in after.pairing.weights if name in gone}
    tidied = ChangeSettings(settings={"pairing": {"criteria": kept, "weights": unweighted}})
    visit.edit(edit, tidied)
    visit.tell(_("The rules are saved."))
    return f"{visit.section_url}/rules#{quote(visit.text('form'))}-form"


@rules.action
def save(visit: Visit) -> str:
    topic = _topics(visit).get(visit.text("form"))
    if topic is None:
        raise FormExpired
    return _change(visit, patch(visit.read(topic.fields), _settings(visit.tournament)))


@rules.action
def separate(visit: Visit) -> str:
    kept = _separations(visit.tournament).read(visit)
    return _change(visit, {"pairing": {"separations": kept}})


@rules.action
def seed_groups(visit: Visit) -> str:
    kept = _group_seeding(visit.tournament).read(visit)
    return _change(visit, {"go": {"mcmahon": {"seeding": kept}}})


@rules.action
def weigh(visit: Visit) -> str:
    weights = visit.read(weight_fields(_criteria(visit.tournament)))
    return _change(visit, {"pairing": {"weights": weights}})


@rules.action
def limit(visit: Visit) -> str:
    given = filled(visit.read(LIMIT))
    limits = [rule.model_dump() for rule in visit.tournament.pairing.limits if rule.label != "club"]
    is_set = "at_most" in given or any(given.values())
    return _change(visit, {"pairing": {"limits": [*limits, given] if is_set else limits}})


@rules.action
def order_criteria(visit: Visit) -> str:
    order = visit.texts("order")
    is_usual = order == _usual_criteria(visit.tournament)
    return _change(visit, {"pairing": {"criteria": None if is_usual else order}})


@rules.action
def order_tiebreaks(visit: Visit) -> str:
    values = visit.read(_TIEBREAKS)
    written = values["preset"] or " ".join([*visit.texts("order"), values["tiebreaks"] or ""])
    codes = [code.text for code in tiebreak_list(visit.tournament, written).order]
    return _change(visit, {"standings": {"tiebreaks": codes}})


@rules.action
def remove(visit: Visit) -> str:
    _, name = visit.translate, visit.section.name
    visit.change(RemoveSection(section=visit.section.id))
    visit.tell(_("{name} is removed.").format(name=name))
    return visit.event_url
