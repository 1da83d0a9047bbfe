"""Who is at the console, and the token that their forms must carry.

A session is signed with the stored hash of the key that opened it. So every server on the
database can check it with no shared secret to set up, and it ends when the key is revoked.
"""

import hmac
import re
import secrets
from dataclasses import dataclass

from fastapi import Request, Response
from itsdangerous import BadSignature, URLSafeTimedSerializer

from pairwright.service.refusals import ServiceRefusal
from pairwright.service.store.database import Store
from pairwright.service.store.keys import api_keys, owner_of

SESSION_COOKIE = "pairwright_session"
TOKEN_COOKIE = "pairwright_token"
SESSION_SECONDS = 14 * 24 * 3600

_SESSION = re.compile(r"([0-9a-f]{12})\.([\w.-]+)", re.ASCII)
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
    if request.state.owner is None and (signed := _verified(request, store)):
        return signed
    token = request.cookies.get(TOKEN_COOKIE, "")
    return Session(request.state.owner, token if _TOKEN.fullmatch(token) else _new_token())


def sign_in(store: Store, key: str) -> str:
    """The value of the session cookie. It does not hold the key."""
    found = _key_in_use(store, key.split("_")[1]) if owner_of(store, key) else None
    if found is None:
        raise WrongKey(field="key")
    return f"{key.split('_')[1]}.{found[1].dumps(_new_token())}"


def set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int | None = None
) -> None:
    is_secure = request.url.scheme == "https"
    response.set_cookie(name, value, seconds, httponly=True, samesite="lax", secure=is_secure)


def _verified(request: Request, store: Store) -> Session | None:
    parts = _SESSION.fullmatch(request.cookies.get(SESSION_COOKIE, ""))
    if not parts or not (found := _key_in_use(store, parts[1])):
        return None
    owner, signer = found
    try:
        return Session(owner, signer.loads(parts[2], max_age=SESSION_SECONDS))
    except BadSignature:
        return None


def _key_in_use(store: Store, id: str) -> tuple[str, URLSafeTimedSerializer] | None:
    query = api_keys.select().where(api_keys.c.id == id, api_keys.c.revoked_at.is_(None))
    with store.reading() as connection:
        row = connection.execute(query).first()
    return (row.name, URLSafeTimedSerializer(row.digest, salt="console")) if row else None


def _new_token() -> str:
    return secrets.token_hex(16)
