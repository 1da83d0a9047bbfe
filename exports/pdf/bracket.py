"""Knockout and double-elimination brackets. A large one is cut into pages by round and by part."""

from collections.abc import Iterator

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
from pairwright.exports.tables.brackets import Columns, WordedBracket
from pairwright.model.brackets import Match
from pairwright.model.document import Tournament

_MOST_ROWS = 16
# Five columns of a knockout have sixteen matches in the first.
_MOST_COLUMNS = 5
_GUTTER = 22.0


class BracketSheet:
    def __init__(self, tournament: Tournament, round: int | None, stationery: Stationery) -> None:
        self.stationery = stationery
        self.worded = WordedBracket(tournament, stationery.translate, round)
        self.bracket, self.names, self.seeds = (
            self.worded.bracket,
            tournament.names,
            self.worded.seeds,
        )
        self.round = min(round or tournament.rounds_paired, tournament.rounds_paired)
        self.next_match = {
            source.number: match.fixture.number
            for match in self.bracket.matches
            for source in match.fixture.sources
            if source.kind == "winner"
        }

    def title(self, name: str) -> str:
        _ = self.stationery.translate
        if not self.round:
            return _("{title} before round 1").format(title=name)
        return _("{title} after round {round}").format(title=name, round=self.round)

    def pages(self) -> list[Page]:
        _ = self.stationery.translate
        pages: list[Page] = []
        parts: list[Columns] = []
        for name, columns in self.worded.parts():
            if columns[0][0].fixture.side == "third-place":
                self._draw_third_place(pages[-1], columns[0][0], parts[-1])
            else:
                parts = list(_parts(columns))
                pages += [self._page(name or _("Bracket"), part) for part in parts]
        return pages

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
            page.write(heading, self.worded.heading(column[0]), Style(9.5, bold=True))
            page.underline(heading, weight=1)
        for match in columns[-1]:
            self._draw_way_on(page, boxes[match.fixture.number], match)
        return page

    def _draw_third_place(self, page: Page, match: Match, columns: Columns) -> None:
        box = _match_box(page, columns, len(columns) - 1, 0.88)
        page.write(
            box._replace(y=box.y - 17, height=16), self.worded.heading(match), Style(9.5, True)
        )
        self._draw_match(page, box, match)

    def _draw_way_on(self, page: Page, box: Box, match: Match) -> None:
        """Where the winner goes when that is on another page, or who won the event."""
        _ = self.stationery.translate
        following = self.next_match.get(match.fixture.number)
        below = box._replace(y=box.bottom + (12 if self.worded.remark(match) else 1), height=12)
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
        remark = box._replace(y=box.bottom + 1, height=min(0.28 * box.height, 11))
        page.write(remark, self.worded.remark(match), Style(0.8 * remark.height, grey=GREY))
        height = box.height / 2
        size = min(0.64 * height, 11)
        for side, (id, score) in enumerate(
            zip(match.entrants, self.worded.scores(match), strict=True)
        ):
            line = box._replace(y=box.y + side * height, height=height)
            if id is None:
                page.write(
                    line.inset(4), self.worded.awaited(match, side), Style(0.85 * size, grey=GREY)
                )
                continue
            won = id == match.winner and match.state != "bye" and not match.is_overtaken
            if won:
                page.shades.append((line, SHADE))
            seed = line._replace(width=size * (0.6 + 0.4 * len(str(len(self.seeds)))))
            page.write(seed, str(self.seeds[id]), Style(0.7 * size, align="right", grey=GREY))
            points = line._replace(x=line.right - 2.2 * size, width=2.2 * size)
            name = line._replace(x=seed.right + 3, width=points.x - seed.right - 3)
            page.write(name, self.names[id], Style(size, won))
            page.write(points, score, Style(size, won, "center"))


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
