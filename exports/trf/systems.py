"""The type of event: record 192, else the free text of 092, else what was played."""

import re
from collections import Counter
from math import comb

from pairwright.exports.trf.dates import is_before
from pairwright.exports.trf.records import Fields, Record, Report
from pairwright.model.document import Tournament
from pairwright.model.notices import Phrase
from pairwright.model.systems import SYSTEMS, SystemInfo

_BY_CODE = {code: system for system in SYSTEMS.values() for code in system.trf_codes}
_TEAM_SWISS = re.compile(r"FIDE_TEAM(_TYPE[AB])?(_MP|_GP)?(_GP|_MP)?")
_ROUND_ROBIN = re.compile(r"(BERGER|FIDE|CUSTOM)_(?:TEAM_)?(DOUBLE)?ROUNDROBIN(?:_G([1-8]))?")
_ALL_PLAY_ALL = re.compile(r"round[- ]?robin|all[- ]play[- ]all|berger", re.IGNORECASE)
_OTHER_SYSTEM = re.compile(r"dubov|burstein|\blim\b|scheveningen|schiller", re.IGNORECASE)
_SWISS = re.compile(r"swiss|dutch|suiz|suisse|schweiz", re.IGNORECASE)

SYSTEM_UNSUPPORTED = Phrase(
    "trf-system-unsupported",
    "Line {line} names the system {named}, which Pairwright does not pair. The results and "
    "standings hold, but any round paired or checked here follows “{system_words}” instead.",
)
ROUND_ROBIN_ASSUMED = Phrase(
    "trf-round-robin-assumed",
    "The file names no system and everyone has met everyone, so it was read as a round robin.",
)
EDITION_NAMED = Phrase(
    "trf-edition-named",
    "Line {line} names an earlier edition of the rules, so the event was read as following it: "
    "{edition_words}.",
)
EDITION_BY_DATE = Phrase(
    "trf-edition-by-date",
    "The event is dated {date}, so it was read as following the rules of that time: "
    "{edition_words}.",
)
EDITION_TOO_OLD = Phrase(
    "trf-edition-too-old",
    "The event is dated {date}, before any edition of its rules that Pairwright has. It was read "
    "as following the nearest, so rounds that were right at the time may differ: {edition_words}.",
)


def read_system(
    report: Report, details: Fields, rounds: list[list[Fields]], entrants: int, teams: bool
) -> Fields:
    """The document's `system`, and the parts of its settings that the type of event implies."""
    coded, described = report.only("192"), report.first("092")
    text = described.value if described else ""
    if not coded and text.upper().startswith("FIDE_"):
        coded = described  # bbpPairings' generator puts the code in 092.
    swiss, own = SYSTEMS["team-swiss" if teams else "dutch"], own_system(report)
    if coded:
        return _from_code(coded, own, swiss, details, report)
    cycles = _cycles_played(rounds, entrants)
    if (own and own.is_round_robin) or _ALL_PLAY_ALL.search(text):
        cycles = cycles or (2 if "double" in text.lower() else 1)
        return {"system": "round-robin", "schedule": {"cycles": cycles}}
    if system := own or (None if teams else _named_in(text)):
        return {"system": _edition(system, described, details, report).name}
    if described and _OTHER_SYSTEM.search(text):
        _warn_unsupported(described, swiss, report)
        return {"system": swiss.name}
    if cycles and not _SWISS.search(text) and not report.first("XXR", "XXC", "142", "152"):
        report.warn(ROUND_ROBIN_ASSUMED())
        return {"system": "round-robin", "schedule": {"cycles": cycles}}
    return {"system": _edition(swiss, None, details, report).name}


def own_system(report: Report) -> SystemInfo | None:
    """The system of a file that Pairwright wrote."""
    record = report.first("092")
    words = record.value.partition(": ")[2] if record else ""
    return next((system for system in SYSTEMS.values() if system.trf_description == words), None)


def _named_in(text: str) -> SystemInfo | None:
    """The fullest name wins, so that "Dutch (2017)" is that edition."""
    words = re.sub(r"[\W_]+", "-", text.lower())
    named = [system for system in _BY_CODE.values() if system.name in words]
    return max(named, key=lambda system: len(system.name), default=None)


