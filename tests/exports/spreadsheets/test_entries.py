import datetime
import io
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from pairwright.exports.spreadsheets import entries, grids
from pairwright.exports.spreadsheets.columns import REPORT_CODES
from pairwright.model import Refusal

EXAMPLE = Path(__file__).parents[3] / "examples" / "entries.csv"
CLEAN = "Name,Rating,Club\nInés Peña,2101.5,Torre\nBo Müller,1850,\nCy,,Torre\n"
PLAYERS = [("Inés Peña", 2101.5, "Torre"), ("Bo Müller", 1850, ""), ("Cy", None, "Torre")]


def as_bytes(file):
    return file.encode() if isinstance(file, str) else file


def event(file, **options):
    return entries.read(as_bytes(file), **options).tournament


def column(file, field, **options):
    return [getattr(player, field) for player in event(file, **options).players]


def warned(file):
    codes = [warning.code for warning in entries.read(as_bytes(file)).warnings]
    return [code for code in codes if code not in REPORT_CODES]


def refusal(file, **options):
    with pytest.raises(Refusal) as raised:
        event(file, **options)
    return raised.value


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


SAVED = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".5", ",5"),
    "thousands": CLEAN.replace(",", ";").replace("2101.5", "2.101,5").replace("1850", "1.850"),
    "tabs": CLEAN.replace(",", "\t"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "a stray NUL": CLEAN.replace("Peña", "Peña\0"),
    "cp1252": CLEAN.encode("cp1252"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "titles": 'sep=,\n"Spring Open, 2027"\nName:,Spring Open\n\n' + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n,,\n\n"),
    "capitals and spaces": CLEAN.replace("Name,Rating,Club", " NAME , rating (FIDE) , CLUB "),
    "spanish": CLEAN.replace("Name,Rating", "Nombre y apellidos,Elo"),
    "chinese": CLEAN.replace("Name,Rating,Club", "姓名 Name,等級分,俱乐部"),
    "repeated header and total": CLEAN.replace("Cy", "Name,Rating,Club\nCy") + "Total,3,\n",
    "unrated and no club": CLEAN.replace("Cy,", "Cy,unr.").replace("1850,", "1850P,-"),
    "club in capitals": CLEAN.replace("Cy,,Torre", "Cy,0,TORRE"),
    "xlsx": workbook(
        Entries=[["Open"], [], [None, "Name", "Elo", "Club"]] + [[None, *p] for p in PLAYERS]
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_list_reads_the_same_however_it_was_saved(how):
    assert entries.recognises(as_bytes(SAVED[how]))
    players = event(SAVED[how]).players
    assert [(player.name, player.rating, player.club) for player in players] == PLAYERS
    assert [player.id for player in players] == ["ines-pena", "bo-muller", "cy"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("姓名,段位\n許功蓋,初段\n", "big5"), ("姓名,段位\n许功盖,初段\n", "gbk")],
)
def test_chinese_headings_settle_the_code_page(text, encoding):
    assert column(text.encode(encoding), "name") == [text.split()[1][:3]]


def test_a_guessed_code_page_is_reported_and_can_be_overruled():
    data = "Name\nŁucja Dvořák\n".encode("cp1250")
    assert warned(data) == ["entries-encoding-guessed"]
    assert column(data, "name", encoding="cp1250") == ["Łucja Dvořák"]
    for wrong in ("utf-8", "no-such", "hex"):
        assert refusal(data, encoding=wrong).code == "entries-wrong-encoding"


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("First name,Last name\nAna,Soto", "Soto, Ana"),
        ("Name,Surname\nAna,Soto", "Soto, Ana"),
        ("Name,First name\nSoto,Ana", "Soto, Ana"),
        ("Nombre,Apellido 1,Apellido 2\nAna,Soto,Vera", "Soto Vera, Ana"),
        ("Full name,Surname\nAna Soto,Soto", "Ana Soto"),
        ("姓,名\n王,小明", "王小明"),
        ("Name\nSoto, Ana", "Soto, Ana"),
        ('Name,Club\nAna "Rook" Soto,X', 'Ana "Rook" Soto'),
        ("Name\n'=Ana", "=Ana"),
        ("Team,City\nTorre A,Lugo", "Torre A"),
    ],
)
def test_names(file, name):
    assert column(file, "name") == [name]


