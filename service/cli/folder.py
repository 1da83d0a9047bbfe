"""A folder of documents, taken as the sections of one event."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pairwright.model.errors import UnknownPlayer
from pairwright.model.ids import fresh_id
from pairwright.model.names import sorted_words
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.validation import refusing_invalid
from pairwright.service.cli.document import AmbiguousName, Document, opened
from pairwright.service.cli.shared import load, warn
from pairwright.service.events.changes import Change
from pairwright.service.events.event import Event, Section
from pairwright.service.events.festival import Attendee, InSection
from pairwright.service.files import printable

PASSED_OVER = Phrase("file-passed-over", "{path} is passed over. {reason}")


class NoDocuments(Refusal):
    code = "no-documents"
    message = "{path} is not a folder of JSON documents. Make one from the entry list first."


class Folder:
    def __init__(self, path: Path, documents: dict[Path, Document], faults: list[Notice]) -> None:
        if not documents:
            raise NoDocuments(path=printable(path), details=faults)
        warn(faults)
        self.is_whole = not faults
        self.documents: dict[str, Document] = {}
        for file, document in documents.items():
            self.documents[fresh_id(file.stem, self.documents)] = document
        sections = [Section(id=id, tournament=d.tournament) for id, d in self.documents.items()]
        self.event = Event(sections=sections)

    def apply(self, change: Change) -> list[Notice]:
        with refusing_invalid():
            event, warnings = change.apply(self.event)
        # A document has no drafts.
        self.event = event.replace(sections=[s.replace(draft=False) for s in event.sections])
        for section in self.event.sections:
            self.documents[section.id].tournament = section.tournament
        return warnings

    def find(self, typed: str) -> InSection:
        """By id or name in any section, or as `juniors:ana` in one."""
        section, _, rest = typed.partition(":")
        if section in self.documents:
            return InSection(section=section, player=self.documents[section].id_of(rest))
        found = []
        for id, document in self.documents.items():
            try:
                found.append(InSection(section=id, player=document.id_of(typed)))
            except UnknownPlayer:
                continue
        found = [one for one in found if one.player == typed] or found
        if len(found) > 1:
            raise AmbiguousName(name=typed, ids=[f"{one.section}:{one.player}" for one in found])
        if not found:
            raise UnknownPlayer(id=typed)
        return found[0]

    def listed(self, attendees: Iterable[Attendee]) -> list[str]:
        """Each by name and section. Namesakes also get the id by which `find` tells them apart."""
        sections = {section.id: section for section in self.event.sections}
        everyone = (entrant for s in sections.values() for entrant in s.tournament.entrants)
        bearers = Counter(sorted_words(entrant.shown_name) for entrant in everyone)
        lines = []
        for one in attendees:
            id = f", {one.section}:{one.id}" if bearers[sorted_words(one.name)] > 1 else ""
            lines.append(f"{one.name} ({sections[one.section].name}{id})")
        return lines


def files_in(path: Path) -> list[Path]:
    return sorted(path.glob("[!.]*.json")) if path.is_dir() else [path]


@contextmanager
def sections_in(path: Path, *, changes: bool) -> Iterator[Folder]:
    """A file that cannot be read stops no other. A single document is an event of one section."""
    documents, faults = {}, []
    with ExitStack() as stack:
        for file in files_in(path):
            try:
                documents[file] = (
                    stack.enter_context(opened(file)) if changes else Document(load(file))
                )
            except Refusal as refusal:
                faults.append(PASSED_OVER(path=printable(file), reason=refusal.notice))
        yield Folder(path, documents, faults)
