"""The languages of sheets and pages: gettext catalogues, read from their `.po` files."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from pairwright.model.errors import UnknownChoice
from pairwright.model.notices import TEMPLATES, Notice, fill

Translate = Callable[[str], str]

ENGLISH = "en"
LOCALES = Path(__file__).parent / "locales"
_CATALOGUE = "LC_MESSAGES/pairwright.po"


def N_(message: str) -> str:
    """Mark a message for extraction. It is translated where it is shown."""
    return message


def languages() -> list[str]:
    """English, then every language that has a catalogue."""
    return [ENGLISH, *sorted(path.parents[1].name for path in LOCALES.glob(f"*/{_CATALOGUE}"))]


def find_language(tag: str) -> str | None:
    """The catalogue that serves a tag such as `es-MX` or `zh-TW`, if any does."""
    wanted = tag.strip().replace("-", "_").lower()
    known = {language.lower(): language for language in languages()}
    related = (name for key, name in known.items() if key.split("_")[0] == wanted.split("_")[0])
    return known.get(wanted) or next(related, None)


def translator(language: str = ENGLISH) -> Translate:
    """A function from English to that language. What is not translated stays English."""
    found = ENGLISH if language == ENGLISH else find_language(language)
    if found is None:
        raise UnknownChoice(
            field="language", value=language, option="language", choices=languages()
        )
    messages = {} if found == ENGLISH else _messages(LOCALES / found / _CATALOGUE)
    return lambda message: messages.get(message, message)


def say(notice: Notice, language: str = ENGLISH) -> str:
    """A warning, error or explanation in that language."""
    translate = translator(language)
    template = TEMPLATES.get(notice.code)
    if template is None:
        return notice.message
    try:
        return fill(translate(template), notice.params)
    except (KeyError, IndexError, ValueError):
        # A stored notice can be older than today's wording of its code.
        return notice.message


@cache
def _messages(catalogue: Path) -> dict[str, str]:
    from babel.messages.pofile import read_po

    with catalogue.open("rb") as file:
        return {
            entry.id: entry.string
            for entry in read_po(file)
            if isinstance(entry.id, str) and isinstance(entry.string, str)
            if entry.id and entry.string and not entry.fuzzy
        }
