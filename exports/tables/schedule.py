"""Every round of a round robin."""

from pairwright.exports.languages import ENGLISH, translator
from pairwright.exports.tables.table import Column, Row, Table, Worded
from pairwright.exports.tables.wording import side_keys
from pairwright.model.berger import whole_schedule
from pairwright.model.document import Tournament


def schedule_table(tournament: Tournament, *, language: str = ENGLISH) -> Table:
    """A row for each game and each rest. A league also names the home team."""
    _ = translator(language)
    named = {entrant.id: Worded(entrant.id, entrant.shown_name) for entrant in tournament.entrants}
    first, second = side_keys(tournament)
    columns = [
        Column("round", _("Round"), "code", strong=True),
        Column(first, _(tournament.side_names[0]), "name"),
        Column(second, _(tournament.side_names[1]), "name"),
        Column("home", _("Home"), "name", optional=True),
    ]
    rest = Worded(None, _("Bye"))
    rows: list[Row] = []
    for number, round in enumerate(whole_schedule(tournament), 1):
        rows += [
            (number, named[game.white], named[game.black], game.home and named[game.home])
            for game in round.games
        ]
        rows += [(number, named[bye.player], rest, None) for bye in round.byes]
    return Table(_("Schedule"), columns, rows)
