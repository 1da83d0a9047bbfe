"""Answers as files: the format that a name asks for, and which files may be replaced."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from os import fsencode
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from pairwright.exports.formats import WRITERS
from pairwright.model.notices import Refusal
from pairwright.service.files import printable, write_atomically
from pairwright.service.tasks.task import Task

BINARY = (".pb", ".pdf", ".xlsx")

_SUFFIXES = {"table": ".txt", "cpsat": ".pb"} | {to: w.suffix for to, w in WRITERS.items()}
_DOCUMENT_START = b'{\n  "format": '
_PLAIN_TEXT = ("", ".txt", ".text", ".out", ".log")
# Whatever opens a file so named expects one format. Other endings, such as .dat, promise none.
_PROMISING = {
    *_SUFFIXES.values(),
    *BINARY,
    *(".csv", ".pairs", ".lp", ".mps", ".tsv", ".htm", ".html", ".png", ".jpg", ".svg", ".zip"),
    *(".doc", ".docx", ".odt", ".rtf", ".xls", ".ods"),
}


class WrongSuffix(Refusal):
    code = "wrong-suffix"
    message = (
        "The name {path} does not fit what would be written. End it in one of these: {choices}."
    )


class SuffixAmbiguous(Refusal):
    code = "suffix-ambiguous"
    message = "{path} could be any of these: {choices}. Name one with --{flag}."


class FileExists(Refusal):
    code = "file-exists"
    message = "{path} exists, and may hold results. Choose another name, or add --overwrite."


def suffix_of(task: Task, options: Mapping[str, Any]) -> str:
    """Of the file that a task would write. A task with no choice of format gives JSON or a PDF."""
    if option := task.format_option:
        return _suffix(options.get(option) or task.options.model_fields[option].default)
    return ".json" if task.result else ".pdf"


def _suffix(format: str) -> str:
    return _SUFFIXES.get(format, f".{format}")


def with_format_of(out: Path, task: Task, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options with the format that the name asks for, unless they name one that fits it."""
    option, suffix = task.format_option, out.suffix.lower()
    if not option or option in options:
        check_suffix(out, suffix_of(task, options))
        return dict(options)
    fitting = [format for format in task.formats if _suffix(format) == suffix]
    if len(fitting) > 1:
        raise SuffixAmbiguous(path=printable(out), choices=fitting, flag=option)
    if not fitting and suffix not in _PLAIN_TEXT:
        choices = list(dict.fromkeys(map(_suffix, task.formats)))
        raise WrongSuffix(path=printable(out), choices=choices)
    return {**options, option: fitting[0]} if fitting else dict(options)


def check_suffix(out: Path, written: str, *, as_folder: bool = False) -> None:
    suffix = out.suffix.lower()
    is_plain = suffix in _PLAIN_TEXT and written not in BINARY and not as_folder
    if suffix != written and suffix in _PROMISING and not is_plain:
        raise WrongSuffix(path=printable(out), choices=[written])


def check_replaceable(path: Path, *, documents: bool = False) -> None:
    if path.is_file() and not is_ours(path, documents=documents):
        raise FileExists(path=printable(path))


def is_ours(path: Path, *, documents: bool = False) -> bool:
    """Whether a file holds only an earlier answer, which nobody has changed since.

    A document that was converted may be the live event by now, so it counts only if asked.
    """
    with suppress(OSError):
        data = path.read_bytes()
        if data.startswith(_DOCUMENT_START) and not documents:
            return False
        return not data or _is_json_answer(data) or _record(path).read_bytes() == _digest(data)
    return False


def write_answer(path: Path, data: bytes, *, durable: bool = True) -> None:
    write_atomically(path, data, durable=durable)
    if path.is_file() and not _is_json_answer(data):
        # Without its record the file is only asked about, the next time that it is in the way.
        with suppress(OSError):
            _record(path).write_bytes(_digest(data))


def _is_json_answer(data: bytes) -> bool:
    """A result has its warnings, and a failure its code. No document has either."""
    if not data.startswith((b'{"', b'{\n  "code": ')):
        return False
    with suppress(ValueError, RecursionError):
        fields = json.loads(data).keys()
        return "warnings" in fields or fields >= {"code", "message", "details"}
    return False


def _record(path: Path) -> Path:
    """Other formats have no room for a mark, so their checksums are kept in the user's cache."""
    return _records() / sha256(fsencode(path.resolve())).hexdigest()


@cache
def _records() -> Path:
    folder = user_cache_path("pairwright") / "written"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _digest(data: bytes) -> bytes:
    return sha256(data).digest()
