import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from pairwright.exports import read
from pairwright.exports.spreadsheets import entries
from tests.exports.spreadsheets.test_entries import column, event, refusal, warned, workbook

CASES = Path(__file__).parents[2] / "cases"


def case(name):
    return (CASES / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "field", "expected"),
    [
        ("rating-column-missed.csv", "rating", [1450, 2210, 1800, 1990]),
        ("go-rank-column-missed.csv", "rank", ["3k", "1d", "14k", "7k"]),
        ("wrong-name-column.csv", "name", ["Venn, Ada", "Trask, Bo"]),
        ("name-heading-refused.csv", "name", ["Ada Venn", "Bo Trask"]),
        ("chess-results-titles.csv", "title", ["IM", "FM", "", ""]),
        ("rating-cell-refused.csv", "rating", [1850, 1700]),
    ],
)
def test_forms_and_other_programs_lists(name, field, expected):
    tournament = read(case(name)).tournament
    assert [getattr(player, field) for player in tournament.players] == expected
    assert tournament.game == ("go" if field == "rank" else "chess")


@pytest.mark.parametrize(
    ("file", "field", "expected"),
    [
        ("Your name,Child's name\nTom,Ada", "name", "Ada"),
        ("Full name,Student first name,Student surname\nTom Venn,Ada,Venn", "name", "Venn, Ada"),
        ("Parent name,Name\nTom,Ada", "name", "Ada"),
        ("¿Cuál es tu nombre?,Tu Elo FIDE actual\nAna,1850", "rating", 1850),
        ("您的姓名,請填寫棋力\n王,3段", "rank", "3d"),
        ("Name,Which club do you play in?\nAda,Mill", "club", "Mill"),
        ("Name,Rapid rating on 1 March\nAda,1850", "rating", 1850),
        ("Name,Do you have a rating yet?\nAda,Yes", "rating", None),
        ("Name,Team average rating\nAda,1850", "rating", None),
        ("Name,Rating\nAda,No rating", "rating", None),
        ("Name,Rating\nAda,1850 (FIDE)", "rating", 1850),
        ("Name,Your FIDE ID if you have one\nAda,2500011", "federation_id", "2500011"),
        ("Title,Name\nDr.,Ada\nIM,Bo\nMr,Cy", "title", ""),
        ("Name,Round 1,Round 2\nAda,x,x", "name", "Ada"),
    ],
)
def test_headings_as_forms_word_them(file, field, expected):
    assert column(file, field)[0] == expected


def sections(file):
    found = entries.read_sections(file if isinstance(file, bytes) else file.encode())
    return {r.tournament.name: [p.name for p in r.tournament.players] for r in found}


def test_a_title_between_blocks_is_a_section():
    assert sections(case("heading-as-player.csv")) == {
        "OPEN": ["Ada Venn", "Bo Trask"],
        "UNDER 1800": ["Cy Orme", "Di Pell"],
    }
    assert sections("Name,Elo\nOpen,\nAda,2000\nCy,\nU1600,\nBo,1500") == {
        "Open": ["Ada", "Cy"],
        "U1600": ["Bo"],
    }
    assert sections("Entries\nName,Elo\nAda,1\nCy,\nName,Elo\nBo,2") == {"": ["Ada", "Cy", "Bo"]}


def test_every_column_is_reported():
    reading = read(case("rating-column-missed.csv"))
    assert [warning.message for warning in reading.warnings] == [
        "These columns were used: Full Name → name; What is your current FIDE rating? → rating; "
        "Club → club.",
        "These columns fill no field, and are only labels: Timestamp, Email Address.",
    ]


def test_the_user_says_what_a_column_holds():
    file = "Kid,Name,Strength (est.),Rating,Phone,\nAda,Tom,1450,5,0123,WFM"
    typed = ["kid=name", "Strength (est.)=rating", "Phone=ignore", "column 6=label"]
    (ada,) = event(file, columns=entries.column_choices(typed)).players
    assert (ada.name, ada.rating, ada.title) == ("Ada", 1450, "")
    assert ada.labels == {"name": "Tom", "rating": "5", "column 6": "WFM"}
    assert column("Wer;Zahl\nAda;1", "name", columns={"Wer": "name"}) == ["Ada"]
    assert "Kid, Name" in str(refusal(file, columns={"Child": "name"}))
    assert "birth_date" in str(refusal(file, columns={"Kid": "nickname"}))
    assert refusal(file, columns={"Kid": "club", "Name": "club", "Phone": "name"}).code == (
        "entries-columns-clash"
    )


def test_those_who_withdrew_or_are_hidden_are_not_entered():
    file = "Name,Status\nAda,Paid\nBo,WITHDRAWN\nCy,Waiting for payment\nDi,Waiting list"
    assert column(file, "name") == ["Ada", "Cy"]
    assert warned(file) == ["entries-not-playing"] * 2
    book, saved = Workbook(), io.BytesIO()
    for name in ("Name", "Ada", "Bo"):
        book.active.append([name])
    book.active.row_dimensions[2].hidden = True
    book.save(saved)
    assert column(saved.getvalue(), "name") == ["Bo"]
    assert warned(saved.getvalue()) == ["entries-hidden-rows"]


