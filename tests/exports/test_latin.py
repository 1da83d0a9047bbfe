from pairwright.exports.latin import in_ascii
from pairwright.model import parse_tournament
from pairwright.model.seeding import seeded


def test_a_new_spelling_changes_nobody_s_starting_rank():
    # 張 comes before 李 in Unicode, but Zhang after Li.
    players = [{"id": "li", "name": "李"}, {"id": "zhang", "name": "張"}]
    event = parse_tournament({"system": "dutch", "players": players, "details": {"city": "Ávila"}})
    latin = in_ascii(event)
    assert [player.name for player in seeded(latin)] == ["Zhang", "Li"]
    assert latin.details.city == "Avila"
