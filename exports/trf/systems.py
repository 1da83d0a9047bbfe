"""The type of event: record 192, else the free text of 092, else what was played."""

import re
from collections import Counter
from math import comb

from pairwright.exports.trf.records import Fields, Record, Report
from pairwright.model.document import SystemName, Tournament
from pairwright.model.notices import Phrase

# Record 092 as Pairwright writes it. No code of record 192 tells all of these apart.
DESCRIPTIONS: dict[SystemName, str] = {
    "dutch": "Swiss-System (Dutch)",
    "team-swiss": "Swiss-System (FIDE teams)",
    "weighted": "Swiss-System (weighted)",
    "mcmahon": "Swiss-System (McMahon)",
    "round-robin": "Round-Robin (Berger tables)",
    "knockout": "Knockout (single elimination)",
    "double-elimination": "Knockout (double elimination)",
}
_DUTCH = re.compile(r"FIDE_DUTCH(_2025|_2026)?")
_TEAM_SWISS = re.compile(r"FIDE_TEAM(_TYPE[AB])?(_MP|_GP)?(_GP|_MP)?")
_ROUND_ROBIN = re.compile(r"(BERGER|FIDE|CUSTOM)_(?:TEAM_)?(DOUBLE)?ROUNDROBIN(?:_G([1-8]))?")
_ALL_PLAY_ALL = re.compile(r"round[- ]?robin|all[- ]play[- ]all|berger", re.IGNORECASE)
_OTHER_SYSTEM = re.compile(r"dubov|burstein|\blim\b|scheveningen|schiller", re.IGNORECASE)
_SWISS = re.compile(r"swiss|dutch|suiz|suisse|schweiz", re.IGNORECASE)

SYSTEM_UNSUPPORTED = Phrase(
    "trf-system-unsupported",
    "Line {line} names the system {named}, which Pairwright does not pair. The results and "
    "standings hold, but any round paired or checked here follows {system} instead.",
)
ROUND_ROBIN_ASSUMED = Phrase(
    "trf-round-robin-assumed",
    "The file names no system and everyone has met everyone, so it was read as a round robin.",
)


def read_system(report: Report, rounds: list[list[Fields]], entrants: int, teams: bool) -> Fields:
    """The document's `system`, and the parts of its settings that the type of event implies."""
    coded, described = report.only("192"), report.first("092")
    text = described.value if described else ""
    if not coded and text.upper().startswith("FIDE_"):
        coded = described  # bbpPairings' generator puts the code in 092.
    swiss: SystemName = "team-swiss" if teams else "dutch"
    own = own_system(report)
    if coded:
        return _from_code(coded, own, swiss, report)
    cycles = _cycles_played(rounds, entrants)
    if own == "round-robin" or _ALL_PLAY_ALL.search(text):
        cycles = cycles or (2 if "double" in text.lower() else 1)
        return {"system": "round-robin", "schedule": {"cycles": cycles}}
    if own:
        return {"system": own}
    if described and _OTHER_SYSTEM.search(text):
        report.warn(SYSTEM_UNSUPPORTED(line=described.line, named=text[:60], system=swiss))
    elif cycles and not _SWISS.search(text) and not report.first("XXR", "XXC", "142", "152"):
        report.warn(ROUND_ROBIN_ASSUMED())
        return {"system": "round-robin", "schedule": {"cycles": cycles}}
    return {"system": swiss}


def own_system(report: Report) -> SystemName | None:
    """The system of a file that Pairwright wrote."""
    record = report.first("092")
    words = record.value.partition(": ")[2] if record else ""
    return next((name for name in DESCRIPTIONS if DESCRIPTIONS[name] == words), None)


def _from_code(record: Record, own: SystemName | None, swiss: SystemName, report: Report) -> Fields:
    code, baku, _ = record.value.upper().partition("_BAKU")
    fields: Fields = {"system": swiss, "pairing": {"baku": bool(baku)}}
    if found := _ROUND_ROBIN.fullmatch(code):
        schedule = {"cycles": int(found[3] or (2 if found[2] else 1))}
        if schedule["cycles"] == 2 and found[1] == "BERGER":
            schedule["swap_last_rounds"] = False
        return {"system": "round-robin", "schedule": schedule}
    if swiss == "team-swiss" and (found := _TEAM_SWISS.fullmatch(code)):
        return fields | {"matches": _team_rules(*found.groups())}
    if code.endswith(("_MP", "_GP")):
        fields["matches"] = {"primary": "game-points" if code.endswith("_GP") else "match-points"}
    if code.startswith("CUSTOM_") and (own or "KNOCKOUT" in code):
        fields["system"] = own or "knockout"
    elif not (swiss == "dutch" and _DUTCH.fullmatch(code)):
        report.warn(SYSTEM_UNSUPPORTED(line=record.line, named=record.value[:60], system=swiss))
    return fields


def _team_rules(model: str | None, primary: str | None, secondary: str | None) -> Fields:
    """A bare FIDE_TEAM has type A colours, and match points before game points."""
    if not model and not primary:
        return {}
    return {
        "colour_model": f"type-{model[-1].lower()}" if model else "none",
        "primary": "game-points" if primary == "_GP" else "match-points",
        "secondary_for_colours": bool(secondary or not primary),
    }


def _cycles_played(rounds: list[list[Fields]], entrants: int) -> int:
    """How often everyone has met everyone, or 0 if they have not all met equally often."""
    pairs = comb(entrants, 2)
    if entrants < 3 or sum(map(len, rounds)) < pairs:
        return 0
    met = Counter(frozenset((game["white"], game["black"])) for games in rounds for game in games)
    counts = set(met.values())
    return min(counts) if len(met) == pairs and len(counts) == 1 and min(counts) <= 8 else 0


def system_code(tournament: Tournament) -> str | None:
    """The value of record 192.

    bbpPairings refuses a file with the code of another system than its own, so an individual
    event goes without one where record 092 says as much.
    """
    team = "TEAM_" if tournament.teams else ""
    rules, schedule = tournament.matches, tournament.schedule
    first, second = ("MP", "GP") if rules.primary == "match-points" else ("GP", "MP")
    baku = "_BAKU" if tournament.pairing.baku else ""
    if not team and tournament.system == "dutch":
        return f"FIDE_DUTCH{baku}"
    if not team and (tournament.system != "round-robin" or schedule.cycles == 1):
        return None
    if tournament.system == "round-robin":
        if schedule.cycles == 1 or (schedule.cycles == 2 and schedule.swap_last_rounds):
            return f"FIDE_{team}{'DOUBLE' * (schedule.cycles - 1)}ROUNDROBIN"
        return f"BERGER_{team}ROUNDROBIN_G{schedule.cycles}"
    if tournament.system in ("knockout", "double-elimination"):
        return "CUSTOM_TEAM_KNOCKOUT"
    if tournament.system == "team-swiss":
        model = {"type-a": "_TYPEA", "type-b": "_TYPEB", "none": ""}[rules.colour_model]
        return f"FIDE_TEAM{model}_{first}{f'_{second}' * rules.secondary_for_colours}{baku}"
    return f"CUSTOM_TEAM_SWISS_{first}"
