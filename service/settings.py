"""How a server or worker is set up. Each setting is also read from `PAIRWRIGHT_<NAME>`."""

import ipaddress
import re
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveFloat,
    PositiveInt,
    ValidationError,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from pairwright.model.notices import Refusal
from pairwright.service.runner import cores

_MIB = 1 << 20


class BadSetting(Refusal):
    code = "bad-setting"
    message = "{variable} cannot be {value!r}: {reason}."


def _split(value: object) -> object:
    if isinstance(value, str):
        return value.replace(",", " ").lower().split()
    return value


def _networks(names: tuple[str, ...]) -> tuple[str, ...]:
    if names != ("*",):
        try:
            for name in names:
                ipaddress.ip_network(name)
        except ValueError:
            raise ValueError("give addresses or networks, such as 10.0.0.5,10.1.0.0/16") from None
    return names


def _origin(url: str) -> str:
    """As a browser writes it."""
    origin = url.lower().rstrip("/")
    if not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]+)?", origin):
        raise ValueError("give an address without a path, such as https://pairings.example")
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")


_Names = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]


class Settings(BaseSettings):
    """docs/deployment.md says what each of these does."""

    model_config = SettingsConfigDict(
        env_prefix="PAIRWRIGHT_", env_ignore_empty=True, frozen=True, allow_inf_nan=False
    )

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    database: str = "pairwright.db"
    workers: int = Field(default_factory=cores, ge=0, le=256)
    # More than there are cores, so that a few hard solves leave room for the easy ones.
    solvers: int = Field(default_factory=lambda: cores() + 4, ge=1, le=256)

    require_keys: bool = False
    allowed_hosts: _Names = ()
    cors_origins: _Names = ()
    trusted_proxies: Annotated[_Names, AfterValidator(_networks)] = ("127.0.0.1", "::1")
    public_url: Annotated[str, AfterValidator(_origin)] | None = None

    max_body_bytes: PositiveInt = 64 * _MIB
    max_nesting: int = Field(32, ge=1, le=200)
    max_unpacked_bytes: PositiveInt = 256 * _MIB
    max_sections: PositiveInt = 10_000
    max_queued_sections: PositiveInt = 100_000
    max_waiting_requests: PositiveInt = 256
    max_solve_seconds: PositiveFloat = Field(120, le=86_400)
    max_requests_per_second: PositiveInt | None = None

    retention_days: PositiveFloat = Field(7, le=36_500)
    shutdown_seconds: PositiveInt = 10
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["auto", "json", "text"] = "auto"

    @property
    def needs_keys(self) -> bool:
        """Whoever can reach the port from another machine must show a key."""
        return self.require_keys or not is_loopback(self.host)

    @property
    def request_rate(self) -> int | None:
        """Requests a second for each caller. The machine's own user is not limited unasked."""
        return self.max_requests_per_second or (200 if self.needs_keys else None)


def read_settings(**given: Any) -> Settings:
    """The settings given, then those of the environment, then the defaults."""
    try:
        return Settings(**given)
    except ValidationError as error:
        fault = error.errors()[0]
        variable = f"PAIRWRIGHT_{fault['loc'][0]}".upper()
        reason = fault["msg"].replace("Input", "it", 1).removeprefix("Value error, ")
        raise BadSetting(variable=variable, value=fault["input"], reason=reason) from None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
