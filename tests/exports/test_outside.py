import io
import json

import pytest
from openpyxl import Workbook

from pairwright.exports import read, write
from pairwright.exports.outside import read_round
from pairwright.exports.pairs import pairs_text
from pairwright.exports.plain_text import plain_text
from pairwright.exports.spreadsheets.writing import write_csv, write_xlsx
from pairwright.exports.tables import by_name_table, pairing_table
from pairwright.model.edits import BookBye, KeepRound
from pairwright.solver import pair
from tests.service.terminal import EXAMPLES
from tests.stories import boards, pairing_bye, refusal_of, section

EVENT = section([{"id": name.lower(), "name": name} for name in ("Ana", "Bo", "Cy", "Di", "Ed")])


def as_seen(round, order=list):
    return order(boards(round)), pairing_bye(round)


@pytest.mark.parametrize(
    "data",
    [
        b"3\n1 3\n4 2\n5 0\n",
        b"1 3\r\n4\t2\r\n\r\n  0 5",
        "3\r\n1 3\r\n4 2\r\n5 0\r\n".encode("utf-16"),
        "3\r1 3\r4 2\r5 0\r\x1a".encode("utf-8-sig"),
    ],
)
def test_pairs_are_read_however_they_were_saved(data):
    assert as_seen(read_round(data, EVENT, 1)) == ([("ana", "cy"), ("di", "bo")], "ed")


def test_our_own_outputs_are_read_back():
    pairing = pair(EVENT)
    played = KeepRound(pairing=pairing.as_round()).apply(EVENT)
    files = [pairs_text(EVENT, pairing).encode(), pairing.model_dump_json().encode()]
    for data in [*files, *(write(played, to).data for to in ("json", "trf16", "trf26"))]:
        assert as_seen(read_round(data, EVENT, 1)) == as_seen(pairing)


def test_another_programs_numbering_is_matched_by_name():
    players = [{"id": n, "name": name} for n, name in enumerate(("Di", "Cy", "Bo", "Ana"), 1)]
    other = write(section(players, "1 * 2, 3 * 4"), "trf16").data
    assert boards(read_round(other, EVENT, 1)) == [("di", "cy"), ("bo", "ana")]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"2\n1 3\n4 9\n", "bad-pairs-line"),
        (b"2\n1 3\nfour two\n", "bad-pairs-line"),
        (b"1 3\n4 4\n", "bad-pairs-line"),
        (b"Ana - Bo\nCy - Zed\n", "bad-list-line"),
        (b"Anna - Bob\nCy - Di\n", "bad-list-line"),
        (b"White,Black\nAna,Ana\n", "bad-list-line"),
        (b"%PDF-1.4", "list-is-pdf"),
        (b"3\n1 3\n4 2\n", "pairs-miscounted"),
        (json.dumps({"games": [{"white": "ana"}]}).encode(), "invalid-field"),
        (write(EVENT, "json").data, "round-not-in-file"),
        (b"", "empty-file"),
    ],
)
def test_what_is_no_round_is_refused(data, code):
    assert refusal_of(lambda: read_round(data, EVENT, 1)).code == code


NAMED = section(
    [
        {"id": "alba", "name": "Ferrer, Alba"},
        {"id": "chen", "name": "Chen Yu-ting"},
        {"id": "lucia", "name": "Lucía Ibáñez"},
        {"id": "bo", "name": "Bo"},
        {"id": "gus", "name": "Gus"},
    ]
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Ferrer, Alba - Chen Yu-ting\nBo \u2013 Lucía Ibáñez\nGus - bye\n",
        "alba ferrer vs. chen\r\n\r\nbo\tIBANEZ, Lucia \r\nGus",
        "1-2\n4 - 3\n5-0\n",
        "Round 1\n\n1. Ferrer, Alba - Chen Yu-ting\n2) 4-3\n3: Gus - bye\n",
        'White,Black\n"Ferrer,\nAlba","Chen Yu-ting\n"\nBo,"Lucía\nIbáñez"\nGus,\n',
        'Round 1\nBoard;White;Black\n1;"Ferrer, Alba";Chen Yu-ting\n2;Bo;Lucía Ibáñez\n;Gus;\n;;\n',
        'Negras,Blancas\nchen,"Ferrer, Alba"\nLucía Ibáñez,Bo\nDescanso,Gus\n',
    ],
)
def test_a_round_made_by_hand_is_read_however_it_was_typed(text, encoding):
    found = read_round(text.encode(encoding), NAMED, 1)
    assert as_seen(found) == ([("alba", "chen"), ("bo", "lucia")], "gus")


