"""Made-up team events, and gacrux's opinion of them."""

import contextlib
import io
import random
import sys
from unittest import mock

from pairwright.model import Round, parse_tournament
from pairwright.model.history import history_of
from pairwright.model.matches import MatchScorer
from pairwright.model.notices import Refusal
from pairwright.solver import pair


def team_event(teams, boards=2, *, reserves=0, clubs=0, system="team-swiss", **settings):
    """Team n has the id "n". Players are numbered from 1 down the rosters."""
    size = boards + reserves
    entries = [
        {"id": str(n + 1), "players": [str(n * size + place + 1) for place in range(size)]}
        | ({"club": f"Club {n % clubs}"} if clubs else {})
        for n in range(teams)
    ]
    players = [{"id": id} for entry in entries for id in entry["players"]]
    matches = {"boards": boards} | settings.pop("matches", {})
    document = {"system": system, "players": players, "teams": entries, "matches": matches}
    return parse_tournament(document | settings)


def played(tournament, pairing, rng, forfeits=0.0):
    """The event with this round played. Some whole matches are forfeited."""
    team_of = {player: team.id for team in tournament.teams for player in team.players}
    games = []
    for match in pairing.games:
        absent = rng.choice([match.white, match.black]) if rng.random() < forfeits else None
        boards = []
        for board in match.boards:
            result = board.result or rng.choice(["1-0", "0-1", "1/2-1/2"])
            if absent:
                result = "-+" if team_of[board.white] == absent else "+-"
            boards.append(board.replace(result=result))
        games.append(match.replace(boards=boards))
    return tournament.replace(rounds=[*tournament.rounds, Round(games=games, byes=pairing.byes)])


def random_event(seed):
    """Yields each position of an event with random settings, and its pairing or None."""
    rng = random.Random(seed)
    teams = rng.randint(5, rng.choice([12, 30]))
    rounds = rng.randint(min(4, teams - 1), min(11, teams - 1))
    matches = {
        "colour_model": rng.choice(["type-a", "type-b", "none"]),
        "primary": rng.choice(["match-points", "match-points", "game-points"]),
        "secondary_for_colours": rng.random() < 0.7,
    }
    accelerated = [str(n) for n in range(1, teams // 2 + 1)]
    virtual = [{"players": accelerated, "points": 2, "last_round": 2}]
    tournament = team_event(
        teams,
        rng.choice([2, 4]),
        matches=matches,
        total_rounds=rounds,
        initial_colour=rng.choice(["white", "black"]),
        virtual_points=virtual
        if rng.random() < 0.2 and matches["primary"] == "match-points"
        else [],
        booked_byes=[
            {"player": str(team), "round": round, "kind": "zero"}
            for round in range(2, rounds + 1)
            for team in range(1, teams + 1)
            if rng.random() < 0.01
        ],
    )
    for _ in range(rounds):
        try:
            pairing = pair(tournament)
        except Refusal:
            yield tournament, None
            return
        yield tournament, pairing
        tournament = played(tournament, pairing, rng, forfeits=0.03)


def matches_of(pairing):
    """Team numbers as an engine lists them: White and Black, and the bye against 0."""
    byes = {(int(bye.player), 0) for bye in pairing.byes if bye.kind == "pairing"}
    return {(int(game.white), int(game.black)) for game in pairing.games} | byes


def listed_matches(text):
    return {tuple(map(int, line.split())) for line in text.splitlines()[1:] if line.strip()}


def gacrux_matches(path):
    """gacrux's next round for a file, or None where it finds none."""
    from gacrux.pairingchecker import pairingchecker

    answer = path.with_suffix(".pairs")
    arguments = ["gacrux", "-i", str(path), "-o", str(answer), "-p", "-d", "T"]
    quiet = contextlib.redirect_stdout(io.StringIO())
    with mock.patch.object(sys, "argv", arguments), quiet, contextlib.suppress(SystemExit):
        pairingchecker().common_main()
    text = answer.read_text(encoding="utf-8")
    return listed_matches(text) or None if text[:1].isdigit() else None


def as_trf(tournament):
    """The least that gacrux needs. It shares no code with the product's own TRF writer."""
    rules, history = tournament.matches, history_of(tournament)
    by_matches = rules.primary == "match-points"
    model = {"type-a": "TYPEA_", "type-b": "TYPEB_", "none": ""}[rules.colour_model]
    scores = ("MP_GP" if by_matches else "GP_MP")[: 5 if rules.secondary_for_colours else 2]
    lines = [
        "012 Test",
        f"142 {tournament.total_rounds}",
        f"152 {(tournament.initial_colour or 'white')[0].upper()}",
        f"192 FIDE_TEAM_{model}{scores}",
        f"352 {'WB' * (rules.boards // 2)}",
        *_player_lines(tournament),
    ]
    totals = (history.totals[-1] / 100, history.secondary_totals[-1] / 100)
    for team, mp, gp in zip(tournament.teams, *totals[:: 1 if by_matches else -1], strict=True):
        roster = "".join(f" {id:>4}" for id in team.players)
        lines.append(f"310 {team.id:>3} T{team.id:<45}{mp:6.1f} {gp:6.1f} {team.id:>3} {roster}")
    byes = [[b.player for b in round.byes if b.kind == "pairing"] for round in tournament.rounds]
    by_round = "".join(f" {''.join(ids):0>3}" for ids in byes)
    lines.append(f"320  1.0 {MatchScorer(tournament).boards / 2:4.1f}{by_round}")
    upcoming = len(tournament.rounds) + 1
    if absent := "".join(f" {bye.player:>4}" for bye in tournament.bookings(upcoming)):
        lines.append(f"240 Z {upcoming:3}{absent}")
    for given in tournament.virtual_points:
        points, last = f"{float(given.points):4.1f}", given.players[-1]
        lines.append(f"250 {points} {points}   1 {given.last_round:3}    1 {last:>4}")
    return "\n".join(lines) + "\n"


def _player_lines(tournament):
    letters = {"1-0": "10", "0-1": "01", "1/2-1/2": "==", "+-": "+-", "-+": "-+"}
    cells = {player.id: ["0000 - Z"] * len(tournament.rounds) for player in tournament.players}
    for row, round in enumerate(tournament.rounds):
        for board in (board for match in round.games for board in match.boards):
            white, black = letters[board.result]
            cells[board.white][row] = f"{board.black:>4} w {white}"
            cells[board.black][row] = f"{board.white:>4} b {black}"
    for id, results in cells.items():
        points = sum({"1": 1, "+": 1, "=": 0.5}.get(cell[-1], 0) for cell in results)
        start = f"001 {id:>4}      P{id:<33}2000{points:32.1f} {id:>4}"
        yield start + "".join(f"  {cell}" for cell in results)
