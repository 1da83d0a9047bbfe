"""Who is at the console, and the token that their forms must carry.

A session's cookie is a random secret, of which the database keeps only a hash. So every server
on the database can check it with no shared secret to set up, and none can make it up again.
"""

import hmac
import re
import secrets
from dataclasses import dataclass
from datetime import timedelta

from fastapi import Request, Response

from pairwright.service.refusals import ServiceRefusal
from pairwright.service.store.database import Store
from pairwright.service.store.keys import end_session, open_session, owner_of_session

SESSION_COOKIE = "pairwright_session"
TOKEN_COOKIE = "pairwright_token"

YEAR = 365 * 24 * 3600
_LASTING = timedelta(days=14)
_TOKEN = re.compile(r"[0-9a-f]{32}")


class WrongKey(ServiceRefusal):
    code = "wrong-key"
    message = "This key is not known here, or has been revoked. Check it, or ask for a new one."
    status = 403


class SignedOut(ServiceRefusal):
    code = "signed-out"
    message = "You are not signed in, so nothing was changed. Sign in and try again."
    status = 403


class FormExpired(ServiceRefusal):
    code = "form-expired"
    message = "This form has expired, so nothing was changed. Reload the page and try again."
    status = 403


@dataclass(frozen=True)
class Session:
    owner: str | None
    token: str

    def check(self, token: str) -> None:
        if not hmac.compare_digest(token.encode(errors="replace"), self.token.encode()):
            raise FormExpired


def session_of(request: Request, store: Store) -> Session:
    """The signed-in session, else that of whoever the guard let in, who may be nobody."""
    secret = request.cookies.get(SESSION_COOKIE)
    if request.state.owner is None and secret and (owner := owner_of_session(store, secret)):
        # Pages show the token, so the secret must not follow from it.
        return Session(owner, hmac.new(secret.encode(), b"form token", "sha256").hexdigest())
    token = request.cookies.get(TOKEN_COOKIE, "")
    return Session(request.state.owner, token if _TOKEN.fullmatch(token) else secrets.token_hex(16))


def sign_in(request: Request, response: Response, store: Store, key: str) -> None:
    secret = open_session(store, key, _LASTING)
    if secret is None:
        raise WrongKey(field="key")
    set_cookie(request, response, SESSION_COOKIE, secret, int(_LASTING.total_seconds()))


def sign_out(request: Request, response: Response, store: Store) -> None:
    """The session ends on the server too, so a copy of its cookie is of no use."""
    if secret := request.cookies.get(SESSION_COOKIE):
        end_session(store, secret)
    response.delete_cookie(SESSION_COOKIE)


def set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int | None = None
) -> None:
    is_secure = request.url.scheme == "https"
    response.set_cookie(name, value, seconds, httponly=True, samesite="lax", secure=is_secure)
