"""Team events. OpenGotha stores line-ups and games; the matches have to be inferred."""

from collections.abc import Callable
from typing import Any
from xml.etree import ElementTree

from pairwright.exports.opengotha.markup import Element
from pairwright.exports.opengotha.settings import read_criteria
from pairwright.exports.opengotha.vocabulary import MOST_ROUNDS
from pairwright.model.document import Board, Game, Round, Tournament
from pairwright.model.document.base import MAX_BOARDS, MAX_PLAYERS
from pairwright.model.errors import LimitExceeded
from pairwright.model.matches import MatchScorer, line_ups
from pairwright.model.notices import Notice, Phrase
from pairwright.model.outcomes import Outcome
from pairwright.model.validation import refusing_invalid

NOT_A_TEAM_EVENT = Phrase(
    "teams-left-out",
    "The file has teams, but {player} does not play for one of them in a match in round {round}. "
    "It is read as an individual event.",
)

SCORED_OTHERWISE = Phrase(
    "opengotha-match-scored-otherwise",
    "{first} against {second} in round {round} is decided by board points alone. OpenGotha also "
    "asks for half of all boards, and gave fewer match points.",
)

# Who sits on each board, by round and team id.
_Seats = dict[tuple[int, str], list[str | None]]


class _NoMatch(Exception):
    """A round and a player whose game or seat in it fits no team match."""


def as_team_event(
    event: Tournament, root: Element, id_of: Callable[[Element, str], str]
) -> tuple[Tournament, list[Notice]]:
    """The event as one between teams, if it has teams and all its games are boards of matches.

    A team's id is its number.
    """
    elements = sorted(root.all("Teams", "Team"), key=lambda t: t.value("teamNumber", int, "0"))
    teams = {str(number): element for number, element in enumerate(elements, 1)}
    if not teams:
        return event, []
    if len(teams) > MAX_PLAYERS:
        raise LimitExceeded(limit=MAX_PLAYERS, things="teams")
    sets = root.first("TeamTournamentParameterSet")
    size = sets.first("TeamGeneralParameterSet").value("teamSize", _team_size, "4")
    seats = _seats(teams, size, event.total_rounds or 1, id_of)
    try:
        rosters = _rosters(seats)
        paired = event.rounds[: event.rounds_paired]
        rounds = [_matches(number, round, seats) for number, round in enumerate(paired, 1)]
    except _NoMatch as misfit:
        round, id = misfit.args
        name = next(player.shown_name for player in event.players if player.id == id)
        return event, [NOT_A_TEAM_EVENT(player=name, ids=[id], round=round)]
    criteria = read_criteria(sets.first("TeamPlacementParameterSet"))
    by_id = {player.id: player for player in event.players}

    def absent_then(round: int, players: list[str | None]) -> bool:
        """The roster alone would pass over them, which is right only for rounds to come."""
        return round <= len(rounds) and any(by_id[id].is_away(round) for id in players if id)

    with refusing_invalid():
        teams_event = event.replace(
            teams=[
                {"id": id, "name": team.text("teamName"), "players": rosters[id]}
                for id, team in teams.items()
            ],
            rounds=rounds,
            booked_byes=[],
            line_ups=[
                {"team": team, "round": round, "players": players}
                for (round, team), players in seats.items()
                if players != rosters[team][:size] or absent_then(round, players)
            ],
            seeding="entry",
            matches={"boards": size},
            go=event.go.replace(mcmahon=event.go.mcmahon.replace(pair_by="wins")),
            standings=event.standings.replace(
                tiebreaks=criteria or None, player_tiebreaks=event.standings.tiebreaks
            ),
        )
    return teams_event, _scored_otherwise(teams_event)


def _scored_otherwise(event: Tournament) -> list[Notice]:
    """With boards that nobody won, a side can lead without the half that OpenGotha asks for."""
    scorer, names = MatchScorer(event), event.names
    half = scorer.game_values[Outcome.DRAW]
    notices = []
    for number, round in enumerate(event.rounds, 1):
        for match in round.games:
            score, ids = scorer.score(match), [match.white, match.black]
            low, high = sorted(score.game_points)
            if score.result not in (None, "--") and low < half and high <= half:
                first, second = (names[id] for id in ids)
                notices.append(SCORED_OTHERWISE(first=first, second=second, round=number, ids=ids))
    return notices


