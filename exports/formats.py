"""The formats that events are read from and written to. Each is imported on first use."""

from importlib import import_module
from pkgutil import resolve_name
from types import ModuleType
from typing import NamedTuple

from pairwright.exports.files import Reading, Written
from pairwright.exports.text import ascii_view
from pairwright.model.document import Tournament
from pairwright.model.errors import LimitExceeded, UnknownChoice
from pairwright.model.notices import Refusal

MAX_MEGABYTES = 64


class Writer(NamedTuple):
    function: str
    suffix: str
    """A batch names its files before it writes any."""


# Modules with `recognises(data)` and `read(data)`, in the order in which they are asked.
# Almost any text could be an entry list, so that comes last.
READERS = (
    "pairwright.exports.json_document",
    "pairwright.exports.trf.reader",
    "pairwright.exports.opengotha",
    "pairwright.exports.egd",
    "pairwright.exports.spreadsheets.entries",
)
WRITERS = {
    "json": Writer("pairwright.exports.json_document:write", ".json"),
    "trf16": Writer("pairwright.exports.trf.writer:write_trf16", ".trf"),
    "trf26": Writer("pairwright.exports.trf.writer:write_trf26", ".trf"),
    "egd": Writer("pairwright.exports.egd:write", ".h9"),
    "opengotha": Writer("pairwright.exports.opengotha:write", ".xml"),
    "pgn": Writer("pairwright.exports.pgn:write", ".pgn"),
}


class EmptyFile(Refusal):
    code = "empty-file"
    message = "The file is empty. Check that it was saved, and that it is the right one."


class UnknownFormat(Refusal):
    code = "unknown-format"
    message = (
        "This is not a file that Pairwright reads. Give a tournament document (JSON), a TRF, "
        "an OpenGotha file, an EGD table, or an entry list (CSV or XLSX) with a column of names."
    )


def read(data: bytes) -> Reading:
    """The event in a file of any known format, which is told from its content."""
    reading: Reading = reader_of(data).read(data)
    return reading


def reader_of(data: bytes) -> ModuleType:
    """The module that reads this file."""
    if len(data) > MAX_MEGABYTES * 2**20:
        raise LimitExceeded(limit=MAX_MEGABYTES, things="MB")
    if not ascii_view(data).strip():
        raise EmptyFile
    for reader in map(import_module, READERS):
        if reader.recognises(data):
            return reader
    raise UnknownFormat


def write(tournament: Tournament, to: str) -> Written:
    """The event as a file, in one of the formats of `WRITERS`."""
    if to not in WRITERS:
        raise UnknownChoice(field="to", value=to, option="format", choices=list(WRITERS))
    written: Written = resolve_name(WRITERS[to].function)(tournament)
    return written
