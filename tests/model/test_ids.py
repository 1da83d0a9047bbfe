from pairwright.model.ids import fresh_id


def test_namesakes_are_numbered_in_turn():
    taken = []
    for _ in range(20):
        taken.append(fresh_id("Ana Soto", taken))
    assert taken == ["ana-soto", *(f"ana-soto-{n}" for n in range(2, 21))]
    assert fresh_id("Ana Soto", set(taken) - {"ana-soto-2"}) == "ana-soto-2"
