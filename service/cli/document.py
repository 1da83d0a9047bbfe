"""Changing a document on disk: all of a command's edits are kept, or none."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from pairwright.exports import read, write
from pairwright.exports.files import Reading
from pairwright.model.document import Entrant, Player, Tournament
from pairwright.model.edits import Edit
from pairwright.model.edits.base import find
from pairwright.model.errors import UnknownPlayer
from pairwright.model.ids import fresh_id
from pairwright.model.names import name_words
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.seeding import seeding_method
from pairwright.model.validation import refusing_invalid
from pairwright.service.cli.terminal import deliver, tell, warn
from pairwright.service.file_names import unique_stems
from pairwright.service.files import (
    not_accessible,
    printable,
    read_file,
    write_atomically,
)
from pairwright.service.outputs import FileExists, check_suffix
from pairwright.service.tasks.task import as_output

_LOCK_WAIT_SECONDS = 60

CLOSEST_IDS = Phrase("closest-ids", "The closest are: {ids}.")
DISCARD_OPTION = Phrase("discard-results-option", "To confirm it, add --discard-results.")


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


class Document:
    """A tournament being edited."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.tournament: Tournament = reading.tournament
        self.warnings: list[Notice] = []

    def apply(self, edit: Edit) -> None:
        before, self.tournament = self.tournament, edit.apply(self.tournament)
        self.warnings += edit.warnings(before, self.tournament)

    def id_of(self, typed: str) -> str:
        """Of someone who is paired: a player, or in a team event a team."""
        return _found(typed, self.tournament.entrants).id

    def player_id(self, typed: str) -> str:
        return _found(typed, self.tournament.players).id

    def entry(self, typed: str) -> Entrant:
        """A team or a player. A TRF numbers both from 1, and then a number means the team."""
        return _found(typed, [*self.tournament.teams, *self.tournament.players])

    def name_of(self, id: str) -> str:
        return find(self.tournament, id).shown_name

    def coming(self, round: int | None) -> int:
        """The round that an edit was for: the one named, else the next."""
        return round or self.tournament.rounds_paired + 1


def about(entry: Entrant) -> dict[str, Any]:
    """The fields by which an edit names this very entry, whoever else has its id."""
    return {"player": entry.id, "member": isinstance(entry, Player)}


def _found(typed: str, entries: Sequence[Entrant]) -> Entrant:
    """By id, by whole name, or by words of a name, if they fit only one entry."""
    for entry in entries:
        if entry.id == typed:
            return entry
    words = name_words(typed)
    fit = [e for e in entries if words and words == name_words(e.name)]
    fit = fit or [e for e in entries if words and words < name_words(e.name)]
    if len(fit) > 1:
        raise AmbiguousName(name=typed, ids=[entry.id for entry in fit])
    if not fit:
        closest = get_close_matches(fresh_id(typed, ()), [entry.id for entry in entries])
        raise UnknownPlayer(id=typed, details=[CLOSEST_IDS(ids=closest)] if closest else [])
    return fit[0]


@contextmanager
def opened(path: Path) -> Iterator[Document]:
    """Commands on one file take turns, so that two terminals never lose each other's results."""
    real = path.resolve()
    lock = FileLock(real.with_name(f".{real.name}.lock"), timeout=_LOCK_WAIT_SECONDS)
    try:
        # The file is not opened yet: on Windows, that would keep the lock's holder from saving.
        path.stat()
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
    warn(document.warnings)


def create(documents: dict[str, Tournament], out: Path | None, overwrite: bool) -> None:
    """One document to stdout or to a .json file, or each under its name into a folder."""
    if out is None or str(out) == "-":
        (tournament,) = documents.values()
        deliver(as_output(write(tournament, "json")), None)
        return
    if not out.is_dir() and out.suffix.lower() != ".json":
        check_suffix(out, ".json", as_folder=True)
    stems = unique_stems(list(documents))
    paths = [out] if out.suffix.lower() == ".json" else [out / f"{stem}.json" for stem in stems]
    for path in paths:
        if path.exists() and not overwrite:
            raise FileExists(path=printable(path))
    try:
        paths[0].parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise not_accessible(out, error) from None
    for path, tournament in zip(paths, documents.values(), strict=True):
        write_atomically(path, write(tournament, "json").data)
        rules = f"system {tournament.system}, seeding {seeding_method(tournament)}"
        tell(f"{printable(path)}: {len(tournament.entrants)} entered, {rules}.")
