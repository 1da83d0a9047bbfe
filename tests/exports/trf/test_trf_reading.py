import contextlib
import random

import pytest

from pairwright.exports import read, write
from pairwright.model.notices import Refusal
from pairwright.solver import pair
from tests.exports.trf.samples import FIELD, PLAYED, codes, event, player, scores, trf
from tests.stories import opponents, pairing_bye

WILD = {
    "blitz-88-crlf": (88, 0, 9),
    "open-2005-trf06": (284, 0, 7),
    "open-2010-javafo-sample": (52, 0, 4),
    "lichess-2020-small": (13, 0, 10),
    "lichess-2020-large": (112, 0, 20),
    "weekender-2011-dash-rounds": (56, 0, 6),
    "weekender-2011-latin1": (21, 0, 5),
    "weekender-2011-odd-dates": (59, 0, 6),
    "team-league-2011": (160, 12, 11),
    "team-swiss-2024-utf8": (129, 15, 7),
    "team-trf26-sharly": (26, 5, 2),
    "team-trf26-fide-sample": (249, 50, 14),
}


@pytest.mark.parametrize("name", WILD)
def test_wild_files_open_with_the_totals_they_state(reference, name):
    data = (reference / "trf-wild" / f"{name}.trf").read_bytes()
    tournament = read(data).tournament
    assert (len(tournament.players), len(tournament.teams), len(tournament.rounds)) == WILD[name]
    if not tournament.teams and "javafo" not in name and "large" not in name:
        stated = [float(line[80:84]) for line in data.splitlines() if line.startswith(b"001")]
        assert scores(tournament) == stated


def test_fides_team_sample_gives_the_match_points_it_states(reference):
    data = (reference / "trf-wild" / "team-trf26-fide-sample.trf").read_bytes()
    stated = [float(line[54:60]) for line in data.splitlines() if line.startswith(b"310")]
    assert scores(read(data).tournament) == stated


def test_a_league_in_which_all_have_met_is_a_round_robin(reference):
    reading = read((reference / "trf-wild" / "team-league-2011.trf").read_bytes())
    assert reading.tournament.system == "round-robin"


def test_generated_files_need_no_repair(reference):
    paths = [*reference.glob("dutch*/*.trf"), *reference.glob("team-swiss/*.trf")]
    assert [path.name for path in sorted(paths)[::4] if read(path.read_bytes()).warnings] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, line_end):
    clean = trf(*PLAYED, player(5, 0, name="Núñez, José"))
    saved = clean.decode().replace("\n", line_end).encode(encoding)
    assert read(saved).tournament == read(clean).tournament


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иванов, Сергей", "cp1251"), ("Παπαδόπουλος Γεωργίου, Μαρία", "cp1253")]
)
def test_other_alphabets_are_recognised(name, encoding):
    saved = trf(player(1, 0, name=name)).decode().encode(encoding)
    assert read(saved).tournament.players[0].name == name


def test_a_name_padded_by_its_bytes_is_realigned():
    line = player(1, 1.5, "3 w 1", "2 b =", name="Núñez").replace("Núñez  ", "Núñez")
    reading = read(trf(line, *PLAYED[1:]))
    assert (reading.tournament.players[0].rating, codes(reading)) == (2399, ["trf-realigned"])


def test_a_wrong_total_is_reported_with_its_line_and_changes_no_result():
    reading = read(trf(player(1, 2, "3 w 1", "2 b ="), *PLAYED[1:]))
    [warning] = reading.warnings
    assert (warning.code, warning.params["line"]) == ("trf-total-differs", 2)
    assert scores(reading.tournament) == [1.5, 1.5, 1, 0.5]


@pytest.mark.parametrize(
    "lines", [["162  W 3.0    D 1.0"], ["XXS W=3 D=1"], ["BBW  3.0", "BBD  1.0"], []]
)
def test_three_points_for_a_win(lines):
    players = [player(1, 4, "2 w 1", "2 b ="), player(2, 1, "1 b 0", "1 w =")]
    reading = read(trf(*lines, *players))
    assert scores(reading.tournament) == [4, 1]
    assert codes(reading) == ([] if lines else ["trf-scoring-from-totals"])


def test_record_299_gives_penalties_and_values():
    lines = ["299          -1.0  002    1", "299 H         0.3  002    4", "299 -         0.2"]
    assert scores(event(*PLAYED, *lines)) == [0.5, 1.5, 1, 0.5]


def test_blank_rounds_excuse_nobody_from_the_next():
    lines = [player(1, 2, "2 w 1", "3 b 1"), player(2, 0, "1 b 0"), player(3, 0, "", "1 w 0")]
    _, gone, late = event("XXR 5", *lines).players
    assert (late.first_round, gone.is_away(2), gone.is_away(3)) == (2, True, False)


@pytest.mark.parametrize("total", [0, 1])
def test_scenario_5_a_pairing_bye_given_in_advance(total):
    lines = [*FIELD[:2], player(3, total, "0000 - U"), *FIELD[3:7]]
    reading = read(trf("XXR 5", *lines))
    pairing = pair(reading.tournament)
    assert (pairing.round, len(pairing.games), pairing_bye(pairing)) == (1, 3, "3")
    assert reading.warnings == []


@pytest.mark.parametrize("record", ["XXP 1 5", "xxp\t1\t5", "260   1   2    1    5"])
def test_scenario_24_prohibited_pairs_are_obeyed(record):
    assert ("1", "5") not in opponents(pair(event("XXR 5", record, *FIELD)))


