"""What the hall's phones and projectors show of a public event, drawn once for all of them."""

import threading
from dataclasses import dataclass, field
from functools import cached_property
from time import monotonic

from pairwright.model.document import Tournament
from pairwright.service.console.places import Place, distance, places_by_name, words_of
from pairwright.service.console.sheets import Sheet, draw, views_of
from pairwright.service.events.repository import Events, NoSuchEvent
from pairwright.service.runner import Runner
from pairwright.service.store.database import Store

_EVENTS_KEPT = 16
# However many phones poll, they have an event looked up and drawn no more often than this.
_FRESH_SECONDS = 2
# A view that nobody has asked for in so long is no longer drawn in advance.
_WANTED_SECONDS = 30

Drawing = tuple[str, str]
"""A view and a language."""


@dataclass
class PostedSection:
    id: str
    name: str
    tournament: Tournament
    asked_at: dict[Drawing, float]
    sheets: dict[Drawing, list[Sheet]] = field(default_factory=dict)
    _drawing: threading.Lock = field(default_factory=threading.Lock)

    @cached_property
    def views(self) -> dict[str, str]:
        return views_of(self.tournament)

    @cached_property
    def places(self) -> list[tuple[str, Place]]:
        return places_by_name(self.tournament)

    def has_drawn(self, wanted: Drawing) -> bool:
        self.asked_at[wanted] = monotonic()
        return wanted in self.sheets or not self.tournament.rounds_paired

    def draw(self, wanted: list[Drawing], runner: Runner) -> None:
        """Those who ask at the same moment wait for the first, and then find its answer."""
        with self._drawing:
            missing = [one for one in wanted if one not in self.sheets and one[0] in self.views]
            if missing and self.tournament.rounds_paired:
                drawn = runner.call(draw, self.tournament, missing)
                self.sheets.update(zip(missing, drawn, strict=True))


@dataclass(frozen=True)
class Posted:
    name: str
    version: int
    sections: list[PostedSection]
    html: dict[object, str] = field(default_factory=dict)
    """What has been shown of it, for the next phone that asks for the same."""

    def find(self, name: str) -> list[tuple[PostedSection, Place]]:
        """The best match first."""
        words = words_of(name)
        longest = max(words, key=len, default=None)
        found = [
            (distance(text, words), section, place)
            for section in self.sections
            if longest
            for text, place in section.places
            if longest in text and all(word in text for word in words)
        ]
        return [(section, place) for _, section, place in sorted(found, key=lambda one: one[0])]


@dataclass
class _Kept:
    """Two versions of an event at most, so memory does not grow as results come in."""

    latest: Posted | None = None
    drawn: Posted | None = None
    checked_at: float = 0
    reading: threading.Lock = field(default_factory=threading.Lock)
    drawing: threading.Lock = field(default_factory=threading.Lock)


class Hall:
    """Events as a stranger may see them. A private one is None, like one that is not there."""

    def __init__(self, store: Store, runner: Runner) -> None:
        self._events = Events(store, None)
        self._runner = runner
        self._kept: dict[str, _Kept] = {}
        self._keeping = threading.Lock()

    def current(self, id: str) -> Posted | None:
        try:
            return self._latest(id, *self._look_up(id))
        except NoSuchEvent:
            return self._forget(id)

    def recent(self, id: str) -> Posted | None:
        """The event if it has just been polled. This waits for nothing."""
        kept = self._kept.get(id)
        return kept.drawn if kept and monotonic() - kept.checked_at < _FRESH_SECONDS else None

    def polled(self, id: str) -> Posted | None:
        """One caller has a new version drawn. The others get the old one, and hold no thread."""
        try:
            kept, version = self._look_up(id)
            kept.checked_at = monotonic()
            if kept.drawing.acquire(blocking=kept.drawn is None):
                try:
                    kept.drawn = self._drawn(self._latest(id, kept, version))
                finally:
                    kept.drawing.release()
                kept.checked_at = monotonic()
        except NoSuchEvent:
            return self._forget(id)
        return kept.drawn

    def _look_up(self, id: str) -> tuple[_Kept, int]:
        version = self._events.version(id)
        with self._keeping:
            kept = self._kept[id] = self._kept.pop(id, _Kept())
            if len(self._kept) > _EVENTS_KEPT:
                del self._kept[next(iter(self._kept))]
        return kept, version

    def _forget(self, id: str) -> Posted | None:
        with self._keeping:
            self._kept.pop(id, None)
        return None

    def _latest(self, id: str, kept: _Kept, version: int) -> Posted:
        """A section that has not changed keeps what was drawn of it."""
        with kept.reading:
            if kept.latest is None or kept.latest.version < version:
                stored = self._events.view(id)
                known = {old.id: old for old in kept.latest.sections} if kept.latest else {}
                sections = [
                    old
                    if (old := known.get(new.id)) and old.tournament == new.tournament
                    else PostedSection(
                        new.id, new.name, new.tournament, old.asked_at if old else {}
                    )
                    for new in stored.event.sections
                ]
                kept.latest = Posted(stored.event.name, stored.version, sections)
            return kept.latest

    def _drawn(self, posted: Posted) -> Posted:
        since = monotonic() - _WANTED_SECONDS
        for section in posted.sections:
            asked = list(section.asked_at.items())
            section.draw([wanted for wanted, at in asked if at > since], self._runner)
        return posted
