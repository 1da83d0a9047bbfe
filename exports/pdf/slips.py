"""Forms for results: a slip for each game, and a sheet for each team match."""

from collections.abc import Iterator
from dataclasses import dataclass

from pairwright.exports.languages import Translate
from pairwright.exports.pdf.flow import Flow
from pairwright.exports.pdf.pages import (
    GREY,
    HAIRLINE,
    SHADE,
    Box,
    Page,
    Stationery,
    Style,
    headed_page,
)
from pairwright.exports.tables.seats import MatchBoard, PostedRound
from pairwright.exports.tables.table import plain_number
from pairwright.exports.tables.wording import side_word, titled_name
from pairwright.model.document import Board, Entrant, Game, Tournament
from pairwright.model.matches import board_count

_ACROSS, _DOWN = 2, 4
_CAPTION = Style(7.5, grey=GREY)
_BOARD_HEIGHT = 26.0
# The heading, the total and the signatures of a match sheet.
_BESIDE_BOARDS = 156.0


@dataclass(frozen=True)
class Slip:
    place: str
    white: Entrant | None
    black: Entrant | None
    terms: str


def slip_pages(posted: PostedRound, stationery: Stationery, title: str) -> list[Page]:
    """Eight to a page. Each names the event and the round, for they are cut apart."""
    slips = list(_slips(posted, stationery.translate))
    pages = []
    for start in range(0, len(slips) or 1, _ACROSS * _DOWN):
        pages.append(page := headed_page(stationery, title))
        width, height = page.body.width / _ACROSS, page.body.height / _DOWN
        for place, slip in enumerate(slips[start : start + _ACROSS * _DOWN]):
            row, column = divmod(place, _ACROSS)
            box = Box(page.body.x + column * width, page.body.y + row * height, width, height)
            page.frame(box, grey=HAIRLINE, dashed=True)
            _draw_slip(page, box.inset(13, 10), slip, posted, stationery)
    return pages


def match_sheet_pages(posted: PostedRound, stationery: Stationery, title: str) -> list[Page]:
    """As many to a page as fit, between lines to cut along."""
    flow = Flow(stationery, title)
    boards = board_count(posted.tournament)
    for table, match in posted.games:
        count = len(match.boards) or boards
        height = min(_BOARD_HEIGHT, (flow.page.body.height - _BESIDE_BOARDS) / count)
        box = flow.take(_BESIDE_BOARDS + count * height)
        flow.page.frame(box, grey=HAIRLINE, dashed=True)
        sheet = _MatchSheet(flow.page, box.inset(12, 10), posted, stationery)
        sheet.draw(table, match, count, height)
    return flow.pages


def _slips(posted: PostedRound, _: Translate) -> Iterator[Slip]:
    for table, game in posted.games:
        if not game.boards:
            white, black = posted.entrants[game.white], posted.entrants[game.black]
            place = _("Table {table}").format(table=table)
            yield Slip(place, white, black, _terms(posted, game, _))
        for number, board in enumerate(game.boards, 1):
            place = _("Table {table}, board {board}").format(table=table, board=number)
            seated = [posted.players.get(id or "") for id in (board.white, board.black)]
            yield Slip(place, seated[0], seated[1], _terms(posted, board, _))


def _terms(posted: PostedRound, game: Game | Board, _: Translate) -> str:
    if not posted.tournament.game_info.has_handicaps:
        return _(posted.stages.get(game.white or "", ""))
    terms = _("Handicap {stones}, komi {komi}") if game.handicap else _("Even game, komi {komi}")
    return terms.format(stones=game.handicap, komi=plain_number(posted.komi(game)))


def _described(entrant: Entrant | None) -> str:
    if entrant is None:
        return ""
    strength = entrant.rank or (entrant.rating is not None and plain_number(entrant.rating, 0))
    return titled_name(entrant).text + (f" ({strength})" if strength else "")


def _split(box: Box, *shares: float) -> list[Box]:
    """Side by side, with widths in those proportions."""
    unit = box.width / sum(shares)
    return [
        box._replace(x=box.x + unit * sum(shares[:place]), width=unit * share)
        for place, share in enumerate(shares)
    ]


def _draw_top(page: Page, box: Box, place: str, round: int, stationery: Stationery) -> None:
    _ = stationery.translate
    # Slips are cut away from the stamp at the top of their page.
    names = [_("DRAFT: not yet published")] * stationery.is_draft + [stationery.event]
    page.write(box._replace(height=12), " · ".join(filter(None, names)), Style(8, grey=GREY))
    line = box._replace(y=box.y + 12, height=20)
    left, right = _split(line, 2, 1)
    page.write(left, place, Style(14, bold=True))
    page.write(right, _("Round {round}").format(round=round), Style(11, align="right"))
    page.underline(line, weight=1)


