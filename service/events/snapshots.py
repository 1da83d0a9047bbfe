"""Events as they are stored, kept in memory so that a change costs only what it touches."""

import json
import threading
from collections import OrderedDict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pairwright.model.document.rulings import keeping_rulings
from pairwright.service.events.event import Event
from pairwright.service.events.public import for_the_public

# Of stored text. An event takes about twenty times that as objects.
_KEPT_BYTES = 8 << 20
_KEPT_EVENTS = 100


@dataclass(frozen=True)
class Snapshot:
    """One state of an event in its three forms. It is shared, so nothing in it may be changed."""

    event: Event
    data: dict[str, Any]
    text: str

    @classmethod
    def parsed(cls, text: str) -> "Snapshot":
        data = json.loads(text)
        return cls(_opened(data), data, text)

    @classmethod
    def of_data(cls, data: dict[str, Any]) -> "Snapshot":
        return cls(_opened(data), data, json.dumps(data, separators=(",", ":")))

    @cached_property
    def findable_by(self) -> set[str]:
        return self.event.findable_by

    @cached_property
    def public(self) -> Event:
        return for_the_public(self.event)

    @classmethod
    def of(cls, event: Event, earlier: "Snapshot | None" = None) -> "Snapshot":
        """The sections that are those of `earlier` are not written out again."""
        pairs = (
            zip(earlier.event.sections, earlier.data["sections"], strict=True) if earlier else ()
        )
        known = {id(section): data for section, data in pairs}
        sections = [known.get(id(section)) or section.as_data() for section in event.sections]
        data = event.model_copy(update={"sections": []}).as_data() | {"sections": sections}
        return cls(event, data, json.dumps(data, separators=(",", ":")))


def _opened(data: dict[str, Any]) -> Event:
    sections = [s | {"tournament": keeping_rulings(s["tournament"])} for s in data["sections"]]
    return Event.model_validate(data | {"sections": sections})


class Snapshots:
    """The events last used. They are found by their text, so none is ever out of date."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, Snapshot] = OrderedDict()
        self._lock = threading.Lock()

    def of(self, id: str, text: str) -> Snapshot:
        kept = self._kept.get(id)
        return self.keep(id, kept if kept and kept.text == text else Snapshot.parsed(text))

    def keep(self, id: str, snapshot: Snapshot) -> Snapshot:
        with self._lock:
            self._kept[id] = snapshot
            self._kept.move_to_end(id)
            size = sum(len(kept.text) for kept in self._kept.values())
            while len(self._kept) > 1 and (size > _KEPT_BYTES or len(self._kept) > _KEPT_EVENTS):
                size -= len(self._kept.popitem(last=False)[1].text)
        return snapshot
