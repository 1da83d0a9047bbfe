"""Lists of tie-breaks: the presets, an event's default, and reading what an organiser wrote."""

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pairwright.model.document import Tournament
from pairwright.model.document.standings_rules import MAX_TIEBREAKS, Edition
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Notice, Phrase
from pairwright.model.standings import tiebreaks as _  # noqa: F401
from pairwright.model.standings.catalogue import (
    CATALOGUE,
    Code,
    Tiebreak,
    TiebreakRefused,
    UnknownTiebreak,
    parse_code,
)

PASSED_OVER = Phrase(
    "tiebreak-passed-over",
    "The event's tie-break {tiebreak!r} is unknown or does not apply here, and was left out.",
)

_PRESETS = {
    "fide-swiss": "BH/C1 BH SB PS DE WIN BWG",
    "fide-round-robin": "DE WIN SB KS",
    "fide-team-swiss": "EMGSB/C1 MPvGP BH:MP/C1",
    "fide-team-round-robin": "MPvGP EDE EMGSB",
    "go-mcmahon": "MMS SOSM SOSOSM",
    "go-swiss": "NBW SOSW SOSOSW",
    "go-categories": "CAT NBW EXT EXR",
    "go-round-robin": "NBW DC SODOSW",
    "go-team": "TEAMP BDW BDW3U BDW2U BDW1U MNR",
    "none": "",
}


@dataclass(frozen=True)
class TiebreakList:
    score: Code
    order: list[Code]
    """What ranks the field, from the first to the last. It may hold `score`."""
    columns: dict[str, Code]
    warnings: list[Notice]


def tiebreak_presets() -> dict[str, list[str]]:
    """Named lists, which may stand wherever a code may."""
    return {name: codes.split() for name, codes in _PRESETS.items()}


def tiebreak_codes(tournament: Tournament | None = None) -> dict[str, str]:
    """Each tie-break's code and description; for an event, those that suit it."""
    known = {each.name: each.description for each in CATALOGUE.values()}
    if tournament is None:
        return known
    suits = {
        "any": True,
        "teams": bool(tournament.teams),
        "go": _counts_wins(tournament),
        "swiss": not tournament.system_info.is_round_robin or tournament.standings.edition < 2026,
        "colours": tournament.has_colours,
        "scores": tournament.game_info.has_scores,
    }
    return {name: text for name, text in known.items() if suits[CATALOGUE[name.upper()].scope]}


def tiebreak_named(key: str) -> Tiebreak:
    """The tie-break behind a column of the standings, such as `BH/C1` or `DE#2`."""
    code = parse_code(key.partition("#")[0], 2026, None)
    assert code is not None
    return code.tiebreak


def tiebreak_list(
    tournament: Tournament, asked: str | Sequence[str] | None = None, edition: Edition | None = None
) -> TiebreakList:
    """The list asked for, else the event's own, else its system's.

    A fault in a list that is asked for is refused. The event's own may come from another
    program's file, so there it only gives a warning.
    """
    edition = edition or tournament.standings.edition
    stored = tournament.standings.tiebreaks
    codes, faults = _read(tournament, _default(tournament) if stored is None else stored, edition)
    score = _leader(codes) or _read(tournament, [_usual_score(tournament)], edition)[0][0]
    if asked is not None:
        written = _words([asked] if isinstance(asked, str) else asked)
        codes, faults = _read(tournament, written, edition)
        if faults:
            raise faults[0]
    leader = _leader(codes)
    # The score has a column of its own, unless the caller named it.
    is_named = asked is not None and leader is not None and leader.text in written
    columns = _columns(code for code in codes if is_named or code is not leader)
    has_order = leader is not None or tournament.system_info.is_knockout
    warnings = [PASSED_OVER(tiebreak=fault.notice.params["tiebreak"]) for fault in faults]
    return TiebreakList(leader or score, codes if has_order else [score, *codes], columns, warnings)


def spelt_out(entries: Iterable[str]) -> list[str]:
    """One code to an entry, with each preset replaced by its codes."""
    return _words(_PRESETS.get(word.lower(), word) for word in _words(entries))


def _words(entries: Iterable[str]) -> list[str]:
    # In a query string, the plus of KS/L+1 arrives as a blank.
    entries = (re.sub(r"(?i)(?<=/L) (?=[0-9])", "+", entry) for entry in entries)
    words = [word for entry in entries for word in re.findall(r"[^\s,;]+", entry)]
    if len(words) > MAX_TIEBREAKS:
        raise LimitExceeded(field="tiebreaks", limit=MAX_TIEBREAKS, things="tie-breaks")
    return words


def _read(
    tournament: Tournament, entries: Iterable[str], edition: Edition
) -> tuple[list[Code], list[TiebreakRefused]]:
    codes, faults = [], []
    for text in spelt_out(entries):
        try:
            code = parse_code(text, edition, tournament.standings.unrated_as)
            if code is None:
                raise _unknown(tournament, text[:40])
            code.check(tournament)
            codes.append(code)
        except TiebreakRefused as fault:
            faults.append(fault)
    return codes, faults


def _unknown(tournament: Tournament, text: str) -> UnknownTiebreak:
    names = {name.upper(): name for name in (*tiebreak_codes(tournament), *_PRESETS)}
    closest = difflib.get_close_matches(text.upper().partition("/")[0], names, n=4, cutoff=0)
    return UnknownTiebreak(field="tiebreaks", tiebreak=text, closest=[names[n] for n in closest])


def _leader(codes: list[Code]) -> Code | None:
    """The score with which a list starts. Only the category may come before it."""
    first = next((code for code in codes if code.tiebreak.name != "CAT"), None)
    return first if first and first.tiebreak.score else None


def _columns(codes: Iterable[Code]) -> dict[str, Code]:
    columns: dict[str, Code] = {}
    for code in codes:
        times = 1 + sum(other.text == code.text for other in columns.values())
        columns[code.text if times == 1 else f"{code.text}#{times}"] = code
    return columns


def _counts_wins(tournament: Tournament) -> bool:
    return tournament.game_info.counts_wins or tournament.system_info.has_mcmahon_scores


def _usual_score(tournament: Tournament) -> str:
    if tournament.pairs_by_mcmahon:
        return "MMS"
    if tournament.teams:
        return "MPTS" if tournament.matches.primary == "match-points" else "GPTS"
    return "NBW" if _counts_wins(tournament) else "PTS"


def _default(tournament: Tournament) -> list[str]:
    """The event's score, then its preset's list or its system's. A knockout needs neither."""
    system, score = tournament.system_info, _usual_score(tournament)
    if system.is_knockout:
        return []
    if tournament.preset_info:
        listed = tournament.preset_info.tiebreaks
    elif tournament.teams:
        listed = "go-team" if tournament.game_info.counts_wins else system.team_tiebreaks
    else:
        listed = {"MMS": "go-mcmahon", "NBW": system.go_tiebreaks, "PTS": system.tiebreaks}[score]
    known = [(text, tiebreak_named(text)) for text in spelt_out([listed])]
    return [score] + [
        text
        for text, tiebreak in known
        if tiebreak.score != score and (tiebreak.scope != "colours" or tournament.has_colours)
    ]
