from tests.service.console.arbiter import Arbiter, entrants


def test_rounds_left_in_the_form_do_not_shorten_a_round_robin(client):
    arbiter = Arbiter(client, {"preset": "football", "players": entrants(8)})
    arbiter.do("groups", "split", count=2, system="round-robin", total_rounds=1)
    group = client.get(f"/v1{arbiter.event}/sections/group-a").json()
    assert (group["system"], group.get("total_rounds")) == ("round-robin", None)
