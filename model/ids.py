"""Ids for entries that come without one."""

import re
from collections.abc import Container

from anyascii import anyascii

_LONGEST = 40


def fresh_id(name: str, taken: Container[str]) -> str:
    """An id that can be typed on any keyboard and put in an address: `ana-soto`, `ana-soto-2`."""
    stem = "-".join(re.findall("[a-z0-9]+", anyascii(name).lower()))[:_LONGEST].strip("-") or "id"
    id, copy = stem, 1
    while id in taken:
        copy += 1
        id = f"{stem}-{copy}"
    return id
