"""Knockout and double-elimination brackets. A large one is cut into pages by round and by part."""

from collections.abc import Iterator

from pairwright.exports.languages import N_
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
from pairwright.exports.tables.seats import PostedRound
from pairwright.model.brackets import Match, Side, bracket_of
from pairwright.model.document import Tournament

Columns = list[list[Match]]

_MOST_ROWS = 16
# Five columns of a knockout have sixteen matches in the first.
_MOST_COLUMNS = 5
_GUTTER = 22.0
_NAMED_SIDES: dict[Side, str] = {
    "third-place": N_("Third place"),
    "grand-final": N_("Grand final"),
    "reset": N_("Second final, if needed"),
}
_LAST_ROUNDS = (N_("Final"), N_("Semi-finals"), N_("Quarter-finals"))


class BracketSheet:
    def __init__(self, tournament: Tournament, round: int | None, stationery: Stationery) -> None:
        self.stationery = stationery
        self.bracket = bracket_of(tournament, round)
        self.is_double = tournament.system_info.losses_to_go_out == 2
        self.names = tournament.names
        self.seeds = {id: seed for seed, id in enumerate(self.bracket.seeds, 1)}
        self.posted = PostedRound(tournament, round) if tournament.rounds_paired else None
        self.next_match = {
            source.number: match.fixture.number
            for match in self.bracket.matches
            for source in match.fixture.sources
            if source.kind == "winner"
        }

    def title(self, name: str) -> str:
        _ = self.stationery.translate
        if self.posted is None:
            return _("{title} before round 1").format(title=name)
        return _("{title} after round {round}").format(title=name, round=self.posted.number)

    def pages(self) -> list[Page]:
        _ = self.stationery.translate
        upper = self._columns("winners") + self._columns("grand-final") + self._columns("reset")
        name = _("Winners' bracket") if self.is_double else _("Bracket")
        parts = list(_parts(upper))
        pages = [self._page(name, part) for part in parts]
        for column in self._columns("third-place"):
            self._draw_third_place(pages[-1], column[0], parts[-1])
        lower = self._columns("losers")
        return pages + [self._page(_("Losers' bracket"), part) for part in _parts(lower)]

    def _columns(self, side: Side) -> Columns:
        columns: dict[int, list[Match]] = {}
        for match in self.bracket.matches:
            if match.fixture.side == side and not (side == "reset" and match.state == "void"):
                columns.setdefault(match.fixture.column, []).append(match)
        return list(columns.values())

    def _page(self, name: str, columns: Columns) -> Page:
        page = headed_page(self.stationery, self.title(name), landscape=True)
        boxes: dict[int, Box] = {}
        for place, column in enumerate(columns):
            for row, match in enumerate(column):
                box = _match_box(page, columns, place, (row + 0.5) / len(column))
                boxes[match.fixture.number] = box
                self._draw_match(page, box, match)
                for source in match.fixture.sources:
                    if source.kind == "winner" and source.number in boxes:
                        _connect(page, boxes[source.number], box)
            heading = box._replace(y=page.body.y - 4, height=16)
            page.write(heading, self._heading(column[0]), Style(9.5, bold=True))
            page.underline(heading, weight=1)
        for match in columns[-1]:
            self._draw_way_on(page, boxes[match.fixture.number], match)
        return page

    def _heading(self, match: Match) -> str:
        _ = self.stationery.translate
        if match.fixture.side in _NAMED_SIDES:
            return _(_NAMED_SIDES[match.fixture.side])
        to_go = self.bracket.matches[-1].fixture.stage - match.fixture.stage
        if not self.is_double and to_go < len(_LAST_ROUNDS):
            return _(_LAST_ROUNDS[to_go])
        return _("Round {round}").format(round=match.round) if match.round else ""

    def _draw_third_place(self, page: Page, match: Match, columns: Columns) -> None:
        box = _match_box(page, columns, len(columns) - 1, 0.88)
        page.write(box._replace(y=box.y - 17, height=16), self._heading(match), Style(9.5, True))
        self._draw_match(page, box, match)

    def _draw_way_on(self, page: Page, box: Box, match: Match) -> None:
        """Where the winner goes when that is on another page, or who won the event."""
        _ = self.stationery.translate
        following = self.next_match.get(match.fixture.number)
        below = box._replace(y=box.bottom + 1, height=12)
        if following and self.bracket.matches[following - 1].state != "void":
            text = _("Winner to match {match}").format(match=following)
            page.write(below, text, Style(7.5, align="right", grey=GREY))
        elif champion := self.bracket.champion:
            text = _("Winner: {name}").format(name=self.names[champion])
            page.write(below._replace(height=28), text, Style(11, bold=True))

    def _draw_match(self, page: Page, box: Box, match: Match) -> None:
        page.frame(box, grey=HAIRLINE if match.state in ("void", "bye") else GREY)
        page.rule(box.x, box.middle, box.right, box.middle, grey=HAIRLINE)
        number = Box(box.x - 18, box.middle - 10, 16, 10)
        page.write(number, str(match.fixture.number), Style(6.5, align="right", grey=GREY))
        height = box.height / 2
        size = min(0.64 * height, 11)
        for side, (id, score) in enumerate(zip(match.entrants, self._scores(match), strict=True)):
            line = box._replace(y=box.y + side * height, height=height)
            if id is None:
                page.write(line.inset(4), self._awaited(match, side), Style(0.85 * size, grey=GREY))
                continue
            won = id == match.winner and match.state != "bye"
            if won:
                page.shades.append((line, SHADE))
            seed = line._replace(width=size * (0.6 + 0.4 * len(str(len(self.seeds)))))
            page.write(seed, str(self.seeds[id]), Style(0.7 * size, align="right", grey=GREY))
            points = line._replace(x=line.right - 1.9 * size, width=1.9 * size)
            name = line._replace(x=seed.right + 3, width=points.x - seed.right - 3)
            page.write(name, self.names[id], Style(size, won))
            page.write(points, score, Style(size, won, "center"))

    def _scores(self, match: Match) -> list[str]:
        """In the order of the match's entrants."""
        if match.game is None or self.posted is None:
            return ["", ""]
        sides = self.posted.result(match.game).text.split()[::2] or ["", ""]
        return sides if match.game.white == match.entrants[0] else sides[::-1]

    def _awaited(self, match: Match, side: int) -> str:
        _ = self.stationery.translate
        source = match.fixture.sources[side]
        if source.kind == "seed" or not self.bracket.matches[source.number - 1].is_open:
            return "" if match.state == "void" else _("Bye")
        text = _("Winner of {match}") if source.kind == "winner" else _("Loser of {match}")
        return text.format(match=source.number)


