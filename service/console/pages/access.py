"""Signing in and out, and the choice of language."""

from fastapi import Response

from pairwright.exports.languages import N_, find_language
from pairwright.service.console import sessions
from pairwright.service.console.forms import Field
from pairwright.service.console.routing import Pages
from pairwright.service.console.templating import LANGUAGE_COOKIE
from pairwright.service.console.visits import Visit, go_to

pages = Pages()

_KEY = Field(
    "key",
    N_("API key"),
    "secret",
    N_("Whoever runs this server makes one with: pairwright keys create NAME"),
    required=True,
)


@pages.at("/sign-in", is_public=True)
def door(visit: Visit) -> Response:
    if visit.session.owner is not None:
        return go_to(visit.back())
    return visit.render("sign_in.html", fields=[_KEY])


@door.action
def sign_in(visit: Visit) -> Response:
    response = go_to(visit.back())
    sessions.sign_in(visit.request, response, visit.store, visit.read([_KEY])["key"])
    return response


@door.action
def sign_out(visit: Visit) -> Response:
    response = go_to("/sign-in")
    sessions.sign_out(visit.request, response, visit.store)
    return response


@pages.at("/language", is_public=True)
def language(visit: Visit) -> Response:
    return go_to("/")


@language.action
def choose(visit: Visit) -> Response:
    response = go_to(visit.back())
    if chosen := find_language(visit.text("language")):
        sessions.set_cookie(visit.request, response, LANGUAGE_COOKIE, chosen, sessions.YEAR)
    return response
