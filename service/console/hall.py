"""What the hall's phones and projectors show of a public event, drawn once for all of them."""

import re
import threading
from dataclasses import dataclass, field, replace
from functools import cached_property
from time import monotonic

from pairwright.exports.languages import N_, translator
from pairwright.exports.tables import Table
from pairwright.exports.tables.brackets import WordedBracket
from pairwright.exports.tables.seats import PostedRound
from pairwright.model.document import Board, Colour, Game, Tournament
from pairwright.model.seeding import alphabetical
from pairwright.service.console import reports
from pairwright.service.console.boards import Boards, bye_title
from pairwright.service.console.templating import environment
from pairwright.service.events.event import Event
from pairwright.service.events.repository import Events, NoSuchEvent
from pairwright.service.runner import Runner
from pairwright.service.store.database import Store

ROWS_A_PAGE = 100
_EVENTS_KEPT = 16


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


@dataclass(frozen=True)
class Sheet:
    """One page of a long table."""

    label: str
    html: str


@dataclass
class PostedSection:
    id: str
    name: str
    tournament: Tournament
    sheets: dict[tuple[str, str], list[Sheet]] = field(default_factory=dict)
    """By view and language."""
    _drawing: threading.Lock = field(default_factory=threading.Lock)

    @property
    def views(self) -> dict[str, str]:
        views = {"pairings": N_("Pairings"), "standings": N_("Standings")}
        if self.tournament.system_info.is_knockout:
            return views | {"bracket": N_("Bracket")}
        return views | {"crosstable": N_("Crosstable")}

    def drawn(self, view: str, language: str, runner: Runner) -> list[Sheet]:
        """Those who ask at the same moment wait for the first, and then find its answer."""
        if (view, language) not in self.sheets:
            with self._drawing:
                if (view, language) not in self.sheets:
                    self.sheets[view, language] = runner.call(draw, self.tournament, view, language)
        return self.sheets[view, language]

    @cached_property
    def places(self) -> list[tuple[str, Place]]:
        """Each under the words of its name, with a space on either side of every word."""
        found = _places(self.tournament) if self.tournament.rounds_paired else []
        return [(f" {' '.join(_words(place.name))} ", place) for place in found]


@dataclass(frozen=True)
class Posted:
    name: str
    version: int
    sections: list[PostedSection]

    def find(self, name: str) -> list[tuple[PostedSection, Place]]:
        """Whoever has exactly these words, in any order, then whole words, starts and parts."""
        words = _words(name)

        def distance(text: str) -> tuple[int, int, int]:
            whole = sum(f" {word} " in text for word in words)
            return -whole, -sum(f" {word}" in text for word in words), len(text)

        found = [
            (text, section, place)
            for section in self.sections
            if words
            for text, place in section.places
            if words[0] in text and all(word in text for word in words)
        ]
        found.sort(key=lambda entry: (distance(entry[0]), entry[0]))
        return [(section, place) for _, section, place in found]


@dataclass
class _Kept:
    posted: Posted | None = None
    checked: float = 0
    reading: threading.Lock = field(default_factory=threading.Lock)


class Hall:
    """Only an event's latest version is kept, so memory does not grow as results come in."""

    def __init__(self, store: Store) -> None:
        self._events = Events(store, None)
        self._kept: dict[str, _Kept] = {}
        self._keeping = threading.Lock()

    def recent(self, id: str, seconds: float) -> Posted | None:
        """The event if it was looked up that lately. This waits for nothing."""
        kept = self._kept.get(id)
        return kept.posted if kept and monotonic() - kept.checked < seconds else None

    def current(self, id: str) -> Posted:
        """The event as a stranger may see it now. A private one is refused."""
        try:
            version = self._events.version(id)
        except NoSuchEvent:
            self._kept.pop(id, None)
            raise
        with self._keeping:
            kept = self._kept[id] = self._kept.pop(id, None) or _Kept()
            if len(self._kept) > _EVENTS_KEPT:
                del self._kept[next(iter(self._kept))]
        # Until it is read, polls are answered from the version before.
        kept.checked = monotonic()
        with kept.reading:
            if kept.posted is None or kept.posted.version < version:
                stored = self._events.view(id)
                kept.posted = _posted(stored.event, stored.version, kept.posted)
            return kept.posted


def _posted(event: Event, version: int, before: Posted | None) -> Posted:
    """A section that has not changed keeps what was drawn of it."""
    known = {section.id: section for section in before.sections} if before else {}
    sections = [
        old
        if (old := known.get(section.id)) and old.tournament == section.tournament
        else PostedSection(section.id, section.name, section.tournament)
        for section in event.sections
    ]
    return Posted(event.name, version, sections)


def _words(name: str) -> list[str]:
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


def draw(tournament: Tournament, view: str, language: str) -> list[Sheet]:
    """A view in pages, so that a phone fetches little. It runs in one of the runner's processes."""
    render = environment(language).get_template("posted.html").render
    if view == "bracket":
        return [Sheet("", render(worded=WordedBracket(tournament, translator(language))))]
    if view == "pairings":
        boards = Boards(tournament, tournament.rounds_paired, {})
        lines, byes = boards.lines(), boards.byes()
        length = max(1, ROWS_A_PAGE // (1 + max((len(line.boards) for line in lines), default=0)))
        pages = [lines[start : start + length] for start in range(0, len(lines) or 1, length)]
        return [
            Sheet(
                f"{page[0].entered.table}–{page[-1].entered.table}" if page else "",
                render(tournament=tournament, lines=page, resting=byes * (page is pages[-1])),
            )
            for page in pages
        ]
    table = reports.report(tournament, view, None, language).tables[0].for_people()
    return [
        Sheet(f"{start + 1}–{start + len(page.rows)}", render(table=page))
        for start in range(0, len(table.rows) or 1, ROWS_A_PAGE)
        for page in [_rows_of(table, start)]
    ]


def _rows_of(table: Table, start: int) -> Table:
    leading = frozenset(row - start for row in table.leading_rows)
    return replace(table, rows=table.rows[start : start + ROWS_A_PAGE], leading_rows=leading)
