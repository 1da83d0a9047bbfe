"""Making an event public, and the poster that leads to its page."""

import io
import re

import segno
from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.model.notices import Refusal
from pairwright.service.console.forms import Field
from pairwright.service.console.routing import EVENT, Pages
from pairwright.service.console.sessions import YEAR, set_cookie
from pairwright.service.console.visits import Visit, go_to
from pairwright.service.events.changes import ChangeEvent
from pairwright.service.settings import is_loopback

pages = Pages()

# The address is the server's and not the event's, so it is kept for every poster.
_ADDRESS_COOKIE = "pairwright_address"
_ADDRESS = Field(
    "address",
    N_("Address of this server"),
    help=N_("As phones reach it, such as http://192.168.1.20:8000."),
)
_SERVER = re.compile(r"https?://([\w.-]{1,200}|\[[0-9a-f:]{2,45}\])(:\d{1,5})?", re.ASCII | re.I)


class NotAnAddress(Refusal):
    code = "form-not-an-address"
    message = "Type an address that starts with http:// or https:// and has no path."


@pages.at(f"{EVENT}/share")
def share(visit: Visit) -> Response:
    settings, server = visit.settings, _server(visit)
    # A request that came under another name has passed a proxy, as phones will.
    has_proxy = settings.public_url or not is_loopback(visit.request.url.hostname or "")
    return visit.render(
        "share.html",
        fields=[_ADDRESS],
        server=server,
        is_out_of_reach=is_loopback(settings.host) and not has_proxy,
        is_local_address=is_loopback(re.sub(r"^\w+://\[?|\]?(:\d+)?$", "", server)),
    )


@share.action
def make_public(visit: Visit) -> None:
    visit.change(ChangeEvent(public=bool(visit.text("public"))), even_if_stale=True)


@share.action
def use_address(visit: Visit) -> Response:
    """A blank one goes back to the server's own."""
    address = (visit.read([_ADDRESS])["address"] or "").rstrip("/")
    if address and not _SERVER.fullmatch(address):
        raise NotAnAddress(field="address")
    response = go_to(visit.here)
    set_cookie(visit.request, response, _ADDRESS_COOKIE, address, YEAR)
    return response


@pages.at(f"{EVENT}/share/code.svg")
def qr_code(visit: Visit) -> Response:
    picture = io.BytesIO()
    code = segno.make(f"{_server(visit)}/live/{visit.stored.id}", error="m", micro=False)
    code.save(picture, kind="svg", scale=8, light="#fff")
    return Response(picture.getvalue(), media_type="image/svg+xml")


def _server(visit: Visit) -> str:
    kept = visit.request.cookies.get(_ADDRESS_COOKIE, "")
    own = visit.settings.public_url or visit.request.base_url
    return kept if _SERVER.fullmatch(kept) else str(own).rstrip("/")
