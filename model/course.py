"""How far an event has got: its length, what it waits for, and whether it is over."""

from contextlib import suppress

from pairwright.model.berger import schedule_of
from pairwright.model.brackets import Match, bracket_of
from pairwright.model.document import MAX_ROUNDS, Tournament
from pairwright.model.notices import Refusal
from pairwright.model.tables import open_tables


def planned_rounds(tournament: Tournament) -> int | None:
    """A fixed schedule has its own length, and a Swiss may be open-ended."""
    total = tournament.total_rounds
    if tournament.is_swiss or not tournament.rounds_paired:
        return total
    # A file's rounds can leave the schedule. Pairing the next one will say so.
    with suppress(Refusal):
        if tournament.system_info.is_round_robin:
            return min(schedule_of(tournament).length, total or MAX_ROUNDS)
        due = [m.round or 0 for m in bracket_of(tournament).matches if m.game or m.is_open]
        return min(max(tournament.rounds_paired, *due), total or MAX_ROUNDS)
    return total


def has_round_to_pair(tournament: Tournament) -> bool:
    """Whether a further round is certain. A second grand final is not until the first is over."""
    paired = tournament.rounds_paired
    if paired >= (planned_rounds(tournament) or MAX_ROUNDS):
        return False
    later = [match for match in _matches(tournament) if (match.round or 0) > paired]
    return not later or any(m.fixture.side != "reset" or m.state == "ready" for m in later)


def unfinished_rounds(tournament: Tournament) -> dict[int, list[int]]:
    """The tables that lack a result, by round."""
    rounds = range(1, tournament.rounds_paired + 1)
    return {round: tables for round in rounds if (tables := open_tables(tournament, round))}


def level_matches(tournament: Tournament) -> list[Match]:
    """In a knockout, the drawn games for which nobody has said who goes on."""
    return [match for match in _matches(tournament) if match.state == "drawn"]


def is_finished(tournament: Tournament) -> bool:
    """Whether every round is paired and decided. An open-ended Swiss never is."""
    waits = unfinished_rounds(tournament) or level_matches(tournament)
    return not (waits or has_round_to_pair(tournament))


def _matches(tournament: Tournament) -> list[Match]:
    if tournament.system_info.is_knockout and tournament.rounds_paired:
        with suppress(Refusal):
            return bracket_of(tournament).matches
    return []
