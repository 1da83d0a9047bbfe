"""The working behind standings and ratings, round by round."""

from pairwright.exports.languages import ENGLISH, translator
from pairwright.exports.tables.standings import percentage
from pairwright.exports.tables.table import Cell, Column, Table, Worded, plain_number
from pairwright.model.rating_changes.tables import RatingChanges
from pairwright.model.standings.lists import tiebreak_named
from pairwright.model.standings.tables import Contribution, Standings


def working_table(standings: Standings, *, language: str = ENGLISH) -> Table:
    """A row for each entrant and tie-break, with what each round brought to it."""
    _ = translator(language)
    rounds = range(1, standings.round + 1)
    columns = [
        Column("place", _("Place"), "code"),
        Column("id", "", only_for="programs"),
        Column("name", _("Name"), "name"),
        Column("tiebreak", _("Tie-break")),
        Column("value", _("Value"), "number", strong=True),
        *(Column(f"round-{round}", str(round), "number") for round in rounds),
        Column("decides", _("Decides"), "code", optional=True),
    ]
    rates = {code for code in standings.tiebreaks if tiebreak_named(code).is_rate}
    rows: list[list[Cell]] = []
    for row in standings.rows:
        for code, value in row.tiebreaks.items():
            working = (row.working or {}).get(code, ())
            terms = {term.round: _term(term, code in rates) for term in working}
            shown = percentage(value) if code in rates else value
            decides = _("yes") if row.decided_by == code else None
            rows.append(
                [row.place, row.id, row.name, code, shown, *map(terms.get, rounds), decides]
            )
    notes = [
        _("(cut)  *adjusted for unplayed rounds, or a stand-in for an opponent"),
        _("Decides: this tie-break puts the row above the next."),
    ]
    return Table(_("Working of the tie-breaks"), columns, rows, notes)


def rated_games_table(changes: RatingChanges, *, language: str = ENGLISH) -> Table:
    _ = translator(language)
    name = {player.id: player.name for player in changes.players}
    columns = [
        Column("id", "", only_for="programs"),
        Column("name", _("Name"), "name"),
        Column("round", _("Round"), "code"),
        Column("opponent", _("Opponent"), "name"),
        Column("opponent_rating", _("Rating"), "number"),
        Column("score", _("Pts"), "points"),
        Column("expected", _("Expected"), "number"),
        Column("change", _("Change"), "change", strong=True),
    ]
    rows: list[list[Cell]] = [
        [
            player.id,
            player.name,
            game.round,
            Worded(game.opponent, name.get(game.opponent, game.opponent)),
            game.opponent_rating,
            game.score,
            game.expected,
            game.change,
        ]
        for player in changes.players
        for game in player.games
    ]
    return Table(_("Rated games"), columns, rows)


def _term(term: Contribution, is_rate: bool) -> str:
    text = percentage(term.value).text if is_rate else plain_number(term.value, 2)
    text += "*" if term.basis in ("adjusted", "dummy") else ""
    return f"({text})" if term.cut else text
