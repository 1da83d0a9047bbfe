"""Norms in round robins and team events, worked by hand from the regulations' tables."""

from pairwright.model import berger, parse_tournament
from tests.model.test_norms import GERMAN, claims, missed
from tests.stories import section

RESULTS = {"1": ("1-0", "0-1"), "½": ("1/2-1/2", "1/2-1/2"), "0": ("0-1", "1-0")}
DETAILS = {"time_control": "90+30", "country": "GER"}


def field_of(games):
    """The players, and the results against each. Each game is `title rating federation results`."""
    players, results = [], {}
    for number, game in enumerate(games.split(","), 1):
        title, rating, country, results[f"o{number}"] = game.split()
        players.append(
            {"id": f"o{number}", "title": title.strip("-"), "rating": rating, "country": country}
        )
    return players, results


def round_robin(games, cycles=1):
    """The others draw among themselves, except that an unrated player loses every game."""
    others, results = field_of(games)
    me = {"id": "me", "country": "GER", "rating": 2300}
    event = section(
        [me, *others], system="round-robin", schedule={"cycles": cycles}, details=DETAILS
    )
    unrated = {player.id for player in event.players if not player.rating}
    left = {id: list(text) for id, text in results.items()}

    def game(white, black):
        if "me" in (white, black):
            result = RESULTS[left[black if white == "me" else white].pop(0)][black == "me"]
        else:
            result = "0-1" if white in unrated else "1-0" if black in unrated else "1/2-1/2"
        return {"white": white, "black": black, "result": result}

    schedule = berger.schedule_of(event)
    rounds = [
        {"games": [game(*pair) for pair in schedule.pairs(number)]}
        for number in range(1, schedule.length + 1)
    ]
    return event.replace(rounds=rounds)


def figures(norm):
    return norm.status, norm.games_counted, norm.score, norm.average_rating, norm.performance


def test_a_round_robin_of_ten():
    # 20,946 over nine is 2327, and 72% adds 166.
    assert figures(claims(round_robin(GERMAN))["IM"]) == ("achieved", 9, 6.5, 2327, 2493)


def test_every_round_of_a_round_robin_counts():
    # Twelve players. After nine rounds 4½ against 2450 is a norm. 4½ of 11 is 41%: 2450 - 65.
    event = round_robin(",".join(f"IM 2450 F{n} ½" for n in range(11)))
    lost = [
        round.replace(
            games=[
                game.replace(result=RESULTS["0"][game.black == "me"])
                if "me" in (game.white, game.black)
                else game
                for game in round.games
            ]
        )
        for round in event.rounds[9:]
    ]
    event = event.replace(rounds=[*event.rounds[:9], *lost])
    assert claims(event, round=9)["IM"].status == "open"
    assert figures(claims(event)["IM"]) == ("missed", 11, 4.5, 2450, 2385)
    # A win in the last round would make 5½ of 11.
    assert [need.result for need in claims(event, round=10)["IM"].needs] == ["win"]


def test_an_unrated_player_without_a_point_is_left_out_of_a_round_robin():
    im = claims(round_robin(GERMAN.replace("1980", "0")))["IM"]
    assert (im.status, missed(im)) == ("missed", {"games": 8})


def test_a_double_round_robin_raises_its_lowest_opponent_in_both_games():
    # 2 x (2050 + 2400 + 2410 + 2420 + 2345) over ten is 2325, and 70% adds 149.
    games = "- 1700 GER 11, IM 2400 NED 1½, IM 2410 POL 1½, GM 2420 UKR ½½, FM 2345 GER 10"
    im = claims(round_robin(games, cycles=2))["IM"]
    assert (figures(im), im.unconfirmed) == (("achieved", 10, 7, 2325, 2474), [])


def team_event(games, system="team-swiss", **settings):
    """Matches on one board. With the result `r` a reserve plays, and with `+` the seat is empty."""
    others, results = field_of(games)
    rounds = []
    for id, result in results.items():
        board = {
            "white": "reserve" if result == "r" else "me",
            "black": None if result == "+" else id,
            "result": RESULTS.get(result, ["+-" if result == "+" else "1-0"])[0],
        }
        rounds.append({"games": [{"white": "us", "black": f"team-{id}", "boards": [board]}]})
    teams = [{"id": f"team-{id}", "players": [id]} for id in results]
    return parse_tournament(
        {
            "system": system,
            "total_rounds": len(rounds),
            "details": DETAILS,
            "matches": {"boards": 1},
            "players": [{"id": "me", "country": "GER"}, {"id": "reserve"}, *others],
            "teams": [{"id": "us", "players": ["me", "reserve"]}, *teams],
            "rounds": rounds,
            **settings,
        }
    )


def test_a_team_event_counts_the_players_own_boards():
    rested = team_event(f"GM 2700 USA r, {GERMAN}")
    assert figures(claims(rested)["IM"]) == ("achieved", 9, 6.5, 2327, 2493)


def test_an_empty_seat_makes_eight_games_nine_and_a_rest_does_not():
    # Without round 1, 2030 is raised: 18,916 over eight is 2364.5, and 69% adds 141.
    im = claims(team_event(GERMAN.replace("1980 GER 1", "1980 GER +")))["IM"]
    assert (figures(im), im.counts_as) == (("achieved", 8, 5.5, 2365, 2506), 9)
    rested = team_event(GERMAN.replace("1980 GER 1", "1980 GER r"))
    assert missed(claims(rested)["IM"]) == {"games": 8}


def test_seven_games_are_enough_in_a_world_team_championship():
    # 4 of 7 is 57%, which adds 50.
    games = ",".join(f"IM 2400 F{n} {result}" for n, result in enumerate("1½½½½½½"))
    assert missed(claims(team_event(games))["IM"]) == {"games": 7}
    world = team_event(games, norms={"event": "world-teams"})
    assert figures(claims(world)["IM"]) == ("achieved", 7, 4, 2400, 2450)


def test_stopping_early_in_a_round_robin_of_teams_is_unconfirmed():
    games = ",".join(f"IM 2450 F{n} {result}" for n, result in enumerate("½" * 9 + "00"))
    im = claims(team_event(games, "round-robin"))["IM"]
    assert figures(im) == ("achieved", 9, 4.5, 2450, 2450)
    assert [note.code for note in im.unconfirmed] == ["norm-stops-early-in-league"]
