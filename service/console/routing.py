"""Pages and their actions.

A form posts to the page that shows it, naming an action. An action that succeeds redirects;
one that is refused shows the page again, with what was typed and the fault beside its field.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from pairwright.model.document import MAX_PLAYERS
from pairwright.model.notices import Refusal
from pairwright.model.validation import refusing_invalid
from pairwright.service.console.flashes import FLASH_COOKIE, packed
from pairwright.service.console.sessions import TOKEN_COOKIE, FormExpired, SignedOut, set_cookie
from pairwright.service.console.visits import Visit, go_to
from pairwright.service.web.problems import problem_of

EVENT = "/events/{event}"
SECTION = f"{EVENT}/sections/{{section}}"
ROUND = f"{SECTION}/rounds/{{round:int}}"

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

View = Callable[[Visit], Response]
Action = Callable[[Visit], Response | str | None]
"""It gives its own answer, or the address to go to, or nothing for the same page."""


@dataclass
class Page:
    view: View
    is_public: bool
    actions: dict[str, Action] = field(default_factory=dict)

    def action(self, function: Action) -> Action:
        """Forms name it by the function's name."""
        self.actions[function.__name__] = function
        return function

    async def serve(self, request: Request) -> Response:
        if request.method != "POST":
            return await run_in_threadpool(self._answer, request, FormData())
        settings = request.app.state.settings
        async with request.form(
            max_files=settings.max_sections,
            max_fields=2 * MAX_PLAYERS + 100,
            max_part_size=settings.max_body_bytes,
        ) as form:
            return await run_in_threadpool(self._answer, request, form)

    def _answer(self, request: Request, form: FormData) -> Response:
        visit = Visit(request, form)
        try:
            with refusing_invalid():
                response = self._dispatch(visit)
        except Refusal as refusal:
            visit.refusal, visit.faults = refusal, {}
            response = visit.render("refused.html")
        if visit.refusal:
            response.status_code = problem_of(visit.refusal).status
        return _sealed(visit, response)

    def _dispatch(self, visit: Visit) -> Response:
        is_post = visit.request.method == "POST"
        if visit.session.owner is None and not self.is_public:
            if is_post or visit.is_partial:
                raise SignedOut
            return go_to(f"/sign-in?{urlencode({'back': visit.here})}")
        if not is_post:
            return self.view(visit)
        visit.session.check(visit.text("token"))
        if visit.action not in self.actions:
            raise FormExpired
        try:
            with refusing_invalid():
                answer = self.actions[visit.action](visit) or visit.here
        except Refusal as refusal:
            if visit.is_partial:
                raise
            visit.refuse(refusal)
            return self.view(visit)
        return go_to(answer) if isinstance(answer, str) else answer


class Pages:
    """The pages of one module."""

    def __init__(self) -> None:
        self.router = APIRouter()

    def at(self, path: str, *, is_public: bool = False) -> Callable[[View], Page]:
        def add(view: View) -> Page:
            page = Page(view, is_public)
            self.router.add_api_route(path, page.serve, methods=["GET", "HEAD", "POST"])
            return page

        return add


def _sealed(visit: Visit, response: Response) -> Response:
    request = visit.request
    response.headers["Cache-Control"] = "no-store"
    response.headers["Referrer-Policy"] = "same-origin"
    # Browsers show a PDF through a page of their own, which this policy would blank.
    if response.media_type != "application/pdf":
        response.headers["Content-Security-Policy"] = POLICY
    if visit.session.owner is None or request.state.owner is not None:
        set_cookie(request, response, TOKEN_COOKIE, visit.session.token)
    if visit.flashes:
        set_cookie(request, response, FLASH_COOKIE, packed(visit.flashes), 60)
    elif FLASH_COOKIE in request.cookies and not visit.is_partial:
        response.delete_cookie(FLASH_COOKIE)
    return response
