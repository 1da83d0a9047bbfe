"""One round from another program, or made by hand, in the ids of the event that it is for."""

from pairwright.exports import json_document, pairing_list, pairs
from pairwright.exports.formats import UnknownFormat, read, reader_of
from pairwright.exports.spreadsheets import entries
from pairwright.model.document import Round, Tournament
from pairwright.model.notices import Refusal
from pairwright.model.validation import refusing_invalid


class RoundNotInFile(Refusal):
    code = "round-not-in-file"
    message = "The other file has no round {round}: it has {paired}. Name one of them as the round."


class StrangerInRound(Refusal):
    code = "stranger-in-round"
    message = (
        "The other file pairs {player}, who is not in this event. Check that both files are of "
        "the same event, and spell the name alike."
    )


class OneRoundOnly(Refusal):
    code = "one-round-only"
    message = "This file lists one round. To compare every round, give a file of the whole event."


def read_round(data: bytes, tournament: Tournament, round: int) -> Round:
    """From `pairs`, JSON with `games` and `byes`, a list of games, or any event's file."""
    given = _one_round(data, tournament)
    if given is None:
        return _round_of(read(data).tournament, tournament, round)
    # A list may show a bye that was asked for just as it shows the pairing bye.
    played = tournament.rounds[round - 1].byes if round <= tournament.rounds_paired else []
    excused = {b.player for b in (*tournament.bookings(round), *played) if b.kind != "pairing"}
    byes = [bye for bye in given.byes if bye.kind != "pairing" or bye.player not in excused]
    return given.model_copy(update={"byes": byes})


def read_rounds(data: bytes, tournament: Tournament) -> list[Round]:
    """From another file of the same event, a round for each that this one has paired."""
    if _one_round(data, tournament):
        raise OneRoundOnly(field="pairing")
    other = read(data).tournament
    return [_round_of(other, tournament, n + 1) for n in range(tournament.rounds_paired)]


def _one_round(data: bytes, tournament: Tournament) -> Round | None:
    if pairs.recognises(data):
        return pairs.read_pairs(data, tournament)
    if json_document.recognises(data):
        given = json_document.load(data)
        if isinstance(given, dict) and "players" not in given:
            with refusing_invalid():
                return Round.model_validate(
                    {"games": given.get("games"), "byes": given.get("byes", [])}
                )
    elif pairing_list.has_header(data) or not _can_hold_rounds(data):
        return pairing_list.read_list(data, tournament)
    return None


def _can_hold_rounds(data: bytes) -> bool:
    """Any workbook, or text with a column of names, passes for an entry list, which has none."""
    try:
        return reader_of(data) is not entries
    except UnknownFormat:
        return False


def _round_of(other: Tournament, tournament: Tournament, round: int) -> Round:
    if round > other.rounds_paired:
        raise RoundNotInFile(field="pairing", round=round, paired=other.rounds_paired)
    played, id = other.rounds[round - 1], _same_entrants(other, tournament)
    byes = [bye for bye in played.byes if bye.kind == "pairing"]
    seated = {side for game in played.games for side in (game.white, game.black)}
    seated |= {bye.player for bye in byes}
    for entrant in other.entrants:
        if entrant.id in seated and entrant.id not in id:
            raise StrangerInRound(field="pairing", player=entrant.shown_name)
    return Round(
        games=[
            game.model_copy(update={"white": id[game.white], "black": id[game.black]})
            for game in played.games
        ],
        byes=[bye.replace(player=id[bye.player]) for bye in byes],
    )


def _same_entrants(other: Tournament, tournament: Tournament) -> dict[str, str]:
    """By name where that is unique in both files. Of the rest, by id, else by starting number."""
    ours, theirs = pairing_list.ids_by_name(tournament), pairing_list.ids_by_name(other)
    same = {id: ours[name] for name, id in theirs.items() if name in ours}
    numbers = pairs.starting_numbers(tournament)
    for key in (str, lambda id: str(numbers[id])):
        taken = set(same.values())
        free = {key(id): id for id in numbers if id not in taken}
        same = {e.id: free[e.id] for e in other.entrants if e.id in free} | same
    return same
