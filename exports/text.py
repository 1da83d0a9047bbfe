"""Bytes to lines of text, however the file was saved."""

import codecs
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from pairwright.model.notices import Notice, Phrase

ENCODING_GUESSED = Phrase(
    "encoding-guessed",
    "The file is not UTF-8 and was read as {encoding}, so line {line} says {value!r}. "
    "If that is wrong, save the file as UTF-8.",
)

# Central European and Turkish pages are left out: Spanish ñ is often taken for their ń.
CODE_PAGES = ("cp1252", "cp1251", "cp1253", "cp950", "gb18030", "cp932", "cp949")
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_MARKS = codecs.BOM_UTF8 + codecs.BOM_UTF16_LE
# DOS programs end a file with Ctrl-Z.
_PADDING = "\x1a\x00"


def decode(data: bytes, code_pages: Sequence[str] = CODE_PAGES) -> tuple[str, str]:
    """The text and the encoding that it was read in: Unicode, or one of `code_pages`."""
    # Loading chardet takes longer than pairing a small round, and most files do not need it.
    with suppress(UnicodeDecodeError):
        text = data.decode("utf-8-sig").rstrip(_PADDING)
        # UTF-16 passes for UTF-8 with a NUL beside each plain letter.
        if text.count("\x00") * 20 <= len(text):
            return text, "utf-8"
    import chardet

    data = data.removeprefix(codecs.BOM_UTF8)
    # Ratings and results would drown the few names that tell.
    words = (word[0] for word in re.finditer(rb"[^\s,;]+", data) if not word[0].isascii())
    found = chardet.detect(
        data if b"\x00" in data[:100] else b"\n".join(islice(words, 5000)),
        include_encodings=[*_WIDE, *code_pages],
        no_match_encoding=code_pages[0],
        empty_input_encoding=code_pages[0],
        compat_names=False,
    )
    encoding = found["encoding"] or code_pages[0]
    return data.decode(encoding, "replace").lstrip("\ufeff").rstrip(_PADDING), encoding


def guess_shown(text: str, encoding: str) -> list[Notice]:
    """For a code page, a warning with the first words that depend on it."""
    if not encoding.startswith("utf"):
        for number, line in enumerate(split_lines(text), 1):
            if words := [word for word in line.split() if not word.isascii()]:
                return [ENCODING_GUESSED(encoding=encoding, line=number, value=words[0][:60])]
    return []


def ascii_view(data: bytes) -> bytes:
    """The file with its ASCII readable in any encoding: enough to tell its format cheaply."""
    return data.replace(b"\x00", b"").lstrip(_MARKS)


def split_lines(text: str) -> list[str]:
    """Split at LF, CRLF and CR only: `splitlines` also breaks at characters found in names."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
