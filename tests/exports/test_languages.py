import pytest

from pairwright.exports import languages
from pairwright.exports.tables import pairing_table
from pairwright.model.errors import UnknownChoice, UnknownPlayer
from pairwright.model.notices import Notice
from tests.stories import section

CATALOGUE = f"""
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "White"
msgstr "白方"

#, fuzzy
msgid "Black"
msgstr "?"

msgid "Pairings for round {{round}}"
msgstr "第 {{round}} 輪對局表"

msgid "{UnknownPlayer.message}"
msgstr "找不到 {{id}}。"
"""


@pytest.fixture(autouse=True)
def one_catalogue(tmp_path, monkeypatch):
    folder = tmp_path / "zh_Hant" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    (folder / "pairwright.po").write_text(CATALOGUE, encoding="utf-8")
    monkeypatch.setattr(languages, "LOCALES", tmp_path)


def test_a_tag_finds_the_nearest_catalogue():
    found = [languages.find_language(tag) for tag in ("zh-Hant", "zh-TW", "EN-gb", "fr", "../x")]
    assert found == ["zh_Hant", "zh_Hant", "en", None, None]
    with pytest.raises(UnknownChoice, match="en, zh_Hant"):
        languages.translator("fr")


def test_tables_are_translated_and_doubtful_entries_stay_english():
    table = pairing_table(section("Ana Bo", "Ana 1-0 Bo"), language="zh-TW")
    headings = {column.key: column.heading for column in table.columns}
    assert (table.title, headings["white"], headings["black"]) == ("第 1 輪對局表", "白方", "Black")


def test_a_notice_is_said_again_from_its_parameters():
    assert languages.say(UnknownPlayer(id="{ana}").notice, "zh_Hant") == "找不到 {ana}。"
    for code in ("unknown-player", "from-a-newer-version"):
        assert languages.say(Notice(code=code, params={}, message="As sent."), "zh") == "As sent."
