"""A round's pairings, listed by table and by name."""

from collections.abc import Iterator
from dataclasses import replace

from pairwright.exports.languages import ENGLISH, Translate, translator
from pairwright.exports.tables.seats import MatchBoard, PostedRound
from pairwright.exports.tables.table import Cell, Column, Row, Table, Worded
from pairwright.exports.tables.wording import side_keys, side_word, titled_name, worded_score
from pairwright.model.document import Board, Bye, Colour, Entrant, Game, Tournament
from pairwright.model.pairing import Pairing
from pairwright.model.seeding import alphabetical

Fields = dict[str, Cell]


def pairing_table(
    tournament: Tournament, round: Pairing | int | None = None, *, language: str = ENGLISH
) -> Table:
    """The games by table, then the byes. A team match heads a row for each of its boards.

    `round` is a fresh pairing or a round of the document, by default the last one paired.
    """
    _ = translator(language)
    posted = PostedRound(tournament, round)
    rows: list[Fields] = []
    leading = set()
    for table, game in posted.games:
        if game.boards:
            leading.add(len(rows))
        rows.append(_game_fields(posted, table, game, _))
        rows += [_board_fields(posted, table, board, _) for board in posted.boards(game)]
    for bye in posted.byes:
        if leading:
            leading.add(len(rows))
        rows.append(_bye_fields(posted, bye, _))
    columns = _pairing_columns(tournament, _)
    title = _("Pairings for round {round}").format(round=posted.number)
    cells = _in_columns(rows, columns)
    return Table(title, _keyed(columns, tournament), cells, leading_rows=frozenset(leading))


def by_name_table(
    tournament: Tournament, round: Pairing | int | None = None, *, language: str = ENGLISH
) -> Table:
    """Everyone in the round in alphabetical order, with table, colour and opponent."""
    _ = translator(language)
    posted = PostedRound(tournament, round)
    rows = sorted(_seats(posted, _), key=lambda row: alphabetical(str(row["name"])))
    columns = [
        Column("id", "", only_for="programs"),
        Column("name", _("Name"), "name", strong=True),
        Column("rank", _("Rank"), "code", optional=True),
        Column("team", _("Team"), optional=True),
        Column("table", _("Table"), "code", strong=True),
        Column("board", _("Board"), "code", optional=True, strong=True),
        *_colour_column(tournament, _),
        Column("opponent", _("Opponent"), "name"),
        *_go_columns(tournament, _),
    ]
    title = _("Pairings for round {round}, by name").format(round=posted.number)
    return Table(title, columns, _in_columns(rows, columns))


def _pairing_columns(tournament: Tournament, _: Translate) -> list[Column]:
    """Between teams, `white` is the side with White on board 1 and `colour` is its player's."""
    teams = bool(tournament.teams)
    boards = [Column("board", _("Board"), "code", optional=True)] if teams else []
    colours = _colour_column(tournament, _) if teams else []
    has_scores, is_knockout = tournament.game_info.has_scores, tournament.system_info.is_knockout
    return [
        Column("table", _("Table"), "code", strong=True),
        *boards,
        *colours,
        *_side_columns(tournament, "white", _),
        Column("result", _("Result"), "code", room=9 if has_scores else 5),
        *_side_columns(tournament, "black", _),
        *_go_columns(tournament, _),
        *([Column("home", _("Home"), "name", optional=True)] if teams else []),
        *([Column("score", "", only_for="programs")] if has_scores else []),
        *([Column("stage", _("Stage"), optional=True)] if is_knockout else []),
        *([Column("winner", _("Goes on"), "name", optional=True)] if is_knockout else []),
    ]


def _keyed(columns: list[Column], tournament: Tournament) -> list[Column]:
    """A spreadsheet of a game without colours does not name any either."""
    white, black = side_keys(tournament)
    keys = (column.key.replace("white", white).replace("black", black) for column in columns)
    return [replace(column, key=key) for column, key in zip(columns, keys, strict=True)]


def _colour_column(tournament: Tournament, _: Translate) -> list[Column]:
    if tournament.has_colours:
        return [Column("colour", _("Colour"), "code", optional=True)]
    return [Column("side", _("Side"), "code", optional=True)] if tournament.has_sides else []