@pytest.mark.parametrize(
    "records",
    [
        ["250       1.0   1   2    1    4"],
        ["250  2.0  1.0   1   1    1    4", "250  1.0  0.5   2   1    1    4"],
        [f"XXA {number:4}  1.0  1.0" for number in range(1, 5)],
        ["192 FIDE_DUTCH_BAKU"],
    ],
)
def test_scenario_24_acceleration_is_obeyed(records):
    pairing = pair(event("XXR 5", *records, *FIELD))
    assert opponents(pairing) == {("1", "3"), ("2", "4"), ("5", "7"), ("6", "8")}


@pytest.mark.parametrize("record", ["XXZ 1 2", "240 H   1    1    2"])
def test_absences_are_obeyed(record):
    assert opponents(pair(event("XXR 5", record, *FIELD))) == {("3", "6"), ("4", "7"), ("5", "8")}


@pytest.mark.parametrize(
    "record",
    ["XXP 1 9", "XXP 1 x", "260 1 2 1 5", "250 1.0", "XXQ 1", "XXS Q=1", "XXC green", "142 7"],
)
def test_scenario_24_what_cannot_be_obeyed_is_refused(record):
    with pytest.raises(Refusal) as refusal:
        event("XXR 5", record, *FIELD)
    assert refusal.value.notice.params["line"] == 3


def test_another_system_opens_with_a_warning():
    assert codes(read(trf("192 FIDE_DOUBLESWISS", *PLAYED))) == ["trf-system-unsupported"]


def test_a_player_in_two_games_is_refused():
    with pytest.raises(Refusal, match=r"round 1, line 6 \(Player 5\) and line 2 \(Player 1\)"):
        event(*PLAYED, player(5, 0, "1 b 0"))


@pytest.mark.parametrize(
    "lines", [FIELD * 1250, [player(1, 0, *["0000 - Z"] * 100)], ["XXR 100", *FIELD]]
)
def test_limits(lines):
    with pytest.raises(Refusal) as refusal:
        event(*lines)
    assert refusal.value.kind == "limit"


def mutated(data, lots):
    data = bytearray(data)
    for _ in range(lots.randint(1, 3)):
        start = lots.randrange(len(data))
        length = lots.choice([0, 1, 1, 1, 1, 4, 90])
        data[start : start + length] = lots.choices(
            b"  00129-+=.wbUHZ\n\t\xb2", k=lots.choice([0, 1, 1])
        )
    return bytes(data)


@pytest.mark.parametrize("seed", range(3))
def test_mutations_give_a_result_or_a_refusal(reference, seed):
    records = ["XXR 5", "XXP 1 4", "XXA    1  1.0", "240 H   3    1", "299          -1.0  002    1"]
    individual = trf(*records, "250       1.0   1   2    1    4", "162  W 1.0", *PLAYED)
    teams = (reference / "trf-wild" / "team-trf26-sharly.trf").read_bytes()
    sample = [individual, teams, write(read(individual).tournament, "json").data][seed]
    lots, opened = random.Random(seed), 0
    for _ in range(200):
        with contextlib.suppress(Refusal):
            tournament = read(mutated(sample, lots)).tournament
            opened += 1
            write(tournament, lots.choice(["trf16", "trf26"]))
    assert 0 < opened < 200


def test_the_stated_totals_and_places_are_handed_on():
    assert read(trf(*PLAYED)).reported["4"] == (0.5, 4)


@pytest.mark.parametrize(
    ("lines", "system", "warning"),
    [
        ([], "dutch", None),
        (["042 2026/02/01"], "dutch", None),
        (["042 2026/01/31", "052 2026/02/05"], "dutch-2017", "trf-edition-by-date"),
        (["042 02/10/2024", "192 FIDE_DUTCH"], "dutch-2017", "trf-edition-by-date"),
        (["042 02/01/2026", "052 Jan 5, 2026"], "dutch-2017", "trf-edition-by-date"),
        (["132".ljust(91) + "25/03/01"], "dutch-2017", "trf-edition-by-date"),
        (["042 2011/07/02"], "dutch-2017", "trf-edition-too-old"),
        (["042 10.09.13"], "dutch-2017", "trf-edition-too-old"),
        (["042 15.03.24"], "dutch-2017", "trf-edition-by-date"),
        (["042 01/15/2026"], "dutch-2017", "trf-edition-by-date"),
        (["042 15 January 2026"], "dutch-2017", "trf-edition-by-date"),
        (["042 20250301"], "dutch-2017", "trf-edition-by-date"),
        (["042 15.03.26"], "dutch", None),
        (["042 01/03/2026"], "dutch", None),
        (["092 Swiss, FIDE Dutch (2017)"], "dutch-2017", "trf-edition-named"),
        (["042 2025/06/01", "192 FIDE_DUTCH_2026"], "dutch", None),
        (["042 2026/06/01", "192 FIDE_DUTCH_2017"], "dutch-2017", "trf-edition-named"),
        (["192 FIDE_DUBOV_BAKU"], "dubov", None),
        (["092 Individual: Swiss (Burstein)"], "burstein", None),
        (["042 2019/06/01", "192 FIDE_BURSTEIN"], "burstein", "trf-edition-too-old"),
    ],
)
def test_the_system_and_its_edition_follow_the_code_and_then_the_date(lines, system, warning):
    reading = read(trf(*lines, *PLAYED))
    assert (reading.tournament.system, codes(reading)) == (system, [warning] * bool(warning))


@pytest.mark.parametrize("to", ["trf16", "trf26"])
@pytest.mark.parametrize("system", ["dutch", "dutch-2017", "dubov", "burstein"])
@pytest.mark.parametrize("date", ["", "2025-06-01", "2026-06-01"])
def test_a_written_file_keeps_its_edition_whatever_its_date(to, system, date):
    tournament = event(*PLAYED).replace(system=system, details={"start_date": date})
    assert read(write(tournament, to).data).tournament.system == system
