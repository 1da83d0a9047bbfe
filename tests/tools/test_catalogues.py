"""The catalogues that we ship, and the tool that keeps them."""

import io
import re

import pytest
from pypdf import PdfReader

from pairwright.exports import languages
from pairwright.exports.languages import ENGLISH, catalogue_path, say, translator
from pairwright.exports.pdf import print_sheet
from pairwright.model.errors import LimitExceeded, UnknownPlayer
from pairwright.model.notices import TEMPLATES, Notice
from tests.stories import section
from tools import catalogues

TRANSLATED = [language for language in languages.languages() if language != ENGLISH]
REMEDY = "Run `python -m tools.catalogues`, then translate what it lists."
# Commands, options, settings and variables, which users must type as they are.
TYPED = re.compile(r"`[^`]+`|--[a-z-]+|(?<![{\w])[A-Za-z]+(?:[._][A-Za-z]+)+", re.ASCII)


@pytest.fixture(scope="module")
def messages():
    return catalogues.extract()


@pytest.fixture
def locales(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "LOCALES", tmp_path)


def test_messages_are_found_in_code_templates_notices_and_tiebreaks(messages):
    assert "exports/pdf/slips.py" in messages["White's signature"]
    assert "service/console/templates/base.html" in messages["Sign out"]
    assert messages[UnknownPlayer.message] == ["notice unknown-player"]
    assert messages["Direct encounter"] == ["tie-break DE"]


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_the_same_placeholders(language, messages):
    assert catalogues.faults(language, messages) == [], REMEDY


@pytest.mark.parametrize("language", TRANSLATED)
def test_what_users_must_type_is_not_translated(language, messages):
    _ = translator(language)
    lost = [word for text in messages for word in TYPED.findall(text) if word not in _(text)]
    assert lost == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_notice_is_translated_without_loading_its_module(language, monkeypatch):
    notice = UnknownPlayer(id="ana").notice
    expected = say(notice, language)
    monkeypatch.delitem(TEMPLATES, notice.code)
    assert say(notice, language) == expected != notice.message


def test_english_words_among_the_parameters_are_translated_but_names_are_not():
    assert "99 rondas" in say(LimitExceeded(limit=99, things="rounds").notice, "es")
    named = Notice(code="unknown-player", params={"id": "country"}, message="")
    assert "'country'" in say(named, "es")


@pytest.mark.parametrize(
    ("language", "words"),
    [("es", ["Emparejamientos de la ronda 1", "Blancas"]), ("zh-TW", ["第 1 輪對陣表", "白方"])],
)
def test_a_sheet_is_printed_in_each_language(language, words):
    sheet = print_sheet(section("Ana Bo", "Ana 1-0 Bo"), "pairings", language=language)
    text = "".join(PdfReader(io.BytesIO(sheet.data)).pages[0].extract_text().split())
    assert [word for word in words if word.replace(" ", "") not in text] == []
    assert not sheet.warnings


def test_an_update_keeps_translations_drops_the_unused_and_lists_faults(locales):
    catalogues.update("fr", {"White": [], "Gone": [], "Round {round}": []})
    path = catalogue_path("fr")
    text = path.read_text(encoding="utf-8")
    for french in ("Blancs é", "Parti"):
        text = text.replace('msgstr ""\n\n', f'msgstr "{french}"\n\n', 1)
    path.write_text(text.removesuffix('""\n') + '"Ronde {ronde}"\n', encoding="utf-8")

    messages = {"Black": ["a.py"], "White": ["a.py"], "Round {round}": ["b.py"]}
    catalogues.update("fr", messages)
    updated = path.read_text(encoding="utf-8")

    assert 'msgid "White"\nmsgstr "Blancs é"' in updated
    assert "Gone" not in updated
    assert catalogues.faults("fr", messages) == [
        "not translated: Black",
        "placeholders differ: Round {round}",
    ]
    catalogues.update("fr", messages)
    assert path.read_text(encoding="utf-8") == updated
