"""The read-only page for phones and projectors."""

import gzip
from dataclasses import asdict, dataclass, replace
from urllib.parse import urlencode

from fastapi import Request, Response
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool

from pairwright.exports.languages import translator
from pairwright.service.console.hall import Hall, Posted, PostedSection
from pairwright.service.console.routing import POLICY, Pages
from pairwright.service.console.templating import environment, language_of
from pairwright.service.console.visits import Visit
from pairwright.service.events.repository import NoSuchEvent

pages = Pages()

_MOST_FOUND = 50
# However many phones ask, an event is looked up and drawn no more often than this.
_FRESH_SECONDS = 2


@dataclass(frozen=True)
class _Asked:
    section: str
    view: str
    page: str
    name: str
    screen: str
    """Set on a projector. `stay` keeps it to one section."""

    @classmethod
    def by(cls, request: Request) -> "_Asked":
        return cls(**{key: request.query_params.get(key, "")[:100] for key in cls.__match_args__})

    def link(self, key: str, value: object) -> str:
        """Another section or view opens at its first page."""
        asked = asdict(replace(self, page="")) | {key: value}
        return f"?{urlencode({key: value for key, value in asked.items() if value})}"

    def section_of(self, posted: Posted) -> PostedSection | None:
        """Unasked, the first that has a round to show."""
        named = [section for section in posted.sections if section.id == self.section]
        return next(iter(named or _started(posted) or posted.sections), None)

    def view_of(self, section: PostedSection) -> str:
        return self.view if self.view in section.views else "pairings"


@pages.at("/live/{event}", is_public=True)
def live(visit: Visit) -> Response:
    """Even its owner sees it as a stranger does."""
    posted = _current(visit.request)
    page = visit.render(
        "live.html",
        title=posted.name if posted else "",
        asked=_Asked.by(visit.request),
        news=Markup(_news(visit.request, posted)),
    )
    page.status_code = 200 if posted else 404
    return page


async def news(request: Request) -> Response:
    """What open pages ask for every few seconds. Most answers need no thread and no query."""
    hall: Hall = request.app.state.hall
    posted = hall.recent(request.path_params["event"], _FRESH_SECONDS)
    posted = posted or await run_in_threadpool(_current, request)
    headers = {"Cache-Control": "no-store", "Content-Security-Policy": POLICY}
    if request.query_params.get("seen") == str(posted.version if posted else 0):
        return Response(status_code=204, headers=headers)
    is_drawn = posted is None or _is_drawn(request, posted)
    html = _news(request, posted) if is_drawn else await run_in_threadpool(_news, request, posted)
    body = html.encode()
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = gzip.compress(body, 3), "gzip"
    return Response(body, headers=headers, media_type="text/html")


pages.router.add_route("/live/{event}/news", news, include_in_schema=False)


def _current(request: Request) -> Posted | None:
    """None for an event that is private, as for one that does not exist."""
    hall: Hall = request.app.state.hall
    try:
        return hall.current(request.path_params["event"])
    except NoSuchEvent:
        return None


def _started(posted: Posted) -> list[PostedSection]:
    return [section for section in posted.sections if section.tournament.rounds_paired]


def _is_drawn(request: Request, posted: Posted) -> bool:
    asked = _Asked.by(request)
    section = asked.section_of(posted)
    return section is None or (asked.view_of(section), language_of(request)) in section.sheets


def _news(request: Request, posted: Posted | None) -> str:
    asked, language = _Asked.by(request), language_of(request)
    _, render = translator(language), environment(language).get_template("live_news.html").render
    if posted is None:
        return render(posted=None, following="")
    section = asked.section_of(posted)
    view = asked.view_of(section) if section else ""
    sheets = []
    if section and section.tournament.rounds_paired:
        sheets = section.drawn(view, language, request.app.state.runner)
    numbers = [str(number) for number in range(1, len(sheets) + 1)]
    page = asked.page if asked.page in numbers else "1"
    found = posted.find(asked.name)
    here = replace(asked, section=section.id if section else "")
    return render(
        posted=posted,
        asked=here,
        sections=[(other.id, other.name) for other in posted.sections],
        section=section,
        views=[(key, _(title)) for key, title in section.views.items()] if section else [],
        view=view,
        pages=[(number, sheet.label) for number, sheet in zip(numbers, sheets, strict=True)],
        page=page,
        sheet=Markup(sheets[int(page) - 1].html) if sheets else None,
        found=found[:_MOST_FOUND],
        more=len(found[_MOST_FOUND:]),
        following=_following(here, posted, int(page), len(sheets)) if asked.screen else "",
    )


def _following(asked: _Asked, posted: Posted, page: int, pages: int) -> str:
    """Where a projector turns to: the next page, else the next section that has begun."""
    if page < pages:
        return asked.link("page", page + 1)
    ids = [section.id for section in _started(posted)]
    if asked.screen == "stay" or not ids:
        return asked.link("page", "")
    after = ids.index(asked.section) + 1 if asked.section in ids else 0
    return asked.link("section", ids[after % len(ids)])