def _draw_slip(
    page: Page, box: Box, slip: Slip, posted: PostedRound, stationery: Stationery
) -> None:
    _ = stationery.translate
    _draw_top(page, box, slip.place, posted.number, stationery)
    tournament = posted.tournament
    captions = [_(side_word(tournament, side)) for side in ("white", "black")]
    rows = [box._replace(y=box.y + 35 + 20 * row, height=20) for row in range(2)]
    if tournament.game_info.has_scores:
        rows = _draw_score_boxes(page, box, tournament, _)
    for row, caption, entrant in zip(rows, captions, (slip.white, slip.black), strict=True):
        left, right = _split(row, 1, 5.5 if tournament.has_colours else 3.6)
        page.write(left._replace(width=left.width - 4), caption, _CAPTION)
        page.write(right if caption else row, _described(entrant), Style(11))
    page.write(rows[1]._replace(y=rows[1].bottom + 2, height=12), slip.terms, Style(9, bold=True))
    if not tournament.game_info.has_scores:
        _draw_choices(page, box._replace(y=box.y + 94, height=16), tournament, _)
    signatures = [_("White's signature"), _("Black's signature")]
    if not tournament.has_colours:
        signatures = [side.shown_name if side else "" for side in (slip.white, slip.black)]
    places = _split(box._replace(y=box.bottom - 11, height=13), 8, 1, 8)[::2]
    for place, caption in zip(places, signatures, strict=True):
        page.signature(place, caption)


def _draw_choices(page: Page, line: Box, tournament: Tournament, _: Translate) -> None:
    results = ("1 – 0", "½ – ½", "0 – 1")
    if tournament.game_info.has_handicaps and tournament.has_colours:
        results = (_("White won"), _("Jigo"), _("Black won"))
    for choice, result in zip(_split(line, 1.2, 0.9, 1.1), results, strict=True):
        page.frame(Box(choice.x, choice.y + 2, 12, 12))
        page.write(choice._replace(x=choice.x + 16, width=choice.width - 19), result, Style(11))


def _draw_score_boxes(page: Page, box: Box, tournament: Tournament, _: Translate) -> list[Box]:
    """A box beside each name, or one for each set. Gives the room that is left for the names."""
    preset = tournament.preset_info
    has_drawn_games = bool(preset and preset.has_drawn_games)
    headings, width = [_(preset.score_name) if preset else _("Score")], 48
    if preset and preset.has_sets:
        headings, width = [_("Set {number}").format(number=n) for n in (1, 2, 3)], 26
    left = box.right - width * len(headings)
    rows = [Box(box.x, box.y + 46 + 22 * row, left - box.x - 4, 22) for row in range(3)]
    for place, heading in enumerate(headings):
        top = Box(left + place * width, box.y + 34, width, 12)
        page.write(top, heading, _CAPTION._replace(align="center"))
        for row in rows[: 3 if has_drawn_games else 2]:
            page.frame(top._replace(y=row.y, height=row.height))
    if has_drawn_games:
        page.write(rows[2], _("Drawn games"), _CAPTION._replace(align="right"))
    return rows[:2]


@dataclass(frozen=True)
class _MatchSheet:
    page: Page
    box: Box
    posted: PostedRound
    stationery: Stationery

    def draw(self, table: int, match: Game, boards: int, height: float) -> None:
        """A match without a line-up gets blank boards to fill in."""
        _ = self.stationery.translate
        page, box, posted = self.page, self.box, self.posted
        _draw_top(page, box, _("Table {table}").format(table=table), posted.number, self.stationery)
        teams = [posted.entrants[id] for id in (match.white, match.black)]
        names = [
            _("{team} (home)").format(team=team.shown_name)
            if team.id == match.home
            else team.shown_name
            for team in teams
        ]
        row = box._replace(y=box.y + 32, height=26)
        page.shades.append((row, SHADE))
        self._row(row, [_("Board"), "", names[0], _("Result"), "", names[1]], bold=True)
        seats = posted.boards(match)
        for number in range(1, boards + 1):
            row = row._replace(y=row.bottom, height=height)
            if seats:
                self._board(row, seats[number - 1])
            else:
                self._row(row, [str(number), "", "", "", "", ""])
        row = row._replace(y=row.bottom, height=26)
        self._row(row, ["", "", _("Total"), posted.result(match).text, "", ""], bold=True)
        captions = [_("Captain of {team}").format(team=team.shown_name) for team in teams]
        places = _split(box._replace(y=box.bottom - 13, height=15), 8, 1, 8, 1, 8)[::2]
        for place, caption in zip(places, (captions[0], _("Arbiter"), captions[1]), strict=True):
            page.signature(place, caption)

    def _board(self, row: Box, seat: MatchBoard) -> None:
        _ = self.stationery.translate
        first, second = (_(side_word(self.posted.tournament, side)) for side in seat.colours)
        names = _described(seat.first), _described(seat.second)
        cells = [str(seat.number), first, names[0], seat.result.text, second, names[1]]
        self._row(row, cells, terms=_terms(self.posted, seat.board, _))

    def _row(self, row: Box, cells: list[str], *, bold: bool = False, terms: str = "") -> None:
        boxes = _split(row, 1.2, 1.1, 5.6, 2.1, 1.1, 5.6)
        name, centred = Style(11, bold), Style(11, bold, "center")
        styles = (centred._replace(size=9), _CAPTION, name, centred, _CAPTION, name)
        if terms:
            # The stones and komi go under the second name.
            last, lower = boxes[-1], row.height * 0.36
            boxes[-1] = last._replace(height=last.height - lower)
            under = last._replace(y=boxes[-1].bottom - 1.5, height=lower)
            self.page.write(under.inset(4), terms, _CAPTION)
        for box, text, style in zip(boxes, cells, styles, strict=True):
            self.page.write(box.inset(4), text, style)
        for x in (boxes[3].x, boxes[3].right):
            self.page.rule(x, row.y, x, row.bottom, grey=HAIRLINE)
        self.page.underline(row, grey=HAIRLINE)
