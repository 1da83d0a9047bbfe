from pairwright.exports.formats import read
from pairwright.model.history import history_of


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
