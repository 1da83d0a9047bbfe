"""What every request must pass before a route sees it."""

from collections.abc import Mapping
from typing import ClassVar
from urllib.parse import urlsplit

from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from pairwright.model.notices import Refusal
from pairwright.service.refusals import ServiceRefusal, TryLater
from pairwright.service.settings import Settings, is_loopback
from pairwright.service.store.database import Store
from pairwright.service.store.keys import LOCAL_OWNER, key_id, owner_of
from pairwright.service.web import bodies
from pairwright.service.web.dependencies import KeyRequired
from pairwright.service.web.problems import problem_response

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_PROBES = ("/healthz", "/readyz")
# A hall's phones may all come from one address, and what they read is worked out only once.
_FOR_THE_HALL = ("/live/", "/static/")
_RATE_SECONDS = 2
_PROXY_HEADERS = (
    *("forwarded", "via", "x-forwarded", "x-original-", "x-real-ip", "x-client-ip"),
    *("true-client-ip", "cdn-loop", "cf-", "x-envoy-", "tailscale-"),
)


class ProxiedWithoutKeys(ServiceRefusal):
    code = "proxied-without-keys"
    message = (
        "This server asks for no key, so it refuses requests that come through a proxy. "
        "Make a key, and start it with PAIRWRIGHT_REQUIRE_KEYS=true."
    )
    status = 403


class UnknownHost(ServiceRefusal):
    code = "unknown-host"
    message = "This server does not answer to {host!r}. Add it to PAIRWRIGHT_ALLOWED_HOSTS."
    status = 403


class ForeignOrigin(ServiceRefusal):
    code = "foreign-origin"
    message = "Pages of {origin!r} may not use this server. Add it to PAIRWRIGHT_CORS_ORIGINS."
    status = 403


class TooManyRequests(TryLater):
    code = "too-many-requests"
    message = "The limit is {limit} requests a second. Slow down, or send the work as one job."
    headers: ClassVar[Mapping[str, str]] = {"Retry-After": str(_RATE_SECONDS)}


class NulInAddress(Refusal):
    code = "nul-in-address"
    message = "The address holds a NUL character (%00). Remove it."


class Guard:
    """Checks host, origin, key, rate and body, and leaves the caller in `request.state.owner`."""

    def __init__(self, app: ASGIApp, settings: Settings, store: Store) -> None:
        self._app = app
        self._settings = settings
        self._store = store
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in _PROBES:
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        try:
            self._check_proxy(scope, headers)
            self._check_host(headers)
            self._check_origin(scope["method"], headers)
            scope.setdefault("state", {}).update(await self._admit(scope, headers))
            if "\0" in scope["path"] or b"%00" in scope["query_string"]:
                raise NulInAddress()
            receive = await bodies.checked(scope, receive, self._settings)
        except Refusal as refusal:
            return await problem_response(refusal)(scope, receive, send)
        except ClientDisconnect:
            return None
        if f"https://{headers.get('host', '').lower()}" == self._settings.public_url:
            scope["scheme"] = "https"
        return await self._app(scope, receive, send)

    def _check_proxy(self, scope: Scope, headers: Headers) -> None:
        """Without keys the caller must be on this machine, and a proxy makes anyone seem to be.

        Unless it is told to, nginx adds no header. It then gives itself away by using HTTP/1.0.
        """
        if not self._settings.needs_keys and (
            scope["http_version"] == "1.0"
            or any(name.startswith(_PROXY_HEADERS) for name in headers)
        ):
            raise ProxiedWithoutKeys()

    def _check_host(self, headers: Headers) -> None:
        """A page can point its own name at 127.0.0.1, but cannot hide that name."""
        allowed = self._settings.allowed_hosts
        if self._settings.needs_keys and not allowed:
            return
        host = headers.get("host", "")
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            name = ""
        if not is_loopback(name) and name not in (
            *allowed,
            urlsplit(self._settings.public_url or "").hostname,
        ):
            raise UnknownHost(host=host[:200])

    def _check_origin(self, method: str, headers: Headers) -> None:
        """Browsers say which page a request comes from. Other clients send neither header."""
        origin = headers.get("origin", "").lower()
        site = headers.get("sec-fetch-site")
        allowed = self._settings.cors_origins
        # "*" is honoured only where every caller must show a key.
        if origin in (*allowed, self._settings.public_url) or (
            "*" in allowed and "authorization" in headers and self._settings.needs_keys
        ):
            return
        if site == "same-origin" or origin.partition("://")[2] == headers.get("host", "").lower():
            return
        if method in _SAFE_METHODS and (not origin or self._settings.needs_keys):
            return
        if origin or site not in (None, "none"):
            raise ForeignOrigin(origin=origin[:200])

    async def _admit(self, scope: Scope, headers: Headers) -> dict[str, str | None]:
        scheme, _, key = headers.get("authorization", "").partition(" ")
        key = key.strip() if scheme.lower() == "bearer" else ""
        if key:
            owner = await run_in_threadpool(owner_of, self._store, key)
        else:
            owner = None if self._settings.needs_keys else LOCAL_OWNER
        if (
            key
            or scope["method"] not in _SAFE_METHODS
            or not scope["path"].startswith(_FOR_THE_HALL)
        ):
            self._spend(owner or f"address:{(scope.get('client') or ('',))[0]}")
        changes = scope["method"] not in _SAFE_METHODS and scope["path"].startswith("/v1/")
        # Refused here, so that nobody without a key has a body read.
        if owner is None and (key or changes):
            raise KeyRequired()
        return {"owner": owner, "author": key_id(key) if key else "api"}

    def _spend(self, caller: str) -> None:
        rate = self._settings.request_rate
        if rate and not self._limiter.hit(
            RateLimitItemPerSecond(rate * _RATE_SECONDS, _RATE_SECONDS), caller
        ):
            raise TooManyRequests(limit=rate)