def _side_columns(tournament: Tournament, side: Colour, _: Translate) -> list[Column]:
    strength = Column(f"{side}_rating", _("Rating"), "number", optional=True)
    if tournament.game_info.has_ranks:
        strength = Column(f"{side}_rank", _("Rank"), "code", optional=True)
    heading = _("Team") if tournament.teams else _(tournament.side_names[side == "black"])
    return [
        Column(f"{side}_id", "", only_for="programs"),
        Column(side, heading, "name"),
        strength,
        Column(f"{side}_score", "MMS" if tournament.pairs_by_mcmahon else _("Pts"), "points"),
    ]


def _go_columns(tournament: Tournament, _: Translate) -> list[Column]:
    if not tournament.game_info.has_handicaps:
        return []
    return [
        Column("handicap", _("Handicap"), "code", optional=True, strong=True),
        Column("komi", _("Komi"), "number", optional=True),
    ]


def _in_columns(rows: list[Fields], columns: list[Column]) -> list[Row]:
    return [[row.get(column.key) for column in columns] for row in rows]


def _game_fields(posted: PostedRound, table: int, game: Game, _: Translate) -> Fields:
    stage = posted.stages.get(game.white)
    return {
        "stage": stage and Worded(stage, _(stage)),
        "winner": game.winner and Worded(game.winner, posted.entrants[game.winner].shown_name),
        "score": worded_score(game),
        "table": table,
        "result": posted.result(game),
        "home": game.home and Worded(game.home, posted.entrants[game.home].shown_name),
        **_scored_side(posted, "white", game.white),
        **_scored_side(posted, "black", game.black),
        **({} if posted.tournament.teams else _go_fields(posted, game)),
    }


def _board_fields(posted: PostedRound, table: int, seat: MatchBoard, _: Translate) -> Fields:
    return {
        "table": Worded(table, ""),
        "board": seat.number,
        **_colour(posted, seat.colours[0], _),
        "score": worded_score(seat.board, reversed=seat.colours[0] == "black"),
        "result": seat.result,
        **_side("white", seat.first),
        **_side("black", seat.second),
        **_go_fields(posted, seat.board),
    }


def _bye_fields(posted: PostedRound, bye: Bye, _: Translate) -> Fields:
    return {
        "result": Worded(f"{bye.kind}-bye", ""),
        "black": Worded(None, _(posted.bye_words(bye))),
        **_scored_side(posted, "white", bye.player),
    }


def _scored_side(posted: PostedRound, side: Colour, id: str) -> Fields:
    return _side(side, posted.entrants[id]) | {f"{side}_score": posted.score(id)}


def _side(side: Colour, entrant: Entrant | None) -> Fields:
    if entrant is None:
        return {side: Worded(None, "—")}
    return {
        f"{side}_id": entrant.id,
        side: titled_name(entrant),
        f"{side}_rating": entrant.rating,
        f"{side}_rank": entrant.rank,
    }


def _go_fields(posted: PostedRound, game: Game | Board) -> Fields:
    return {"handicap": game.handicap or Worded(0, ""), "komi": posted.komi(game)}


def _colour(posted: PostedRound, colour: Colour, _: Translate) -> Fields:
    word = _(side_word(posted.tournament, colour))
    venue = "home" if colour == "white" else "away"
    return {"colour": Worded(colour, word), "side": Worded(venue, word)}


def _seats(posted: PostedRound, _: Translate) -> Iterator[Fields]:
    """Players where a match has boards; otherwise whoever is paired."""
    for table, game in posted.games:
        white, black = posted.entrants[game.white], posted.entrants[game.black]
        if not game.boards:
            shared = {"table": table, **_go_fields(posted, game)}
            yield _seat(white, black) | _colour(posted, "white", _) | shared
            yield _seat(black, white) | _colour(posted, "black", _) | shared
        for seat in posted.boards(game):
            shared = {"table": table, "board": seat.number, **_go_fields(posted, seat.board)}
            sides = (seat.first, white, seat.second), (seat.second, black, seat.first)
            for (player, team, opponent), colour in zip(sides, seat.colours, strict=True):
                if player:
                    fields = _seat(player, opponent) | _colour(posted, colour, _)
                    yield fields | shared | {"team": team.shown_name}
    for bye in posted.byes:
        fields = _seat(posted.entrants[bye.player], None)
        yield fields | {"opponent": Worded(None, _(posted.bye_words(bye)))}


def _seat(entrant: Entrant, opponent: Entrant | None) -> Fields:
    return {
        "id": entrant.id,
        "name": entrant.shown_name,
        "rank": entrant.rank,
        "opponent": opponent.shown_name if opponent else Worded(None, "—"),
    }