def _parts(columns: Columns) -> Iterator[Columns]:
    """What goes on each page: neighbouring rounds, cut across into whole branches."""
    if not columns:
        return
    is_small = len(columns) <= _MOST_COLUMNS + 1 and len(columns[0]) <= _MOST_ROWS
    bands = 1 if is_small else -(-len(columns) // _MOST_COLUMNS)
    for band in range(bands):
        rounds = columns[band * len(columns) // bands : (band + 1) * len(columns) // bands]
        pages = -(-len(rounds[0]) // _MOST_ROWS)
        for page in range(pages):
            yield [c[page * len(c) // pages : (page + 1) * len(c) // pages] for c in rounds]


def _match_box(page: Page, columns: Columns, place: int, depth: float) -> Box:
    """`depth` is how far down the page its middle lies, from 0 to 1."""
    top, room = page.body.y + 16, page.body.height - 16
    step = min(page.body.width / len(columns), 260)
    height = min(0.88 * room / len(columns[0]), 42)
    x = page.body.x + place * step + _GUTTER
    return Box(x, top + depth * room - height / 2, step - _GUTTER, height)


def _connect(page: Page, source: Box, target: Box) -> None:
    bend = source.right + 5
    page.rule(source.right, source.middle, bend, source.middle)
    page.rule(bend, source.middle, bend, target.middle)
    page.rule(bend, target.middle, target.x, target.middle)
