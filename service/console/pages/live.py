"""The read-only page for phones and projectors."""

import gzip
from typing import NamedTuple
from urllib.parse import urlencode

from fastapi import Request, Response
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.routing import Route

from pairwright.service.console.hall import Hall, Posted, PostedSection
from pairwright.service.console.routing import POLICY, Pages
from pairwright.service.console.templating import environment, language_of
from pairwright.service.console.visits import Visit

pages = Pages()

_MOST_FOUND = 50


class _Shown(NamedTuple):
    """What a page shows, as its address says it."""

    section: str
    view: str
    page: int
    screen: str
    """Set on a projector. `stay` keeps it to one section."""

    def link(self, key: str, value: object) -> str:
        """Another section or view opens at its first page."""
        asked = self._asdict() | {"page": "", key: value}
        return f"?{urlencode({key: value for key, value in asked.items() if value})}"


class _Look:
    """One look at the page. Whatever is asked for and is not there gives way to the default."""

    def __init__(self, request: Request, posted: Posted | None) -> None:
        self._runner, self._query = request.app.state.runner, request.query_params
        self._language = language_of(request)
        self._posted = posted
        self.name = self._query.get("name", "")[:100]
        self.screen = {"": "", "stay": "stay"}.get(self._query.get("screen", ""), "1")
        sections = posted.sections if posted else []
        self._started = [section for section in sections if section.tournament.rounds_paired]
        named = [section for section in sections if section.id == self._query.get("section")]
        self._section: PostedSection | None = next(iter(named or self._started or sections), None)
        view = self._query.get("view", "")
        self._view = view if self._section and view in self._section.views else "pairings"

    @property
    def is_drawn(self) -> bool:
        return self._section is None or self._section.has_drawn((self._view, self._language))

    def html(self) -> str:
        if self._section and not self.is_drawn:
            self._section.draw([(self._view, self._language)], self._runner)
        if self._posted is None:
            return self._render("live_news.html", posted=None, following="")
        if not self.name.strip():
            return self._common(self._posted)
        found = self._posted.find(self.name)
        cards = self._render("found.html", found=found[:_MOST_FOUND], more=len(found[_MOST_FOUND:]))
        return cards + self._common(self._posted)

    def _common(self, posted: Posted) -> str:
        """The part that is the same on every phone."""
        section = self._section
        sheets = section.sheets.get((self._view, self._language), []) if section else []
        page = self._query.get("page", "")
        number = int(page) if page in map(str, range(1, len(sheets) + 1)) else 1
        shown = _Shown(section.id if section else "", self._view, number, self.screen)
        if (shown, self._language) not in posted.html:
            posted.html[shown, self._language] = self._render(
                "live_news.html",
                posted=posted,
                shown=shown,
                views=section.views if section else {},
                sheets=sheets,
                sheet=Markup(sheets[number - 1].html) if sheets else None,
                following=self._following(shown, len(sheets)) if self.screen else "",
            )
        return posted.html[shown, self._language]

    def _following(self, shown: _Shown, pages: int) -> str:
        """Where a projector turns to: the next page, else the next section that has begun."""
        if shown.page < pages:
            return shown.link("page", shown.page + 1)
        ids = [section.id for section in self._started]
        if shown.screen == "stay" or not ids:
            return shown.link("page", "")
        after = ids.index(shown.section) + 1 if shown.section in ids else 0
        return shown.link("section", ids[after % len(ids)])

    def _render(self, template: str, **context: object) -> str:
        return environment(self._language).get_template(template).render(context)


@pages.at("/live/{event}", is_public=True)
def live(visit: Visit) -> Response:
    """Even its owner sees it as a stranger does."""
    posted = visit.request.app.state.hall.current(visit.path("event"))
    look = _Look(visit.request, posted)
    title = posted.name if posted else ""
    page = visit.render("live.html", title=title, asked=look, news=Markup(look.html()))
    page.status_code = 200 if posted else 404
    return page


async def _news(request: Request) -> Response:
    """What open pages ask for every few seconds. Most answers need no thread and no query."""
    hall: Hall = request.app.state.hall
    id, seen = request.path_params["event"], request.query_params.get("seen", "")[:9]
    posted = hall.recent(id) or await run_in_threadpool(hall.polled, id)
    headers = {"Cache-Control": "no-store", "Content-Security-Policy": POLICY}
    look = _Look(request, posted)
    is_drawn = look.is_drawn
    # A page that has just been opened may be a version ahead of the polls.
    if seen.isdecimal() and (int(seen) >= posted.version if posted else int(seen) == 0):
        return Response(status_code=204, headers=headers)
    body = (look.html() if is_drawn else await run_in_threadpool(look.html)).encode()
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = gzip.compress(body, 2), "gzip"
    return Response(body, headers=headers, media_type="text/html")


NEWS = Route("/live/{event}/news", _news, include_in_schema=False)
