"""Where each player and team of a round plays, and finding them by name."""

import re
from dataclasses import dataclass, replace

from pairwright.exports.tables.seats import PostedRound
from pairwright.model.document import Board, Colour, Game, Tournament
from pairwright.model.seeding import alphabetical
from pairwright.service.console.boards import bye_title


@dataclass(frozen=True, slots=True)
class Place:
    """Where one player or team plays. Without a table, `bye` says why, in English."""

    name: str
    table: int | None = None
    board: int | None = None
    colour: Colour | None = None
    opponent: str = ""
    teams: tuple[str, str] | None = None
    """A player's own, then the opposing one."""
    handicap: int = 0
    bye: str = ""


def places_by_name(tournament: Tournament) -> list[tuple[str, Place]]:
    """Those of the last round, each under the words of its name, with a space round every word."""
    found = _places(tournament) if tournament.rounds_paired else []
    return [(f" {' '.join(words_of(place.name))} ", place) for place in found]


def distance(name: str, words: list[str]) -> tuple[int, int, int, str]:
    """Least for exactly these words in any order. Then come whole words, starts and parts."""
    whole = sum(f" {word} " in name for word in words)
    return -whole, -sum(f" {word}" in name for word in words), len(name), name


def words_of(name: str) -> list[str]:
    return re.findall(r"\w+", re.sub("['’]", "", alphabetical(name)))


def _places(tournament: Tournament) -> list[Place]:
    posted = PostedRound(tournament)
    names = {entrant.id: entrant.shown_name for entrant in posted.entrants.values()}

    def place(name: str, opponent: str, table: int, colour: Colour, game: Game | Board) -> Place:
        shown = colour if tournament.has_colours else None
        return Place(name, table, None, shown, opponent, handicap=game.handicap or 0)

    places = []
    for table, game in posted.games:
        sides = names[game.white], names[game.black]
        both = [place(*sides, table, "white", game), place(*sides[::-1], table, "black", game)]
        places += [replace(one, colour=None) for one in both] if game.boards else both
        for seat in posted.boards(game):
            first, second = (one.shown_name if one else "" for one in (seat.first, seat.second))
            for name, opponent, colour, teams in (
                (first, second, seat.colours[0], sides),
                (second, first, seat.colours[1], (sides[1], sides[0])),
            ):
                if name:
                    found = place(name, opponent or "—", table, colour, seat.board)
                    places.append(replace(found, board=seat.number, teams=teams))
    return places + [
        Place(names[bye.player], bye=bye_title(tournament, bye)) for bye in posted.byes
    ]
