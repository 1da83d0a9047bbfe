"""The tables that pages show, by the name of their view. These run in the runner's processes."""

from dataclasses import dataclass, field

from pairwright.exports import tables
from pairwright.exports.languages import N_
from pairwright.exports.tables import Table
from pairwright.model.document import Tournament
from pairwright.model.errors import UnknownPlayer
from pairwright.model.notices import Notice
from pairwright.model.rating_changes import rating_changes
from pairwright.model.standings import board_table, club_table, standings
from pairwright.model.standings.tables import Row


@dataclass(frozen=True)
class Report:
    tables: list[Table]
    warnings: list[Notice] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    """Whose each row is, where it has a working to show."""


def views_of(tournament: Tournament) -> dict[str, str]:
    """The views of the standings that this section has something to put in."""
    entrants, is_of_teams = tournament.entrants, bool(tournament.teams)
    is_wall_list = tournament.game_info.has_ranks and not is_of_teams
    is_rated = any(player.rating is not None for player in tournament.players)
    found = {
        "standings": N_("Standings"),
        "crosstable": N_("Wall list") if is_wall_list else N_("Crosstable"),
        "categories": any(e.label("category") for e in entrants) and N_("Categories"),
        "clubs": not is_of_teams and any(e.club for e in entrants) and N_("Clubs"),
        "boards": is_of_teams and N_("Boards"),
        "players": is_of_teams and N_("Players"),
        "ratings": (tournament.game_info.has_ranks or is_rated) and N_("Rating changes"),
    }
    return {name: title for name, title in found.items() if title}


def report(tournament: Tournament, view: str, round: int | None, language: str) -> Report:
    match view:
        case "ratings":
            changes = rating_changes(tournament, round=round)
            return Report([tables.ratings_table(changes, language=language)], changes.warnings)
        case "clubs":
            clubs = club_table(tournament, round=round)
            return Report([tables.clubs_table(clubs, language=language)], clubs.warnings)
        case "boards":
            boards = board_table(tournament, round=round)
            return Report([tables.boards_table(boards, language=language)], boards.warnings)
    ranked = standings(
        tournament,
        round=round,
        results=view == "crosstable",
        by="category" if view == "categories" else None,
        players=view == "players",
    )
    if view == "categories":
        return Report(tables.category_tables(ranked, language=language), ranked.warnings)
    if view == "crosstable":
        return Report([tables.crosstable(tournament, ranked, language=language)], ranked.warnings)
    ids = [] if view == "players" else [row.id for row in ranked.rows]
    return Report([tables.standings_table(ranked, language=language)], ranked.warnings, ids)


def working(tournament: Tournament, id: str, round: int | None) -> Row:
    """One entrant's row of the standings, with their games and what each brought."""
    for row in standings(tournament, round=round, working=True, results=True).rows:
        if row.id == id:
            return row
    raise UnknownPlayer(id=id)