def test_a_formula_without_its_value_is_named():
    assert "Line 2 has a formula under 'Rating'" in str(refusal(case("rating-formula.xlsx")))
    assert column(workbook(A=[["Name", "Fee"], ["Ada", "=2*5"]]), "name") == ["Ada"]


@pytest.mark.parametrize(
    ("heading", "cell", "rounds"),
    [
        ("Byes", "1, 3", [1, 3]),
        ("Byes", "2.0", [2]),
        ("Half-point bye requests", "Round 1 (Friday 7pm); Round 4 - Sunday 10:00", [1, 4]),
        ("Do you want a bye?", "rounds 2-4", [2, 3, 4]),
        ("Descansos", "1ª ronda", [1]),
        ("Byes", "No byes", []),
        ("Bye in round 2", "Yes", [2]),
        ("Bye in round 2", "no", []),
        ("Byes [Round 3]", "x", [3]),
    ],
)
def test_requested_byes(heading, cell, rounds):
    file = f'Name,{heading}\nAda,"{cell}"\nBo,'
    booked = [(bye.player, bye.round, bye.kind) for bye in event(file).booked_byes]
    assert (booked, warned(file)) == ([("ada", round, "half") for round in rounds], [])


def test_a_request_that_names_no_round_is_reported():
    assert warned("Name,Byes\nAda,Friday 7pm") == ["entries-bye-not-read"]


def with_part(name, change):
    source = zipfile.ZipFile(io.BytesIO(workbook(A=[["Name"], ["Ada"]])))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for part in source.namelist():
            archive.writestr(part, change(source.read(part)) if name in part else source.read(part))
    return file.getvalue()


def test_formatting_and_blanks_cost_nothing():
    styles = with_part(
        "styles", lambda xml: xml.replace(b"</cellXfs>", b"<xf/>" * 200_000 + b"</cellXfs>")
    )
    assert column(styles, "name") == column("Name\nAda" + "\n" * 2**21, "name") == ["Ada"]
    cells = with_part("sheet1", lambda xml: xml.replace(b"</row>", b"<c/>" * 10**6 + b"</row>", 1))
    assert refusal(cells).code == refusal("Name" + "\n" * 2**21 + "Ada").code == "limit-exceeded"


@pytest.mark.parametrize(
    ("header", "cells", "field", "expected"),
    [
        *((h, "1850 1700", "rating", [1850, 1700]) for h in ("ECF grade", "FIDE", "Ranking")),
        ("Rating", "~1850 new", "rating", [1850, None]),
        ("Ranking", "450 12", "seed", [450, 12]),
        ("Categoría", "2012 2014", "rating", [None, None]),
        ("FIDE", "2500011 12500022", "federation_id", ["2500011", "12500022"]),
        ("How strong are you?", "3k 2d", "rank", ["3k", "2d"]),
        ("Class", "3D 4D", "rank", [None, None]),
        ("Name of son/daughter", "Cy Di", "name", ["Cy", "Di"]),
    ],
)
def test_the_cells_tell_what_an_unusual_heading_does_not(header, cells, field, expected):
    first, second = cells.split()
    assert column(f"Name,{header}\nAda,{first}\nBo,{second}", field) == expected


@pytest.mark.parametrize("title", ["NOVICE", "Under 1600 (Minor)", "1400 and under", "1200-1400"])
def test_a_title_between_players_starts_a_section(title):
    file = f"Name,Rating\nOpen,\nAda,1850\n{title},\nBo,1300".encode()
    assert [r.tournament.name for r in entries.read_sections(file)] == ["Open", title]


@pytest.mark.parametrize(
    ("rest", "warning"),
    [
        ("Waiting list,,\nCy,1500,", "entries-under-title"),
        ("Cy,1500,Withdrawn", "entries-not-playing"),
        ("Cy (withdrawn),1500,", "entries-not-playing"),
        ("\nLast updated 3 May,,", "entries-line-skipped"),
    ],
)
def test_what_stands_below_the_players_is_left_out_and_named(rest, warning):
    file = f"Name,Rating,Notes\nAda,1850,\nBo,1700,Has not withdrawn\n{rest}"
    assert (column(file, "name"), warned(file)) == (["Ada", "Bo"], [warning])


def test_a_name_that_may_be_a_title_is_entered_and_pointed_out():
    assert warned("Name,Rating\nAda,1850\nKNIGHTS,\nBo,1700") == ["entries-lone-name"]


def test_a_whole_event_is_no_entry_list():
    for name in ("second-half-bye.json", "team-bye-unmarked.trf", "latin9.h9"):
        assert refusal(case(name)).code == "entries-other-format"


def test_sections_and_warnings_are_bounded():
    many = "Name,Section\n" + "".join(f"Ada,{n}\n" for n in range(1001))
    assert refusal(many).code == "limit-exceeded"
    assert warned("Name\n" + "Ada\n" * 60)[49:] == ["entries-same-name", "entries-more-warnings"]
