"""A section's rules: plain settings, separations, criteria and tie-breaks."""

from typing import Any
from urllib.parse import quote

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.model.document import Tournament
from pairwright.model.edits import ChangeSettings
from pairwright.model.notices import Notice
from pairwright.model.settings import without_unhonoured_settings
from pairwright.model.standings import tiebreak_codes, tiebreak_presets
from pairwright.model.standings.lists import tiebreak_list
from pairwright.service.console.common_rules import KINDS
from pairwright.service.console.forms import Field, FieldRequired, filled, nested, patch, value_at
from pairwright.service.console.pages.standings import describe_tiebreak
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.rule_fields import Topic, topics
from pairwright.service.console.rule_rows import LIMIT, group_seeding, separations, weight_fields
from pairwright.service.console.sessions import FormExpired
from pairwright.service.console.visits import Visit
from pairwright.service.events.changes import RemoveSection

pages = Pages()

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


@pages.at(f"{SECTION}/rules")
def rules(visit: Visit) -> Response:
    tournament, values = visit.tournament, _settings(visit.tournament)
    listed = [code.text for code in tiebreak_list(tournament).order]
    return visit.render(
        "rules.html",
        topics=_topics(visit),
        values=values,
        kinds=KINDS,
        unusable=_unusable(tournament)[1],
        separations=separations(tournament),
        group_seeding=group_seeding(tournament),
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


def _usual_criteria(tournament: Tournament) -> list[str]:
    """Those that can be reordered. Separations that yield only when they must come first."""
    system, given = tournament.system_info, tournament.pairing
    if not system.has_criteria or (
        "go.preset" in system.honours and tournament.go.preset != "standard"
    ):
        return []
    labels = [rule.label for rule in given.separations if rule.strength == "unless-impossible"]
    mentioned = [rule.label for rule in given.separations] + [rule.label for rule in given.limits]
    usual = [
        rule["label"] for rule in system.separations if rule["strength"] == "unless-impossible"
    ]
    labels += [label for label in usual if label not in mentioned]
    own = [rule.name for rule in given.rules if rule.kind.startswith("minimise")]
    sides = ["colours"] if tournament.has_sides else []
    same = [f"same-{label}" for label in dict.fromkeys(labels)]
    rematch = ["rematch"] if given.rematches != "never" else []
    return [*rematch, *same, "bye", "score-gap", "floats", *sides, *own, "seeding"]


def _criteria(tournament: Tournament) -> list[str]:
    usual = _usual_criteria(tournament)
    return list(dict.fromkeys([*tournament.pairing.put_first, *usual])) if usual else []


def edits_of_settings(tournament: Tournament, settings: dict[str, Any]) -> list[ChangeSettings]:
    """A criterion that goes with this change would stop the next pairing if it stayed named."""
    edit = ChangeSettings(settings=settings)
    after = edit.apply(tournament)
    gone = set(_usual_criteria(tournament)) - set(_usual_criteria(after))
    kept = [name for name in after.pairing.criteria if name not in gone]
    unweighted = {name: None for name in after.pairing.weights if name in gone}
    tidied = ChangeSettings(settings={"pairing": {"criteria": kept, "weights": unweighted}})
    return [edit, tidied] if gone else [edit]


def change_settings(visit: Visit, settings: dict[str, Any], form: str = "") -> str:
    """The page is long, so it opens again at the form that was saved."""
    _ = visit.translate
    visit.edit(*edits_of_settings(visit.tournament, settings))
    visit.tell(_("The rules are saved."))
    return f"{visit.section_url}/rules#{quote(form or visit.text('form'))}-form"


@rules.action
def save(visit: Visit) -> str:
    topic = _topics(visit).get(visit.text("form"))
    if topic is None:
        raise FormExpired
    values, tournament = visit.read(topic.fields), visit.tournament
    if topic.part and values[first := topic.fields[0].name] is None:
        if value_at(_settings(tournament), first) is None and filled(values):
            raise FieldRequired(field=first)
        values = {topic.part: None}
    # What another system cannot use would have no form left to remove it in.
    tried = tournament.model_copy(update={"system": values.get("system") or tournament.system})
    unusable, warnings = _unusable(tried) if tried.system != tournament.system else ({}, [])
    address = change_settings(visit, patch(values | unusable, _settings(tournament)))
    visit.warn(warnings)
    return address


@rules.action
def drop_unusable(visit: Visit) -> str:
    return change_settings(visit, nested(_unusable(visit.tournament)[0]))


def _unusable(tournament: Tournament) -> tuple[dict[str, Any], list[Notice]]:
    """By path, the values that take out what the system cannot use, and a warning for each."""
    usable, warnings = without_unhonoured_settings(tournament)
    kept = {
        path: value_at(_settings(usable), path) for w in warnings for path in [w.params["setting"]]
    }
    return {
        path: value if isinstance(value, list) else None for path, value in kept.items()
    }, warnings


@rules.action
def separate(visit: Visit) -> str:
    kept = separations(visit.tournament).read(visit)
    return change_settings(visit, {"pairing": {"separations": kept}})


@rules.action
def seed_groups(visit: Visit) -> str:
    kept = group_seeding(visit.tournament).read(visit)
    return change_settings(visit, {"go": {"mcmahon": {"seeding": kept}}})


@rules.action
def weigh(visit: Visit) -> str:
    weights = visit.read(weight_fields(_criteria(visit.tournament)))
    return change_settings(visit, {"pairing": {"weights": weights}})


@rules.action
def limit(visit: Visit) -> str:
    given = filled(visit.read(LIMIT))
    limits = [rule.model_dump() for rule in visit.tournament.pairing.limits if rule.label != "club"]
    is_set = "at_most" in given or any(given.values())
    return change_settings(visit, {"pairing": {"limits": [*limits, given] if is_set else limits}})


@rules.action
def order_criteria(visit: Visit) -> str:
    order = visit.texts("order")
    is_usual = order == _usual_criteria(visit.tournament)
    return change_settings(visit, {"pairing": {"criteria": None if is_usual else order}})


@rules.action
def order_tiebreaks(visit: Visit) -> str:
    values = visit.read(_TIEBREAKS)
    written = values["preset"] or " ".join([*visit.texts("order"), values["tiebreaks"] or ""])
    codes = [code.text for code in tiebreak_list(visit.tournament, written).order]
    return change_settings(visit, {"standings": {"tiebreaks": codes}})


@rules.action
def remove(visit: Visit) -> str:
    _, name = visit.translate, visit.section.name
    visit.change(RemoveSection(section=visit.section.id))
    visit.tell(_("{name} is removed.").format(name=name))
    return visit.event_url
