"""Bring the gettext catalogues in step with the source: `python -m tools.catalogues`.

Translations are kept, messages no longer used are dropped, and those still to translate are
listed. Name a language to start its catalogue: `python -m tools.catalogues fr`.
"""

import importlib
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import generate_po, read_po

from pairwright.exports.languages import ENGLISH, NOTICE_NOTE, catalogue_path, languages
from pairwright.model.notices import TEMPLATES
from pairwright.model.standings import tiebreak_codes

# Each English message, with the notes that tell a translator where it is said.
Messages = dict[str, list[str]]

_ROOT = Path(__file__).parents[1]
_PACKAGES = ("exports", "model", "ratings", "service", "solver")
_EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract"}
# Alembic's scripts act when they are imported, and say nothing to users.
_NOT_IMPORTED = "migrations"
_WIDTH = 100
_HEADER = """\
msgid ""
msgstr ""
"Project-Id-Version: pairwright\\n"
"Language: {language}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""


def extract() -> Messages:
    """Every message that a page, a sheet or a notice can show."""
    messages: Messages = {}
    for message, note in (*_marked(), *_tiebreaks(), *_notices()):
        if note not in messages.setdefault(message, []):
            messages[message].append(note)
    return messages


def faults(language: str, messages: Messages) -> list[str]:
    """The messages that a catalogue lacks, or translates with other placeholders."""
    catalogue = _read(language)
    found = []
    for message in messages:
        entry = catalogue.get(message)
        if entry is None or not entry.string or entry.fuzzy:
            found.append(f"not translated: {message}")
        elif _placeholders(str(entry.string)) != _placeholders(message):
            found.append(f"placeholders differ: {message}")
    return found


def update(language: str, messages: Messages) -> None:
    """Rewrite a catalogue. It has no dates or line numbers, so it changes only with the words."""
    old, new = _read(language), Catalog()
    for message, notes in messages.items():
        entry = old.get(message) or old.add(message)
        new.add(message, entry.string, auto_comments=notes, user_comments=entry.user_comments)
        # Babel guesses further flags from the text, and takes "50% of" for a format.
        new[message].flags = entry.flags & {"fuzzy"}
    comment = f"{old.header_comment}\n" if old.header_comment else ""
    entries = "".join(generate_po(new, omit_header=True, width=_WIDTH))
    text = comment + _HEADER.format(language=language) + entries.removesuffix("\n")
    path = catalogue_path(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


def _read(language: str) -> Catalog:
    path = catalogue_path(language)
    if not path.exists():
        return Catalog(header_comment=f"# Pairwright's messages in {language}.")
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def _sources() -> list[Path]:
    found = (path for package in _PACKAGES for path in (_ROOT / package).rglob("*"))
    sources = (path.relative_to(_ROOT) for path in found if path.suffix in _EXTRACTORS)
    return sorted(sources, key=Path.as_posix)


def _marked() -> Iterator[tuple[str, str]]:
    keywords, options = {"_": None, "N_": None}, {"silent": "false"}
    for path in _sources():
        method = _EXTRACTORS[path.suffix]
        for _, message, _, _ in extract_from_file(method, _ROOT / path, keywords, (), options):
            yield str(message), path.as_posix()


def _tiebreaks() -> Iterator[tuple[str, str]]:
    for code, description in tiebreak_codes().items():
        yield description, f"tie-break {code}"


def _notices() -> Iterator[tuple[str, str]]:
    # A notice registers its template when its module loads.
    for path in _sources():
        if path.suffix == ".py" and _NOT_IMPORTED not in path.parts:
            name = ".".join(("pairwright", *path.with_suffix("").parts))
            importlib.import_module(name.removesuffix(".__init__"))
    for code, template in sorted(TEMPLATES.items()):
        yield template, NOTICE_NOTE + code


def _placeholders(text: str) -> set[tuple[str, str | None, str | None]] | None:
    """Each placeholder with its format, or None where a brace is left open."""
    try:
        parts = list(Formatter().parse(text))
    except ValueError:
        return None
    return {(name, spec, conversion) for _, name, spec, conversion in parts if name is not None}


def main(new_languages: list[str]) -> int:
    """Update every catalogue. The exit status is 1 while any has a fault."""
    messages = extract()
    is_complete = True
    for language in sorted({*languages(), *new_languages} - {ENGLISH}):
        update(language, messages)
        found = faults(language, messages)
        print(f"{language}: {len(messages) - len(found)} of {len(messages)} messages translated")
        for fault in found:
            print(f"  {fault}")
        is_complete &= not found
    return 0 if is_complete else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
