"""What a change has to say, carried in a cookie to the page that follows it."""

import base64
import json
from typing import NamedTuple

from fastapi import Request

FLASH_COOKIE = "pairwright_flash"

# Browsers drop a cookie of more than 4,096 bytes.
_MOST_BYTES = 3500


class Flash(NamedTuple):
    kind: str
    text: str


def flashes_of(request: Request) -> list[Flash]:
    try:
        data = base64.urlsafe_b64decode(request.cookies.get(FLASH_COOKIE, "") + "==")
        return [Flash(str(kind), str(text)) for kind, text in json.loads(data.decode())]
    except (ValueError, TypeError):
        return []


def packed(flashes: list[Flash]) -> str:
    """As many of the first as fit."""
    kept = flashes[:20]
    while len(value := _encoded(kept)) > _MOST_BYTES:
        kept.pop()
    return value


def _encoded(flashes: list[Flash]) -> str:
    data = json.dumps(flashes, ensure_ascii=False).encode(errors="replace")
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