def _team_size(text: str) -> int:
    if not 1 <= int(text) <= MAX_BOARDS:
        raise ValueError(text)
    return int(text)


def _seats(
    teams: dict[str, Element], size: int, total: int, id_of: Callable[[Element, str], str]
) -> _Seats:
    """A board without a round number holds for every round."""
    rounds = range(1, total + 1)
    seats: _Seats = {(round, team): [None] * size for round in rounds for team in teams}
    for team, element in teams.items():
        for board in element.all("Board"):
            stated, place = board.value("roundNumber", int, "0"), board.value("boardNumber", int)
            if board.text("player") and 1 <= place <= size and 0 <= stated <= total:
                for round in [stated] if stated else rounds:
                    seats[round, team][place - 1] = id_of(board, "player")
    return seats


def _rosters(seats: _Seats) -> dict[str, list[str]]:
    """The first line-up, then the substitutes as they come in."""
    rosters: dict[str, list[str]] = {team: [] for _, team in seats}
    team_of: dict[str, str] = {}
    for (round, team), players in seats.items():
        for player in filter(None, players):
            if player not in team_of:
                rosters[team].append(player)
            if team_of.setdefault(player, team) != team:
                raise _NoMatch(round, player)
    return rosters


def _matches(number: int, round: Round, seats: _Seats) -> dict[str, Any]:
    lines = {team: players for (r, team), players in seats.items() if r == number}
    seat = {id: (team, n) for team, players in lines.items() for n, id in enumerate(players)}
    found: dict[frozenset[str], dict[int, Game]] = {}
    match_of: dict[str, frozenset[str]] = {}
    for game in round.games:
        if game.white not in seat or game.black not in seat:
            raise _NoMatch(number, game.black if game.white in seat else game.white)
        (team, board), (other, other_board) = seat[game.white], seat[game.black]
        sides = frozenset((team, other))
        elsewhere = any(match_of.setdefault(side, sides) != sides for side in sides)
        if team == other or board != other_board or elsewhere:
            raise _NoMatch(number, game.white)
        found.setdefault(sides, {})[board] = game
    matches = []
    for table, games in enumerate(found.values(), 1):
        top = games[min(games)]
        white, black = seat[top.white][0], seat[top.black][0]
        boards = [_board(games.get(n)) for n in range(max(games) + 1)]
        matches.append({"table": table, "white": white, "black": black, "boards": boards})
    # A team rests where one of its players has the bye, and OpenGotha gives it nothing for that.
    resting = {seat[bye.player][0] for bye in round.byes if bye.player in seat} - match_of.keys()
    return {"games": matches, "byes": [{"player": id, "kind": "zero"} for id in sorted(resting)]}


def _board(game: Game | None) -> Board:
    if game is None:
        return Board(result="--")
    return Board(**{name: getattr(game, name) for name in Board.model_fields})


def write_teams(root: ElementTree.Element, tournament: Tournament, keys: dict[str, str]) -> None:
    """Each team with its line-up of every round: as it played, or else as it is named."""
    rounds = range(1, (tournament.total_rounds or MOST_ROUNDS) + 1)
    seats = {round: line_ups(tournament, round) | _as_played(tournament, round) for round in rounds}
    teams = ElementTree.SubElement(root, "Teams")
    for number, team in enumerate(tournament.teams, 1):
        element = ElementTree.SubElement(
            teams, "Team", teamName=team.shown_name, teamNumber=str(number)
        )
        element.extend(
            ElementTree.Element("Board", roundNumber=str(r), boardNumber=str(n), player=keys[id])
            for r in rounds
            for n, id in enumerate(seats[r].get(team.id, []), 1)
            if id
        )


def _as_played(tournament: Tournament, round: int) -> dict[str, list[str | None]]:
    rosters = {team.id: set(team.players) for team in tournament.teams}
    matches = tournament.rounds[round - 1].games if round <= len(tournament.rounds) else []
    return {
        team: [min(rosters[team] & {b.white, b.black}, default=None) for b in match.boards]
        for match in matches
        for team in (match.white, match.black)
    }
