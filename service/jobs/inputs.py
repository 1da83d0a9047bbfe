"""What a job is made of: sections from documents, files and zips, a task and its options."""

import hashlib
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from pairwright.exports.formats import reader_of
from pairwright.model.document import Tournament
from pairwright.model.errors import InvalidField, LimitExceeded
from pairwright.model.notices import N_, Refusal
from pairwright.model.validation import refusing_invalid
from pairwright.service.settings import Settings

MAX_NAME = 200

_ZIP_ENTRY = b"PK\x01\x02"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)
# The others are unpacked without a bound on memory, whatever size their entry declares.
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.[^./]|~\$|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_JSON_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*+[{\[]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")


class EmptyJob(Refusal):
    code = "empty-job"
    message = "The job has no sections. Send documents, files, or a zip that holds some."


class BadJobBody(Refusal):
    code = "bad-job-body"
    message = "The job is not valid JSON: {reason}. Correct it, or send it as files."


class BadZip(Refusal):
    code = "bad-zip"
    message = "{name} is damaged, encrypted or compressed in an unusual way. Make a plain zip."


class ZipTooLarge(Refusal):
    code = "zip-too-large"
    message = "A job may unpack to {limit} bytes. Split it into several."
    kind = "limit"


class JobRequest(BaseModel):
    """A job of documents. A fault inside one fails that section, not the request."""

    model_config = ConfigDict(extra="forbid")

    sections: list[SkipValidation[Tournament | str]] = Field(
        default_factory=list,
        min_length=1,
        description="Each a tournament document, or the text of a readable file.",
    )
    name: str | None = Field(None, description="Instead of the query parameter.")
    task: str | None = Field(None, description="Instead of the query parameter.")
    options: dict[str, Any] = Field({}, description="Instead of the query parameters.")


class Section(NamedTuple):
    name: str
    stem: str
    """What the file of its result is named after."""
    data: bytes


@dataclass(frozen=True)
class Submission:
    sections: list[Section]
    task: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    name: str = ""

    @property
    def shown_name(self) -> str:
        """Left out, it is the first section's, with the number of the others."""
        others = f" +{len(self.sections) - 1}" if self.sections[1:] else ""
        return _printable(self.name.strip())[:MAX_NAME] or self.sections[0].name + others

    def fingerprint(self) -> str:
        """Equal for a request that is sent again, whatever its boundaries or zip dates."""
        asked = [self.task, self.options, *filter(None, [self.name])]
        digest = hashlib.sha256(json.dumps(asked, sort_keys=True).encode())
        for section in self.sections:
            digest.update(f"{section.name}\0{len(section.data)}\0".encode())
            digest.update(section.data)
        return digest.hexdigest()


def looks_like_json(body: bytes) -> bool:
    """Whether it opens an object or a list, after any byte order mark, in any Unicode encoding."""
    return _JSON_START.match(body) is not None


def from_body(body: bytes, settings: Settings) -> Submission:
    """A `JobRequest`, a zip or a single file, told apart by content."""
    if not body.strip():
        raise EmptyJob()
    if not looks_like_json(body):
        if not body.startswith(b"PK"):
            reader_of(body)  # A body that is no file at all is a bad request, not a failed section.
        return from_files([("section", body)], settings)
    try:
        given = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise BadJobBody(reason=str(error)[:200]) from None
    if not isinstance(given, dict) or (
        "sections" not in given and given.keys() - JobRequest.model_fields.keys()
    ):
        reason = N_("this is required. Send the documents as a list under this name")
        raise InvalidField(field="sections", path="sections", reason=reason)
    with refusing_invalid():
        request = JobRequest.model_validate(given)
    _check_count(len(request.sections), settings)
    sections = [_document(index, given) for index, given in enumerate(request.sections)]
    return Submission(sections, request.task, request.options, request.name or "")


def _document(index: int, given: object) -> Section:
    name = given.get("name") if isinstance(given, dict) else None
    name = _printable(name) if isinstance(name, str) and name.strip() else f"section-{index}"
    if isinstance(given, str):
        return Section(name, name, given.encode(errors="replace"))
    return Section(name, name, json.dumps(given, separators=(",", ":")).encode())


def from_files(files: Iterable[tuple[str, bytes]], settings: Settings) -> Submission:
    """Each file is a section, but for a zip, which gives one for each file in it."""
    sections: list[Section] = []
    room = settings.max_unpacked_bytes
    for upload in files:
        for name, data in _unpacked(*upload, room, settings):
            room -= len(data)
            name = _printable(name.replace("\\", "/"))
            sections.append(Section(name, PurePosixPath(name).stem, data))
            _check_count(len(sections), settings)
    if not sections:
        raise EmptyJob()
    return Submission(sections)


def _unpacked(name: str, data: bytes, room: int, settings: Settings) -> Iterator[tuple[str, bytes]]:
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield name, data
        return
    # Listing millions of entries would be slow. A section may come with a folder and litter.
    _check_count(data.count(_ZIP_ENTRY) // 4, settings)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "[Content_Types].xml" in archive.namelist():
                yield name, data  # A spreadsheet is a zip too.
                return
            entries = [entry for entry in archive.infolist() if _is_section(entry)]
            _check_count(len(entries), settings)
            if sum(entry.file_size for entry in entries) > room:
                raise ZipTooLarge(limit=settings.max_unpacked_bytes)
            for entry in entries:
                yield entry.filename, _read(archive, entry)
    except _ZIP_FAULTS:
        raise BadZip(name=_printable(name)) from None


def _is_section(entry: zipfile.ZipInfo) -> bool:
    path = entry.filename.replace("\\", "/")
    return not path.endswith("/") and not _LITTER.search(path)


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.compress_type not in _ZIP_METHODS:
        raise zipfile.BadZipFile
    with archive.open(entry) as file:
        # Asking for a size keeps an entry that understates its own from filling memory.
        return file.read(entry.file_size + 1)


def _check_count(count: int, settings: Settings) -> None:
    if count > settings.max_sections:
        raise LimitExceeded(field="sections", limit=settings.max_sections, things="sections")


def _printable(name: str) -> str:
    return _UNPRINTABLE.sub("_", name[:255])