def test_ids_are_the_lists_own_or_come_from_the_name():
    file = "ID,Name,FIDE ID\n7.0,Ana,1 234 567\n,Bo Li,0\n,Bo Li,\nbo-li-2,Cy,"
    assert column(file, "id") == ["7", "bo-li", "bo-li-3", "bo-li-2"]
    assert column(file, "federation_id") == ["1234567", "", "", ""]
    assert warned(file) == ["entries-same-name"]


def test_unknown_and_second_choice_columns_become_labels():
    file = "No.,Name,National rating,FIDE rating,Grade\n1,Ana,1700,1800,5"
    (ana,) = event(file).players
    assert ana.rating == 1800
    assert ana.labels == {"no.": "1", "national rating": "1700", "grade": "5"}
    assert warned(file) == ["entries-column-not-used"]


def test_go_ranks_make_a_mcmahon_event():
    go = event("Name,Rank,GoR\nA,5 kyu,0\nB,1D,\nC,3p,\nD,5級,\nE,初段,\nF,,")
    assert [player.rank for player in go.players] == ["5k", "1d", "3p", "5k", "1d", None]
    assert (go.game, go.system, go.players[0].rating) == ("go", "mcmahon", 0)


def test_a_rank_column_is_told_by_its_values():
    chess = event("Rank,Name\n2,Ana\n1,Bo")
    assert (chess.game, [player.seed for player in chess.players]) == ("chess", [2, 1])
    both = event("Rank,Name,Rank\n2,Ana,3d\n1,Bo,4k").players
    assert [(player.seed, player.rank) for player in both] == [(2, "3d"), (1, "4k")]
    assert column("Name,Rank\nAna,5\nBo,5", "rank", game="go") == ["5k", "5k"]
    assert column("Name,Rank\nAna,2\nBo,1", "seed", game="go") == [2, 1]
    assert column("姓名,段位,級位\n甲,3,\n乙,,3", "rank") == ["3d", "3k"]


def test_small_decimal_ratings_need_the_game_other():
    file = "Name,Rating\nAna,3.5\nBo,4.125"
    assert refusal(file).code == "entries-ambiguous-rating"
    assert column(file, "rating", game="other") == [3.5, 4.125]


@pytest.mark.parametrize(
    ("typed", "dates"),
    [
        (["01/02/2010", "25/02/2010"], ["2010-02-01", "2010-02-25"]),
        (["01/02/2010", "2/25/2010"], ["2010-01-02", "2010-02-25"]),
        (["01/02/2010", "1999"], ["01/02/2010", "1999"]),
        (["1.2.2010", "3 Mar 2011", "2010年2月1日"], ["2010-02-01", "2011-03-03", "2010-02-01"]),
        (["40179", ""], ["2010-01-01", ""]),
    ],
)
def test_dates_are_never_guessed(typed, dates):
    file = "Name,Born\n" + "".join(f"P{n},{date}\n" for n, date in enumerate(typed))
    assert column(file, "birth_date") == dates
    assert ("entries-date-as-given" in warned(file)) == ("01/02/2010" in dates)


def test_m_is_a_woman_beside_h():
    assert column("Nombre,Sexo\nAna,M\nPau,H", "sex") == ["f", "m"]
    assert column("Name,Sex\nAna,F\nPau,M", "sex") == ["f", "m"]


