"""An event's history, and taking a change back or making it again."""

from fastapi import Response

from pairwright.service.console.history import WordedChange, in_words
from pairwright.service.console.routing import EVENT, Pages
from pairwright.service.console.sessions import FormExpired
from pairwright.service.console.visits import Visit
from pairwright.service.events.log import Logged

pages = Pages()

_PAGE_LENGTH = 50
_MOST_SEARCHED = 5000


@pages.at(f"{EVENT}/history")
def history(visit: Visit) -> Response:
    """A search keeps the changes that mention a text, such as a name or `Table 12`."""
    sought = visit.query("find")[:100].casefold().strip()
    limit = _MOST_SEARCHED if sought else _PAGE_LENGTH
    log = visit.events.log(visit.stored.id, limit, visit.query_number("before"))
    changes = [_worded(visit, logged) for logged in log]
    changes = [change for change in changes if change.mentions(sought)][:_PAGE_LENGTH]
    last = changes[-1].logged if len(changes) == _PAGE_LENGTH else log[-1] if log else None
    older = last.version if last and last.version > 1 else None
    return visit.render("history.html", changes=changes, older=older)


@pages.at(f"{EVENT}/undo")
def undoing(visit: Visit) -> Response:
    """Names the change, and does nothing yet. Unasked, it is this browser's latest."""
    logged = _named(visit, visit.query_number("change")) or visit.events.to_undo(visit.stored.id)
    return visit.render("undo.html", action="undo", change=logged and _worded(visit, logged))


@pages.at(f"{EVENT}/redo")
def redoing(visit: Visit) -> Response:
    logged = _named(visit, visit.query_number("change")) or visit.events.to_redo(visit.stored.id)
    return visit.render("undo.html", action="redo", change=logged and _worded(visit, logged))


@undoing.action
def undo(visit: Visit) -> str:
    _, change = visit.translate, _confirmed(visit)
    visit.stored = visit.events.undo(visit.stored.id, version=change.logged.version)
    visit.tell(_("Undone: {change}").format(change=change.summary))
    return _way_back(visit)


@redoing.action
def redo(visit: Visit) -> str:
    _, change = visit.translate, _confirmed(visit)
    visit.stored = visit.events.redo(visit.stored.id, version=change.logged.version)
    visit.tell(_("Done again: {change}").format(change=change.summary))
    return _way_back(visit)


def _worded(visit: Visit, logged: Logged) -> WordedChange:
    return in_words(logged, visit.stored.event, visit.translate)


def _named(visit: Visit, version: int | None) -> Logged | None:
    found = visit.events.log(visit.stored.id, 1, version + 1) if version else []
    return found[0] if found and found[0].version == version else None


def _confirmed(visit: Visit) -> WordedChange:
    """Only the change that the page named, whatever has been done since."""
    if (logged := _named(visit, visit.number("change"))) is None:
        raise FormExpired
    return _worded(visit, logged)


def _way_back(visit: Visit) -> str:
    """The page that asked may be of a section that is now gone."""
    address = visit.back(visit.event_url)
    section = address.partition("/sections/")[2].partition("/")[0]
    is_gone = section and all(other.id != section for other in visit.stored.event.sections)
    return visit.event_url if is_gone else address