@pytest.mark.parametrize("example", ["club-night", "go-mcmahon", "team-league"])
@pytest.mark.parametrize("table", [pairing_table, by_name_table])
@pytest.mark.parametrize("language", ["en", "es", "zh-TW"])
def test_every_list_that_we_print_is_read_back(example, table, language):
    event = read((EXAMPLES / f"{example}.json").read_bytes()).tournament
    first, second, *others = event.players
    titled = [first.replace(title="GM"), second.replace(name="王小明", title="WFM"), *others]
    event = BookBye(player=event.entrants[2].id, kind="half").apply(event.replace(players=titled))
    pairing = pair(event)
    listed = table(event, pairing, language=language)
    text = f"{plain_text(listed)}\nProved optimal.\n".replace("\n", "\r\n")
    for data in (write_csv(listed).data, write_xlsx(listed).data, text.encode("utf-16")):
        assert as_seen(read_round(data, event, pairing.round), sorted) == as_seen(pairing, sorted)


@pytest.mark.parametrize("table", [pairing_table, by_name_table])
@pytest.mark.parametrize(("sides", "language"), [("home-away", "es"), ("none", "en")])
def test_a_list_without_colours_is_read_back(sides, language, table):
    event = NAMED.replace(game="other", sides=sides)
    listed = table(event, pairing := pair(event), language=language)
    seen = tuple if sides == "home-away" else frozenset
    for data in (write_csv(listed).data, plain_text(listed).encode()):
        assert set(map(seen, boards(read_round(data, event, 1)))) == set(map(seen, boards(pairing)))


def test_a_workbook_is_read_like_a_list():
    event = BookBye(player="bo", kind="half").apply(BookBye(player="gus", kind="zero").apply(NAMED))
    pairing = pair(event)
    data = write_xlsx(pairing_table(event, pairing)).data
    assert as_seen(read_round(data, event, 1)) == as_seen(pairing)


def test_names_are_matched_in_any_order_of_their_words():
    names = ("BO", "Ibanez, Lucia", "Chen, Yu-Ting", "Alba_Ferrer")
    other = section([{"id": n, "name": name} for n, name in enumerate(names, 1)], "1 * 2, 3 * 4")
    found = read_round(write(other, "trf16").data, NAMED, 1)
    assert boards(found) == [("bo", "lucia"), ("chen", "alba")]


def test_a_stranger_does_not_take_the_number_of_someone_matched_by_name():
    other = section([{"id": 1, "name": "Zed"}, {"id": 2, "name": "Ana"}], "1 * 2")
    refusal = refusal_of(lambda: read_round(write(other, "trf16").data, EVENT, 1))
    assert (refusal.code, refusal.notice.params["player"]) == ("stranger-in-round", "Zed")


def test_names_are_found_as_they_are_usually_typed():
    names = ("Łukasik, Inés", "Søndergaard, Bo", "吳 美玲", "王小明")
    event = section([{"id": f"p{n}", "name": name} for n, name in enumerate(names, 1)])
    found = read_round("Ines Lukasik - 吳美玲\n王 小明 - Bo Sondergaard".encode(), event, 1)
    assert boards(found) == [("p1", "p3"), ("p4", "p2")]


def workbook(*sheets):
    book, file = Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_round_is_found_behind_a_cover_sheet_and_in_wide_digits():
    data = workbook([["Notes"]], [["White", "Black"], ["\uff11", 3], [4, 2], [5]])
    assert as_seen(read_round(data, EVENT, 1)) == ([("ana", "cy"), ("di", "bo")], "ed")


def test_a_refusal_quotes_only_the_filled_cells_of_a_row():
    data = workbook([["White", "Black"], ["Ana", "Zed"]])
    assert refusal_of(lambda: read_round(data, EVENT, 1)).notice.params["value"] == "Ana\tZed"


def test_a_workbook_without_headings_is_a_list_of_games_not_of_entries():
    data = workbook([["Ana", "Cy"], ["Di", "Bo"], ["Ed", "bye"]])
    assert as_seen(read_round(data, EVENT, 1)) == ([("ana", "cy"), ("di", "bo")], "ed")
    misheaded = workbook([["White", "Opponent"], ["Ana", "Cy"]])
    assert refusal_of(lambda: read_round(misheaded, EVENT, 1)).code == "bad-list-line"