def test_the_example_has_three_sections():
    data = EXAMPLE.read_bytes()
    sections = [reading.tournament for reading in entries.read_sections(data)]
    sizes = [(section.name, len(section.players)) for section in sections]
    assert sizes == [("Open", 10), ("Under 1800", 7), ("Juniors", 6)]
    assert event(data, section="juniors") == sections[2]
    assert refusal(data).notice.params == {"sections": ["Open", "Under 1800", "Juniors"]}
    assert refusal(data, section="Seniors").code == "unknown-choice"


def test_each_visible_worksheet_with_names_is_a_section():
    data = workbook(
        Notes=[["Bring clocks"]],
        Open=[["Name", "Born", "FIDE ID"], ["Ana", datetime.date(2010, 2, 1), 1234567.0]],
        Hidden=[["Name"], ["Old"]],
        Juniors=[["Name", "Section"], ["Bo", "U10"], ["Cy", None], ["Di", "U12"]],
    )
    readings = entries.read_sections(data)
    sections = {r.tournament.name: [p.name for p in r.tournament.players] for r in readings}
    assert sections == {"Open": ["Ana"], "Juniors: U10": ["Bo", "Cy"], "Juniors: U12": ["Di"]}
    ana = readings[0].tournament.players[0]
    assert (ana.birth_date, ana.federation_id) == ("2010-02-01", "1234567")
    assert readings[0].warnings[0].params == {"sheet": "Notes"}


def test_a_fault_in_a_workbook_names_its_worksheet():
    error = refusal(workbook(Open=[["Name", "Elo"], [], ["Ana", "high"]]))
    assert (error.notice.params["line"], error.details[0].params) == (3, {"sheet": "Open"})


def test_team_and_board_columns_make_rosters():
    file = "Team,Board,Name,Club\nRooks,2,Ana,X\n,R,Bo,X\n,1,Cy,X\nPawns,1,Di,X\n,2,Ed,Y"
    teams = [(team.id, team.name, team.players, team.club) for team in event(file).teams]
    assert teams == [
        ("rooks", "Rooks", ["cy", "ana", "bo"], "X"),
        ("pawns", "Pawns", ["di", "ed"], ""),
    ]


def test_a_team_column_alone_is_a_label():
    file = "Name,Equipo\nAna,Rooks"
    assert column(file, "labels") == [{"team": "Rooks"}]
    assert warned(file) == ["entries-team-is-label"]


