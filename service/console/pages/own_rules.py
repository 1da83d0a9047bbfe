"""One of the organiser's own rules: chosen or typed, tried on the next round, and saved."""

from itertools import count
from typing import Any

from fastapi import Response

from pairwright.model.document.expressions import ATTRIBUTES, FUNCTIONS, OF_THE_EVENT, OF_THE_PAIR
from pairwright.model.document.own_rules import OwnRule
from pairwright.model.notices import Refusal
from pairwright.model.validation import refusing_invalid
from pairwright.service.console.common_rules import TYPED, fields_of, offered, rule_from
from pairwright.service.console.forms import FieldRequired
from pairwright.service.console.pages.rules import change_settings, edits_of_settings
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.visits import Visit, go_to, sentences
from pairwright.solver.analysis.preview import RulesPreview, preview_rules

pages = Pages()


@pages.at(f"{SECTION}/own-rule")
def own_rule(visit: Visit) -> Response:
    tournament, key, old = visit.tournament, _key(visit), _edited(visit)
    if "pairing.rules.forbid" not in tournament.system_info.honours:
        return go_to(f"{visit.section_url}/rules")
    common = offered(tournament)
    values: dict[str, Any] = {"name": _free_name(visit, common[key].title) if key in common else ""}
    if old:
        values = old.model_dump() | {"kind": old.kind, "expression": getattr(old, old.kind)}
    return visit.render(
        "own_rule.html",
        common=common,
        key=key,
        old=old,
        fields=fields_of(key, tournament),
        values=values,
        names=[*(f"a.{name}" for name in ATTRIBUTES), "a.labels.…", *OF_THE_PAIR, *OF_THE_EVENT],
        functions=FUNCTIONS,
    )


@own_rule.action
def preview(visit: Visit) -> Response:
    """It is asked for at every pause in the typing, so a fault is an answer like any other."""
    try:
        with refusing_invalid():
            rule = _typed(visit)
            tried = _tried(visit, rule)
    except Refusal as refusal:
        is_unfinished = isinstance(refusal, FieldRequired)
        return visit.render("rule_preview.html", faults=[] if is_unfinished else sentences(refusal))
    return visit.render("rule_preview.html", rule=OwnRule(**rule), tried=tried)


@own_rule.action
def save(visit: Visit) -> str:
    """A rule that leaves no legal round may be kept, since entries change. One in error may not."""
    try:
        rule = _typed(visit)
        tried = _tried(visit, rule)
    except Refusal as refusal:
        if refusal.notice.code == "rule-mistake" and _key(visit) == TYPED:
            refusal.field = "per" if str(refusal.field).endswith(".per") else "expression"
        raise
    address = change_settings(visit, _with(visit, rule), "own-rules")
    visit.warn(tried.sentences if tried.is_possible is False else ())
    return address


@own_rule.action
def remove(visit: Visit) -> str:
    return change_settings(visit, _with(visit, None), "own-rules")


def _edited(visit: Visit) -> OwnRule | None:
    return next((r for r in visit.tournament.pairing.rules if r.name == visit.query("rule")), None)


def _key(visit: Visit) -> str:
    """A saved rule is an expression, however it was made."""
    keys = [*offered(visit.tournament), TYPED]
    asked = TYPED if _edited(visit) else visit.query("kind")
    return asked if asked in keys else keys[0]


def _free_name(visit: Visit, title: str) -> str:
    name, taken = visit.translate(title), {rule.name for rule in visit.tournament.pairing.rules}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(name for name in names if name not in taken)


def _typed(visit: Visit) -> dict[str, Any]:
    key = _key(visit)
    return rule_from(key, visit.read(fields_of(key, visit.tournament)), visit.tournament)


def _with(visit: Visit, rule: dict[str, Any] | None) -> dict[str, Any]:
    """The settings with this rule in place of the one that is open, or else at the end."""
    old, rules = _edited(visit), visit.tournament.pairing.rules
    listed = [rule if one is old else one.model_dump(exclude_defaults=True) for one in rules]
    return {"pairing": {"rules": list(filter(None, listed if old else [*listed, rule]))}}


def _tried(visit: Visit, rule: dict[str, Any]) -> RulesPreview:
    tournament = visit.section.published
    for edit in edits_of_settings(tournament, _with(visit, rule)):
        tournament = edit.apply(tournament)
    return visit.runner.call(preview_rules, tournament)