def _edition(
    system: SystemInfo, naming: Record | None, details: Fields, report: Report
) -> SystemInfo:
    """An earlier edition that the file names, else the one in force when the event began."""
    if naming and any(later.replaces == system.name for later in SYSTEMS.values()):
        report.warn(EDITION_NAMED(line=naming.line, **_about(system)))
    elif date := _date_before(system.in_force_from, details):
        system = SYSTEMS[system.replaces or system.name]
        phrase = EDITION_TOO_OLD if _date_before(system.in_force_from, details) else EDITION_BY_DATE
        report.warn(phrase(date=date, **_about(system)))
    return system


def _about(system: SystemInfo) -> dict[str, str]:
    return {"system": system.name, "edition_words": system.edition}


def tiebreak_edition(details: Fields) -> int:
    """No record names FIDE's tie-break rules, so they are those in force when the event began."""
    return 2024 if _date_before("2026-03-01", details) else 2026


def _date_before(day: str, details: Fields) -> str | None:
    """The event's date, if that is earlier than the first day of an edition."""
    dates = [details["start_date"], *details.get("round_dates", ())[:1], details["end_date"]]
    if day:
        for date in dates:
            if (is_early := is_before(date, day)) is not None:
                return str(date) if is_early else None
    return None


def _warn_unsupported(record: Record, instead: SystemInfo, report: Report) -> None:
    report.warn(
        SYSTEM_UNSUPPORTED(
            line=record.line,
            named=record.value[:60],
            system=instead.name,
            system_words=instead.title,
        )
    )


def _from_code(
    record: Record, own: SystemInfo | None, swiss: SystemInfo, details: Fields, report: Report
) -> Fields:
    code, baku, _ = record.value.upper().partition("_BAKU")
    fields: Fields = {"system": swiss.name, "pairing": {"baku": bool(baku)}}
    if found := _ROUND_ROBIN.fullmatch(code):
        schedule = {"cycles": int(found[3] or (2 if found[2] else 1))}
        if schedule["cycles"] == 2 and found[1] == "BERGER":
            schedule["swap_last_rounds"] = False
        return {"system": "round-robin", "schedule": schedule}
    if swiss.needs_teams and (found := _TEAM_SWISS.fullmatch(code)):
        return fields | {"matches": _team_rules(*found.groups())}
    if code.endswith(("_MP", "_GP")):
        fields["matches"] = {"primary": "game-points" if code.endswith("_GP") else "match-points"}
    if code.startswith("CUSTOM_") and (own or "KNOCKOUT" in code):
        fields["system"] = own.name if own else "knockout"
    elif (system := _BY_CODE.get(code)) and not swiss.needs_teams:
        # A system's further codes name its edition, whatever the date.
        if code == system.trf_codes[0]:
            system = _edition(system, record, details, report)
        fields["system"] = system.name
    else:
        _warn_unsupported(record, swiss, report)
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


def is_misdated(tournament: Tournament) -> bool:
    """Whether a reader would take its dates to mean an earlier edition than it follows."""
    system = tournament.system_info
    return bool(system.replaces and _date_before(system.in_force_from, dict(tournament.details)))


def system_code(tournament: Tournament) -> str | None:
    """The value of record 192.

    bbpPairings refuses a file with a code that it does not know, so an individual event that is
    not one of FIDE's Swiss systems goes without one where record 092 says as much.
    """
    team, system = "TEAM_" if tournament.teams else "", tournament.system_info
    rules, schedule = tournament.matches, tournament.schedule
    first, second = ("MP", "GP") if rules.primary == "match-points" else ("GP", "MP")
    baku = "_BAKU" if tournament.pairing.baku else ""
    if not team and system.trf_codes:
        return system.trf_codes[is_misdated(tournament)] + baku
    if not team and (not system.is_round_robin or schedule.cycles == 1):
        return None
    if system.is_round_robin:
        if schedule.cycles == 1 or (schedule.cycles == 2 and schedule.swap_last_rounds):
            return f"FIDE_{team}{'DOUBLE' * (schedule.cycles - 1)}ROUNDROBIN"
        return f"BERGER_{team}ROUNDROBIN_G{schedule.cycles}"
    if system.is_knockout:
        return "CUSTOM_TEAM_KNOCKOUT"
    if system.needs_teams:
        model = {"type-a": "_TYPEA", "type-b": "_TYPEB", "none": ""}[rules.colour_model]
        return f"FIDE_TEAM{model}_{first}{f'_{second}' * rules.secondary_for_colours}{baku}"
    return f"CUSTOM_TEAM_SWISS_{first}"
