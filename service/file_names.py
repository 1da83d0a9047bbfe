"""Users' text as the names of files."""

import os
import re

from anyascii import anyascii
from pathvalidate import sanitize_filename

_STEM_BYTES = 200


def safe_stem(name: str) -> str:
    """A user's text as a file name that is valid on any system and stays in its folder."""
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        name = anyascii(name)
    whole = name.encode(errors="replace").decode().strip(" .")
    stem = sanitize_filename(whole, "_", max_len=_STEM_BYTES, fs_encoding="utf-8")
    return stem or "section"


def unique_stems(names: list[str]) -> list[str]:
    """Safe stems that differ even where letter case is ignored: `open`, `open-2`, ...

    A stem never ends in `.error`, which would pass for another section's failure.
    """
    stems = [re.sub(r"(?i)\.(error)$", r"_\1", safe_stem(name)) for name in names]
    reserved = {stem.casefold() for stem in stems}
    count: dict[str, int] = {}
    unique = []
    for stem in stems:
        key = stem.casefold()
        count[key] = count.get(key, 0) + 1
        while count[key] > 1 and f"{key}-{count[key]}" in reserved:
            count[key] += 1
        unique.append(stem if count[key] == 1 else f"{stem}-{count[key]}")
    return unique
