"""Changing a document on disk: all of a command's edits are kept, or none."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pairwright.exports import read, write
from pairwright.exports.files import Reading
from pairwright.model.document import Tournament
from pairwright.model.edits import Edit
from pairwright.model.errors import UnknownPlayer
from pairwright.model.notices import Refusal
from pairwright.model.seeding import alphabetical
from pairwright.model.validation import refusing_invalid
from pairwright.service.cli.shared import deliver, tell
from pairwright.service.files import (
    not_accessible,
    printable,
    read_file,
    unique_stems,
    write_atomically,
)
from pairwright.service.tasks.task import as_output
from pairwright.solver.by_hand import apply_edit

_LOCK_WAIT_SECONDS = 60


class NotADocument(Refusal):
    code = "not-a-document"
    message = (
        "{path} is a {format} file, which cannot hold every edit. Make a document of it first: "
        "pairwright convert {path} --to json -o event.json"
    )


class FileBusy(Refusal):
    code = "file-busy"
    message = "Another command is changing {path}. Wait for it to end, then try again."


class AmbiguousName(Refusal):
    code = "ambiguous-name"
    message = "{name!r} could be any of {ids}. Use the id."


class FileExists(Refusal):
    code = "file-exists"
    message = "{path} exists, and may hold results. Choose another name, or add --overwrite."


class Document:
    """A tournament being edited."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.tournament: Tournament = reading.tournament

    def apply(self, edit: Edit) -> None:
        self.tournament = apply_edit(self.tournament, edit)

    def id_of(self, typed: str) -> str:
        """An id, or a whole name that only one entry has."""
        entries = [*self.tournament.teams, *self.tournament.players]
        if any(entry.id == typed for entry in entries):
            return typed
        ids = [entry.id for entry in entries if _words(entry.name) == _words(typed)]
        if len(ids) > 1:
            raise AmbiguousName(name=typed, ids=ids)
        if not ids:
            raise UnknownPlayer(id=typed)
        return ids[0]


def _words(name: str) -> list[str]:
    return sorted(alphabetical(name).replace(",", " ").split())


@contextmanager
def opened(path: Path) -> Iterator[Document]:
    """Commands on one file take turns, so that two terminals never lose each other's results."""
    read_file(path)
    real = path.resolve()
    lock = FileLock(real.with_name(f".{real.name}.lock"), timeout=_LOCK_WAIT_SECONDS)
    try:
        lock.acquire()
    except Timeout:
        raise FileBusy(path=printable(path)) from None
    except OSError as error:
        raise not_accessible(path, error) from None
    try:
        document = Document(read(read_file(path)))
        if document.reading.format != "json":
            raise NotADocument(path=printable(path), format=document.reading.format)
        with refusing_invalid():
            yield document
        write_atomically(path, write(document.tournament, "json").data)
    finally:
        lock.release()


def create(documents: dict[str, Tournament], out: Path | None, overwrite: bool) -> None:
    """One document to stdout or to a .json file, or each under its name into a folder."""
    if out is None:
        (tournament,) = documents.values()
        deliver(as_output(write(tournament, "json")), None)
        return
    stems = unique_stems(list(documents))
    paths = [out] if out.suffix == ".json" else [out / f"{stem}.json" for stem in stems]
    for path in paths:
        if path.exists() and not overwrite:
            raise FileExists(path=printable(path))
    try:
        paths[0].parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise not_accessible(out, error) from None
    for path, tournament in zip(paths, documents.values(), strict=True):
        write_atomically(path, write(tournament, "json").data)
        tell(f"{printable(path)}: {len(tournament.entrants)} entered, system {tournament.system}.")
