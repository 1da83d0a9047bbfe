"""Ids for entries that come without one."""

import re
from bisect import bisect_left
from collections.abc import Container
from itertools import count

from anyascii import anyascii

_LONGEST = 40


def fresh_id(name: str, taken: Container[str]) -> str:
    """An id that can be typed on any keyboard and put in an address: `ana-soto`, `ana-soto-2`."""
    stem = "-".join(re.findall("[a-z0-9]+", anyascii(name).lower()))[:_LONGEST].strip("-") or "id"
    if stem not in taken:
        return stem

    def is_free(copy: int) -> bool:
        return f"{stem}-{copy}" not in taken

    # Counting up one by one would take seconds for a list in which thousands have one name.
    free = next(filter(is_free, (2**power for power in count(1))))
    return f"{stem}-{bisect_left(range(free), True, lo=free // 2 + 1, key=is_free)}"
