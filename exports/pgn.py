"""A round as PGN: one game without moves for each board, for live boards and broadcasts."""

import re
from collections.abc import Iterator

from pairwright.exports.files import Written, scores_left_out
from pairwright.exports.tables.seats import PostedRound
from pairwright.model.document import Board, Game, Player, Tournament
from pairwright.model.notices import Phrase, Refusal
from pairwright.model.time_control import periods_of

RESULTS_LEFT_OPEN = Phrase(
    "pgn-results-left-open",
    "PGN has no result for a forfeit or a ruling, so these boards are shown as unfinished: "
    "{boards}.",
)

_RESULTS = ("1-0", "0-1", "1/2-1/2")
_NO_DATE = "????.??.??"


class PgnNeedsChess(Refusal):
    code = "pgn-needs-chess"
    message = "PGN is for games of chess. Export the pairings as a spreadsheet instead."


def write(tournament: Tournament, round: int | None = None) -> Written:
    """By default the last round paired. Byes are left out; a forfeited board keeps its place."""
    if not tournament.game_info.follows_fide:
        raise PgnNeedsChess(field="to")
    posted = PostedRound(tournament, round)
    players = {player.id: player for player in tournament.players}
    teams = {id: team.shown_name for team in tournament.teams for id in team.players}
    games, left_open = [], []
    for board, game in _boards(posted):
        result = game.result if game.result in _RESULTS else "*"
        if game.result not in (None, result):
            left_open.append(board)
        white, black = (players.get(id or "") for id in (game.white, game.black))
        roster = {
            "Event": tournament.name or "?",
            "Site": " ".join(filter(None, (tournament.details.city, tournament.details.country)))
            or "?",
            "Date": _date(_day_of(tournament, posted.number)) or _NO_DATE,
            "Round": f"{posted.number}.{board}",
            "White": white.shown_name if white else "?",
            "Black": black.shown_name if black else "?",
            "Result": result,
        }
        more = {
            "Board": str(board),
            "EventDate": _date(tournament.details.start_date),
            "TimeControl": _time_control(tournament.details.time_control),
            **_about("White", white, teams),
            **_about("Black", black, teams),
        }
        # The standard fixes the order of the first seven tags, and sorts the others.
        tags = [*roster.items(), *sorted(tag for tag in more.items() if tag[1])]
        games.append("".join(_tag(*tag) for tag in tags) + f"\n{result}\n\n")
    warnings = [RESULTS_LEFT_OPEN(boards=left_open)] if left_open else []
    data = "".join(games).encode()
    return Written(data, "application/x-chess-pgn", ".pgn", warnings + scores_left_out(tournament))


def _boards(posted: PostedRound) -> Iterator[tuple[int, Game | Board]]:
    """Each game under its table. The boards of team matches are counted through."""
    if posted.tournament.teams:
        return enumerate((board for _, match in posted.games for board in match.boards), 1)
    return iter(posted.games)


def _about(side: str, player: Player | None, teams: dict[str, str]) -> dict[str, str]:
    if player is None:
        return {}
    return {
        f"{side}Elo": str(round(player.rating)) if player.rating else "",
        f"{side}FideId": player.federation_id if player.federation_id.isdecimal() else "",
        f"{side}Team": teams.get(player.id, ""),
        f"{side}Title": player.title,
    }


def _day_of(tournament: Tournament, round: int) -> str:
    details = tournament.details
    own = details.round_dates[round - 1] if round <= len(details.round_dates) else ""
    is_first_day = round == 1 or details.start_date == details.end_date
    return own or (details.start_date if is_first_day else "")


def _date(day: str) -> str:
    found = re.match(r"([0-9]{4})[-/.]([0-9]{2})[-/.]([0-9]{2})", day)
    return ".".join(found.groups()) if found else ""


def _time_control(text: str) -> str:
    """In seconds, as in `40/5400+30:1800+30`."""
    return ":".join(
        (f"{period.moves}/" if period.moves else "")
        + f"{period.seconds}+{period.increment}".removesuffix("+0")
        for period in periods_of(text)
    )


def _tag(name: str, value: str) -> str:
    escaped = " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]\n'
