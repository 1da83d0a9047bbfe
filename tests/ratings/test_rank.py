import pytest

from pairwright.ratings.rank import Rank, parse_rank


@pytest.mark.parametrize(
    ("spellings", "rank", "index", "rating"),
    [
        (["5k", " 5K", "5 kyu", "5-kyu", "5", "5級", "五级", "5급", "５ｋ", "5k?"], "5k", -5, 1600),
        (["十五級"], "15k", -15, 600),
        (["二十级"], "20k", -20, 100),
        (["1D", "1 dan", "初段", "초단", "业余1段"], "1d", 0, 2100),
        (["3p", "3 pro", "职业三段"], "3p", 6, 2760),
        (["9P"], "9p", 8, 2940),
    ],
)
def test_ranks_as_people_write_them(spellings, rank, index, rating):
    read = {parse_rank(text) for text in spellings}
    assert [(str(r), r.index, r.nominal_rating) for r in read] == [(rank, index, rating)]


@pytest.mark.parametrize("text", ["", "0k", "31k", "10d", "10p", "dan", "职业5级"])
def test_what_is_no_rank_is_refused(text):
    with pytest.raises(ValueError, match="not a Go rank"):
        parse_rank(text)


def test_a_rating_has_a_rank():
    ratings = (-2000, 2049, 2050, 2149, 2150, 3500)
    assert [str(Rank.from_rating(r)) for r in ratings] == ["30k", "1k", "1d", "1d", "2d", "9d"]
