"""The languages of sheets and pages: gettext catalogues, read from their `.po` files."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pairwright.model.errors import UnknownChoice
from pairwright.model.notices import TEMPLATES, Notice, fill, is_notice

Translate = Callable[[str], str]

ENGLISH = "en"
LOCALES = Path(__file__).parent / "locales"
_CATALOGUE = "LC_MESSAGES/pairwright.po"
# In a catalogue, the comment above a notice's template is this and then the notice's code.
NOTICE_NOTE = "notice "


def N_(message: str) -> str:
    """Mark a message for extraction. It is translated where it is shown."""
    return message


# The English words that notices take as parameters: the usual labels, and what a limit counts.
_LABELS = (N_("club"), N_("country"), N_("family"))
_THINGS = (
    *(N_("players"), N_("teams"), N_("rounds"), N_("sections"), N_("tie-breaks")),
    *(N_("boards"), N_("absences"), N_("fields in one object")),
    *(N_("lines"), N_("rows"), N_("columns"), N_("bytes"), N_("XML elements")),
)
_OPTIONS = (
    *(N_("criterion"), N_("field"), N_("format"), N_("game"), N_("language"), N_("list")),
    *(N_("method"), N_("model format"), N_("paper"), N_("preset"), N_("result"), N_("section")),
    *(N_("sheet"), N_("solver"), N_("task")),
)
_WORDS = {"label": _LABELS, "labels": _LABELS, "things": _THINGS, "option": _OPTIONS}


def languages() -> list[str]:
    """English, then every language that has a catalogue."""
    return [ENGLISH, *sorted(path.parents[1].name for path in LOCALES.glob(f"*/{_CATALOGUE}"))]


def catalogue_path(language: str) -> Path:
    """Where a language's catalogue is, or would be."""
    return LOCALES / language / _CATALOGUE


def find_language(tag: str) -> str | None:
    """The catalogue that serves a tag such as `es-MX` or `zh-TW`, if any does."""
    wanted = tag.strip().replace("-", "_").lower()
    known = {language.lower(): language for language in languages()}
    related = (name for key, name in known.items() if key.split("_")[0] == wanted.split("_")[0])
    return known.get(wanted) or next(related, None)


def translator(language: str = ENGLISH) -> Translate:
    """A function from English to that language. What is not translated stays English."""
    messages = _catalogue(language).messages
    return lambda message: messages.get(message, message)


def say(notice: Notice, language: str = ENGLISH) -> str:
    """A warning, error or explanation in that language."""
    translate = translator(language)
    # A notice from a worker process may belong to a module that this process has never loaded.
    template = TEMPLATES.get(notice.code) or _catalogue(language).templates.get(notice.code)
    if template is None:
        return notice.message
    params = {
        name: worded(name, _said(value, language), translate)
        for name, value in notice.params.items()
    }
    try:
        return fill(translate(template), params)
    except (KeyError, IndexError, ValueError):
        # A stored notice can be older than today's wording of its code.
        return notice.message


def _said(value: Any, language: str) -> Any:
    if isinstance(value, list):
        return [_said(each, language) for each in value]
    return say(Notice(**value), language) if is_notice(value) else value


def worded(name: str, value: Any, translate: Translate) -> Any:
    """A parameter as a sentence needs it. Users' own text, such as a name, is never translated."""
    if name.endswith("_words"):
        return [*map(translate, value)] if isinstance(value, list) else translate(value)
    if name in _WORDS and isinstance(value, list):
        return [worded(name, each, translate) for each in value]
    return translate(value) if value in _WORDS.get(name, ()) else value


class _Catalogue(NamedTuple):
    """Translations by their English, and notices' English templates by their code."""

    messages: dict[str, str]
    templates: dict[str, str]


def _catalogue(language: str) -> _Catalogue:
    found = ENGLISH if language == ENGLISH else find_language(language)
    if found is None:
        raise UnknownChoice(
            field="language", value=language, option="language", choices=languages()
        )
    return _Catalogue({}, {}) if found == ENGLISH else _read(catalogue_path(found))


@cache
def _read(path: Path) -> _Catalogue:
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id and entry.string]
    return _Catalogue(
        {str(entry.id): str(entry.string) for entry in entries if not entry.fuzzy},
        {
            note.removeprefix(NOTICE_NOTE): str(entry.id)
            for entry in entries
            for note in entry.auto_comments
            if note.startswith(NOTICE_NOTE)
        },
    )
