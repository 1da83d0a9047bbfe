"""The other ways to pair a section that its pages offer to try. Each would change something."""

from collections.abc import Iterator, Sequence
from typing import Any

from pairwright.exports.languages import N_, Translate
from pairwright.model.analysis import Candidate
from pairwright.model.document import Tournament
from pairwright.model.systems import SYSTEMS, SystemInfo

_SOLVERS = {"cpsat": "CP-SAT", "milp": "MILP", "blossom": "Blossom"}
_WITHIN_GROUP = {
    "slide": N_("Top half against bottom half"),
    "fold": N_("First against last"),
    "adjacent": N_("First against second"),
    "random": N_("Opponents by lot"),
}


def solvers_for(tournament: Tournament) -> dict[str, Candidate]:
    """A system with a procedure of its own runs that, whichever solver is named."""
    if not tournament.system_info.has_criteria:
        return {}
    return {name: Candidate(name=title, solver=name) for name, title in _SOLVERS.items()}


def systems_for(tournament: Tournament, _: Translate, *, only_swiss: bool) -> dict[str, Candidate]:
    def suits(system: SystemInfo) -> bool:
        if system.is_fide:
            return system.needs_teams == bool(tournament.teams) and tournament.has_sides
        if system.has_mcmahon_scores:
            return tournament.game_info.has_ranks
        return system.is_swiss or not only_swiss

    return {
        name: Candidate(name=_(system.title), system=name)
        for name, system in SYSTEMS.items()
        if name != tournament.system and suits(system)
    }


def settings_for(tournament: Tournament, _: Translate) -> dict[str, Candidate]:
    return {
        key: Candidate(name=_(title), settings={"pairing": patch})
        for key, title, setting, patch in _settings(tournament)
        if f"pairing.{setting}" in tournament.system_info.honours
    }


def _settings(tournament: Tournament) -> Iterator[tuple[str, str, str, dict[str, Any]]]:
    rules = tournament.pairing
    own = [separation.model_dump(exclude_unset=True) for separation in rules.separations]
    others = [each for each in own if each.get("label", "club") != "club"]
    usual = [each for each in tournament.system_info.separations if each["label"] == "club"]
    clubs = [each for each in own if each not in others] or usual or [{"strength": "off"}]
    for key, title, strength in (
        ("clubs-apart", N_("Clubs kept apart"), "unless-impossible"),
        ("clubs-free", N_("Clubs ignored"), "off"),
    ):
        if clubs[0].get("strength") != strength and any(e.club for e in tournament.entrants):
            separations = [{"label": "club", "strength": strength}, *others]
            yield key, title, "separations", {"separations": separations}
    title = N_("Without acceleration") if rules.baku else N_("Baku acceleration")
    yield "baku", title, "baku", {"baku": not rules.baku}
    if tournament.system_info.has_mcmahon_scores and tournament.go.preset == "opengotha":
        return
    if tournament.has_colours and rules.criteria[:1] != ["colours"]:
        yield "colours", N_("Colours first"), "criteria", {"criteria": ["colours"]}
    for way, title in _WITHIN_GROUP.items():
        if way != rules.within_group:
            yield way, title, "within_group", {"within_group": way}


def as_options(candidates: Sequence[Candidate]) -> dict[str, Any]:
    """The options by which a task is asked for these systems and settings."""
    patched = [candidate for candidate in candidates if candidate.settings]
    return {
        "systems": [candidate.system for candidate in candidates if candidate.system],
        "settings": [candidate.settings for candidate in patched],
        "settings_name": [candidate.name for candidate in patched],
    }
