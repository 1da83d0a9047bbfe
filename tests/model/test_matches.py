from pairwright.exports.formats import read
from pairwright.model.history import history_of
from pairwright.model.standings import standings
from tests.stories import section


def test_scores_equal_the_totals_stated_in_the_reference_files(reference):
    paths = sorted((reference / "team-swiss").glob("*.trf"))
    assert paths
    for path in paths:
        lines = path.read_text(encoding="utf-8").splitlines()
        stated = [(float(x[54:60]), float(x[61:67])) for x in lines if x.startswith("310")]
        tournament = read(path.read_bytes()).tournament
        history = history_of(tournament.replace(adjustments=[]))
        totals = zip(history.totals[-1] / 100, history.secondary_totals[-1] / 100, strict=True)
        assert list(totals) == stated, path.name


def match(result, *boards):
    teams = [{"id": "X", "players": ["a", "b"]}, {"id": "Y", "players": ["c", "d"]}]
    seated = [dict(zip(("white", "result", "black"), board, strict=True)) for board in boards]
    game = {"white": "X", "black": "Y", "result": result, "boards": seated}
    event = section("a b c d", teams=teams).replace(rounds=[{"games": [game]}])
    return [(row.id, row.match_points, row.game_points) for row in standings(event).rows]


def test_a_match_awarded_against_its_boards_has_one_winner_on_both_scores():
    assert match("+-", ("a", "0-1", "c"), ("d", "1-0", "b")) == [("X", 2, 2), ("Y", 0, 0)]
    assert match("+-", ("a", "1-0", "c"), ("d", "1/2-1/2", "b")) == [("X", 2, 1.5), ("Y", 0, 0.5)]


def test_a_board_won_against_an_empty_seat_counts_for_the_team_that_came():
    assert match(None, ("a", "1/2-1/2", "c"), (None, "-+", "b")) == [("X", 2, 1.5), ("Y", 0, 0.5)]
