"""One round from another program, or made by hand, in the ids of the event that it is for."""

from collections import Counter

from pairwright.exports import json_document, pairs
from pairwright.exports.formats import read
from pairwright.model.document import Round, Tournament
from pairwright.model.notices import Refusal
from pairwright.model.validation import refusing_invalid


class RoundNotInFile(Refusal):
    code = "round-not-in-file"
    message = "The other file has no round {round}: it has {paired}. Name one of them as the round."


def read_round(data: bytes, tournament: Tournament, round: int) -> Round:
    """From the `pairs` format, JSON with `games` and `byes`, or that round of any event file."""
    if pairs.recognises(data):
        return pairs.read_pairs(data, tournament)
    if json_document.recognises(data):
        given = json_document.load(data)
        if isinstance(given, dict) and "players" not in given:
            with refusing_invalid():
                return Round.model_validate(
                    {"games": given.get("games"), "byes": given.get("byes", [])}
                )
    other = read(data).tournament
    if round > other.rounds_paired:
        raise RoundNotInFile(field="pairing", round=round, paired=other.rounds_paired)
    played, id = other.rounds[round - 1], _same_entrants(other, tournament)
    return Round(
        games=[
            game.model_copy(update={"white": id[game.white], "black": id[game.black]})
            for game in played.games
        ],
        byes=[bye.replace(player=id[bye.player]) for bye in played.byes if bye.kind == "pairing"],
    )


def _same_entrants(other: Tournament, tournament: Tournament) -> dict[str, str]:
    """By name where that is unique in both files, else by id, else by starting number."""
    by_id = {str(number): id for id, number in pairs.starting_numbers(tournament).items()}
    by_id |= {entrant.id: entrant.id for entrant in tournament.entrants}
    ours, theirs = _by_name(tournament), _by_name(other)
    same = {entrant.id: by_id.get(entrant.id, entrant.id) for entrant in other.entrants}
    return same | {theirs[name]: ours[name] for name in theirs.keys() & ours.keys()}


def _by_name(tournament: Tournament) -> dict[str, str]:
    count = Counter(entrant.shown_name for entrant in tournament.entrants)
    return {e.shown_name: e.id for e in tournament.entrants if count[e.shown_name] == 1}
