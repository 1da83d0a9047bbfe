"""Refusals that come from running as a service, not from the rules of a tournament."""

from collections.abc import Mapping
from typing import ClassVar

from pairwright.model.notices import Refusal


class ServiceRefusal(Refusal):
    """A refusal with an HTTP status of its own, where its kind does not say enough."""

    status: ClassVar[int]
    headers: ClassVar[Mapping[str, str]] = {}


class TryLater(ServiceRefusal):
    kind = "limit"
    status = 429
    headers: ClassVar[Mapping[str, str]] = {"Retry-After": "1"}


class InternalError(ServiceRefusal):
    code = "internal-error"
    message = "Pairwright failed on this input. Report it, with the input and the server's log."
    status = 500


class ShuttingDown(ServiceRefusal):
    code = "shutting-down"
    message = "The server is shutting down. Try again shortly."
    status = 503
    headers = TryLater.headers


class DatabaseUnavailable(ServiceRefusal):
    code = "database-unavailable"
    message = "The server cannot use its database just now. Try again shortly."
    status = 503
    headers = TryLater.headers
