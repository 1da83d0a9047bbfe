import io
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from pypdf import PdfReader

from pairwright.exports.pdf import SHEETS, pages, print_document, print_sheet
from pairwright.exports.pdf.lettering import width_of
from pairwright.exports.tables import Column, Table
from pairwright.model import Refusal
from pairwright.solver import pair
from tests.exports.tables import events
from tests.simulation import at_random, entry_list
from tests.stories import section

FOR_SOME_EVENTS = ("match-sheets", "boards", "bracket", "clubs", "schedule")
FOR_ANY_EVENT = [sheet for sheet in SHEETS if sheet not in FOR_SOME_EVENTS]
LONG_NAME = "Fernández de Córdoba y Álvarez de Toledo, María de los Ángeles"


def page_texts(written):
    return [
        " ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(written.data)).pages
    ]


def text_of(event, sheet, **options):
    return " ".join(page_texts(print_sheet(event, sheet, **options)))


def named(*names, **settings):
    players = [{"id": str(number), "name": name} for number, name in enumerate(names)]
    games = ", ".join(f"{number} 1-0 {number + 1}" for number in range(0, len(names), 2))
    return section(players, games, **settings)


@pytest.fixture
def drawn(monkeypatch):
    """Every page as it goes into the file."""
    seen, draw = [], pages._draw
    monkeypatch.setattr(
        pages, "_draw", lambda canvas, page: (seen.append(page), draw(canvas, page))
    )
    return seen


def assert_nothing_overlaps(page):
    spans = [
        (x, x + width_of(text, s.bold) * s.size, y, s.size, text) for x, y, text, s in page.texts
    ]
    for left, right, y, _, text in spans:
        assert 20 < left <= right < page.width - 20 and 20 < y < page.height - 20, text
    spans.sort(key=lambda span: span[2])
    for index, (left, right, y, _, text) in enumerate(spans):
        for other_left, other_right, other_y, size, other in spans[index + 1 : index + 60]:
            is_level = other_y - y < 0.72 * size
            assert not (is_level and left < other_right and other_left < right), (text, other)


@pytest.mark.parametrize("sheet", FOR_ANY_EVENT)
def test_every_page_has_the_event_the_round_and_its_number(sheet):
    texts = page_texts(print_sheet(at_random(entry_list(90, name="Spring Open"), 2), sheet))
    assert len(texts) > 1
    for number, text in enumerate(texts, 1):
        assert text.startswith("Spring Open") and "round 2" in text
        assert f"Page {number} of {len(texts)}" in text
        assert re.search("White|Name", text)
    assert len(set(re.findall(r"Player \d+", " ".join(texts)))) >= (88 if sheet == "slips" else 90)


def test_pairings_read_as_a_line_for_each_table():
    assert "1 FM Ana 2300 0 1 – 0 Di 0 2 Bo 0 ½ – ½ Cy 0 Ed 0 Bye" in text_of(
        events.chess(), "pairings", round=1
    )


def test_a_pairing_that_is_not_kept_yet_can_be_printed():
    event = section("Ana Bo")
    assert re.search(
        "Table 1 Round 1 White Ana Black Bo", text_of(event, "slips", pairing=pair(event))
    )


def test_go_sheets_have_rank_handicap_and_komi():
    assert "Ana 1d 30 0 – 1 Bo 4k 26 3 0.5" in text_of(events.go(), "pairings")
    assert "Ana (1d) Black Bo (4k) Handicap 3, komi 0.5" in text_of(events.go(), "slips")
    assert "Bo 4k 1+/b3 27" in text_of(events.go(), "wall-list")


def test_team_sheets():
    sheet = text_of(events.teams(), "match-sheets")
    assert "2 Black Bo 1 – 0 White Di Total 1½ – ½ Captain of Rooks" in sheet
    assert "1 Rooks 1–0–0 1½ 2 1" in text_of(events.teams(), "standings", tiebreaks="WIN")
    assert "Table 1, board 2 Round 1 White Di Black Bo" in text_of(events.teams(), "slips")
    assert "Bo Rooks 1 1 100.0" in text_of(events.teams(), "boards")


@pytest.mark.parametrize("sheet", FOR_ANY_EVENT)
def test_scenario_16_any_script_prints_as_itself_and_is_never_markup(sheet):
    names = [
        "Dvořák Nguyễn",
        "Παπαδάκη",
        "Мельник",
        "林雨潔 さくら 김민준",
        "<b>A&amp;B",
        r"(x) \ {0} %s",
    ]
    written = print_sheet(named(*names, name="<i>{round}"), sheet)
    text = "".join("".join(page_texts(written)).split())
    assert all(name.replace(" ", "") in text for name in [*names, "<i>{round}"])
    assert "missing-glyphs" not in [warning.code for warning in written.warnings]