@pytest.mark.parametrize(
    ("file", "code", "words"),
    [
        ("Ana,1800\nBo,1700", "no-header", "Add a header row"),
        ("Title\nName,Elo\n", "none", "line 2"),
        ("Name,Elo\n\nAna,high", "not-a-number", "Line 3 has 'high' under 'Elo'"),
        ("Name,Elo\nSoto, Ana,1800", "too-many-cells", "Line 2"),
        ('Name,Elo\n"Ana,1800\nBo,1700', "unclosed-quote", "Line 2"),
        ("Name,Elo,Elo\nAna,1,2", "repeated-column", "'Elo'"),
        ("Name,Elo\nAna,1\nElo,Name\n2,Bo", "second-header", "Line 3"),
        ("Name,Elo,Club\nAna,1,X\n,1700,Y", "blank-cell", "Line 3 has nothing under 'Name'"),
        ("Name,Section\nA,X\nB,\nC,X", "blank-cell", "Line 3 has nothing under 'Section'"),
        ("ID,Name\n7,Ana\n7,Bo", "repeated-value", "Lines 2 and 3 both have '7'"),
        ("Team,Board,Name\nA,1,Ana\nA,1,Bo", "repeated-value", "'1' under 'Board'"),
        ("Name,Rank\nAna,5\nBo,5", "ambiguous-rank", "Line 3 has '5'"),
        ("Name,Rank\nAna,3d\nBo,5", "ambiguous-rank", "Line 3 has '5'"),
        ("Name,Rank\nAna,3d\nBo,40k", "not-a-rank", "Line 3 has '40k'"),
        ("Name,K\nAna,999", "bad-value", "Line 2"),
        ("Name,Elo\nAna,19900", "implausible-rating", "Line 2 has '19900'"),
        ("Rk.,Name,1.Rd,2.Rd,Pts.\n1,Ana,2w1,3b½,1.5\n2,Bo,1b0,4w1,1", "crosstable", "1.Rd, 2.Rd"),
        ("No.,Name,1,2,Pts\n1,Ana,*,1,1\n2,Bo,0,*,0", "crosstable", "table of results"),
        ("Name,Status\nAna,Withdrawn", "none", "Nobody is listed"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "unreadable-workbook", "XLSX or CSV"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(file, code, words):
    error = refusal(file)
    assert error.code == f"entries-{code}"
    assert words in str(error)


def test_an_empty_file_is_called_empty():
    assert refusal(b"\r\n").code == "empty-file"


def test_limits():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(grids.MAX_MEGABYTES * 2**20 + 1))
    too_large = {
        "MB": packed.getvalue(),
        "rows": "Name\n" + "A\n" * grids.MAX_ROWS,
        "players": "Name\n" + "A\n" * 10_000,
        "columns": "Name,Club\n" + "A," * 65,
    }
    for things, file in too_large.items():
        assert refusal(file).notice.params["things"] == things


def test_other_files_are_not_recognised():
    assert not any(
        map(entries.recognises, [b"", b"Dear all,\nsee you", b"PK\x03\x04", bytes(range(256))])
    )


def test_recognising_loads_no_spreadsheet_library():
    code = f"import sys, {entries.__name__} as e; e.recognises(b'Name'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"openpyxl", b"reportlab"} & set(loaded.split())


def mutated(data, rng):
    data = bytearray(data)
    pieces = [
        b"",
        b'"',
        b",",
        b";",
        b"\n",
        b"\x00",
        b"\xff",
        b"-",
        b"9" * 30,
        b"1e99",
        "²".encode(),
    ]
    for _ in range(rng.randint(1, 4)):
        at, source = rng.randrange(len(data)), rng.randrange(len(data))
        piece = rng.choice([*pieces, rng.randbytes(1), data[source : source + 12]])
        data[at : at + rng.choice([0, 1, 5])] = piece
    return bytes(data)


def mutated_workbook(data, rng):
    """One part is damaged inside a sound archive, which gets further than a damaged archive."""
    source, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    victim = rng.choice(["xl/worksheets/sheet1.xml", rng.choice(source.namelist())])
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            archive.writestr(
                name, mutated(source.read(name), rng) if name == victim else source.read(name)
            )
    return file.getvalue()


def test_a_damaged_file_gives_a_result_or_a_refusal():
    rng = random.Random(4)
    teams = "隊伍,台次,姓名,棋力,Born,K,Rank\n甲,1,王,3d,1/2/2010,20,1\n甲,2,林,5k,40179,,2\n"
    teams += "乙,1,陳,,,,3"
    files = [
        mutated(data, rng) for data in (EXAMPLE.read_bytes(), teams.encode()) for _ in range(300)
    ]
    files += [
        mutate(SAVED["xlsx"], rng) for mutate in (mutated, mutated_workbook) for _ in range(60)
    ]
    outcomes = set()
    for file in files:
        try:
            entries.recognises(file)
            assert all(reading.tournament.players for reading in entries.read_sections(file))
            outcomes.add("read")
        except Refusal as error:
            outcomes.add(error.code)
    assert "read" in outcomes and len(outcomes) > 5


@pytest.mark.parametrize(
    "text",
    [
        "Name\nPlayer A\nPlayer B",
        "Nombre\nJugador A\nJugador B",
        "Team\nTeam A\nTeam B",
        "Name,Notes\nPlayer A,Club A\nPlayer One,Team One",
        "Name\nWill Player\nBo",
    ],
)
def test_a_name_that_reads_like_a_heading_is_entered(text):
    names = [line.split(",")[0] for line in text.splitlines()[1:]]
    assert [player.name for player in event(text).players] == names
