"""Bytes to lines of text, however the file was saved."""

import codecs
import re

# UTF-32's marks start with UTF-16's, so they come first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_SAMPLE = 65_536


def decode(data: bytes) -> tuple[str, str]:
    """The text and the encoding that it was read in."""
    encoding = _marked_encoding(data) or _unmarked_utf16(data) or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding == "utf-8":
            data = data.removeprefix(codecs.BOM_UTF8)
            encoding = _code_page(data)
        text = data.decode(encoding, errors="replace")
    # DOS programs end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a\x00"), encoding


def ascii_view(data: bytes) -> bytes:
    """The file with its ASCII readable in any encoding: enough to tell its format cheaply."""
    return data.replace(b"\x00", b"").lstrip(b"".join(_MARKS))


def split_lines(text: str) -> list[str]:
    """Split at LF, CRLF and CR only: `splitlines` also breaks at characters found in names."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _marked_encoding(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS.items() if data.startswith(mark)), None)


def _unmarked_utf16(data: bytes) -> str | None:
    """Digits, separators and line ends put a zero in every other byte."""
    sample = data[:_SAMPLE].rstrip(b"\x00")
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if abs(even - odd) * 20 <= len(sample):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _code_page(data: bytes) -> str:
    """Western names have an accent here and there; other scripts have whole words of high bytes."""
    sample = data[: _SAMPLE + 1 + data[_SAMPLE:].find(b"\n")]
    if not re.search(rb"[\x80-\xff]{4}", sample):
        return "cp1252"
    from charset_normalizer import from_bytes

    # Numbers and English headings would drown the few words that tell.
    words = [word for word in sample.split() if not word.isascii()]
    pages = ["gb18030", "cp950", "cp932", "cp949", "cp1251", "cp1253"]
    best = from_bytes(b" ".join(words), cp_isolation=pages).best()
    return best.encoding if best else "cp1252"