def test_fonts_are_embedded():
    page = PdfReader(io.BytesIO(print_sheet(named("林", "Ana"), "pairings").data)).pages[0]
    fonts = [font.get_object() for font in page["/Resources"]["/Font"].values()]
    assert len(fonts) == 3 and all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_a_script_that_the_fonts_lack_is_respelled_with_a_warning():
    written = print_sheet(named("ნინო", "Ana"), "pairings")
    assert [(w.code, w.params) for w in written.warnings] == [
        ("missing-glyphs", {"texts": ["ნინო"]})
    ]
    assert "nino" in page_texts(written)[0]


@pytest.mark.parametrize("sheet", [*FOR_ANY_EVENT, "bracket"])
def test_long_names_are_whole_and_overlap_nothing(sheet, drawn):
    names = [LONG_NAME, "W" * 200, "歐陽" * 20, "Bo"]
    event = named(
        *names, name="Open " * 40, system="knockout" if sheet == "bracket" else "weighted"
    )
    text = "".join(text_of(event, sheet).split())
    assert all(name.replace(" ", "") in text for name in names)
    for page in drawn:
        assert_nothing_overlaps(page)


def test_many_rounds_go_on_over_pages_that_repeat_the_names(drawn):
    texts = page_texts(print_sheet(at_random(entry_list(24), 99), "crosstable"))
    assert re.findall(r"\bR(\d+)", " ".join(texts)) == [str(n) for n in range(1, 100)]
    assert all("Player 24" in text for text in texts)
    for page in drawn:
        assert page.width > page.height
        assert_nothing_overlaps(page)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_paper(paper, size):
    box = (
        PdfReader(io.BytesIO(print_sheet(events.chess(), "slips", paper=paper).data))
        .pages[0]
        .mediabox
    )
    assert (round(box.width), round(box.height)) == size


def test_equal_input_gives_equal_bytes_even_from_many_threads():
    both = [named("林", "Ana"), named("Åsa", "王")]
    alone = [print_sheet(event, "pairings").data for event in both]
    with ThreadPoolExecutor(4) as pool:
        assert (
            list(pool.map(lambda event: print_sheet(event, "pairings").data, both * 4)) == alone * 4
        )


def test_a_bracket_shows_scores_who_is_awaited_and_the_winner():
    first = section(
        "A B C D", "A 1-0 D, C 0-1 B", system="knockout", schedule={"third_place": True}
    )
    assert "Winner of 1 Winner of 2" in text_of(first.replace(rounds=[]), "bracket")
    assert re.search("A 1 .*D 0 .*B 1 .*C 0 Semi-finals", text_of(first, "bracket"))
    assert "Third place" in text_of(first, "bracket")
    assert "Winner: Bo" in text_of(section("Ana Bo", "Ana 0-1 Bo", system="knockout"), "bracket")


@pytest.mark.parametrize("system", ["knockout", "double-elimination"])
@pytest.mark.parametrize("size", [2, 3, 13, 32, 70])
def test_every_match_of_a_bracket_is_drawn_once(system, size, drawn):
    print_sheet(entry_list(size, system=system), "bracket")
    texts = [(text, style) for page in drawn for _, _, text, style in page.texts]
    assert {f"Player {n}" for n in range(1, size + 1)} <= {text for text, _ in texts}
    numbers = sorted(
        int(text) for text, style in texts if style == (6.5, False, "right", pages.GREY)
    )
    lines = 1 << (size - 1).bit_length()
    assert len(numbers) == (lines - 1 if system == "knockout" else 2 * lines - 1)
    assert all(second == first + 1 for first, second in pairwise(numbers))
    for page in drawn:
        assert_nothing_overlaps(page)


def test_any_tables_and_paragraphs_can_be_printed():
    table = Table(
        "Colours", [Column("a", "Measure"), Column("b", "Ours", "number")], [["Repeats", 0.5]]
    )
    empty = Table("Nothing", [Column("a", "Measure")], [])
    parts = ["First <b>words</b>. " * 400, table, empty, "Last words."]
    texts = page_texts(print_document("Open", parts, title="Scorecard"))
    assert len(texts) > 1 and all(text.startswith("Open Scorecard") for text in texts)
    assert "Colours Measure Ours Repeats 0.5 Nothing Measure Last words." in texts[-1]


@pytest.mark.parametrize(
    ("sheet", "options", "code"),
    [
        ("poster", {}, "unknown-choice"),
        ("slips", {"paper": "a9"}, "unknown-choice"),
        ("slips", {"round": 7}, "no-such-round"),
        ("match-sheets", {}, "sheet-needs-teams"),
        ("bracket", {}, "sheet-needs-knockout"),
    ],
)
def test_refusals(sheet, options, code):
    with pytest.raises(Refusal) as raised:
        print_sheet(events.chess(), sheet, **options)
    assert raised.value.code == code
