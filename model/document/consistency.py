"""Refuses a document that cannot have happened. Broken pairing rules are only warned of."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TypeVar

from pairwright.model.document.contents import Contents
from pairwright.model.document.entrants import Entrant
from pairwright.model.document.rounds import Game, Round
from pairwright.model.errors import UnknownPlayer
from pairwright.model.notices import Refusal

T = TypeVar("T")


class DuplicateId(Refusal):
    code = "duplicate-id"
    message = "Two entries have the id {id!r}. Give each its own."


class DuplicateSeed(Refusal):
    code = "duplicate-seed"
    message = "{first} and {second} both have seed {seed}. Give each their own."


class ListedTwice(Refusal):
    code = "listed-twice"
    message = "Round {round} lists {player} twice. Keep one game or bye and remove the other."


class TooManyRounds(Refusal):
    code = "too-many-rounds"
    message = "There are {paired} rounds, but the event has {total}. Raise its number of rounds."


class InTwoTeams(Refusal):
    code = "in-two-teams"
    message = "{player} is on a roster twice. Remove one of the two entries."


class NotInMatch(Refusal):
    code = "not-in-match"
    message = "In round {round}, {player} does not belong on this side of this game. Correct it."


def check_consistency(tournament: Contents, earlier: Contents | None = None) -> None:
    """Parts taken over from a consistent `earlier` document are not gone through again."""
    players = _names(tournament.players, "players")
    entrants = _names(tournament.teams, "teams") or players
    team_of = _rosters(tournament, players)
    total = tournament.total_rounds
    if total is not None and tournament.rounds_paired > total:
        raise TooManyRounds(field="total_rounds", paired=tournament.rounds_paired, total=total)
    checked: set[int] = set()
    if earlier and _are_all_kept(earlier, players, entrants, team_of):
        checked = _identities(earlier)
    for place, round in _new(tournament.rounds, checked):
        number = place + 1
        _check_round(number, round, entrants)
        seated: set[str] = set()
        for index, game in enumerate(round.games):
            if game.boards or game.home or game.winner:
                _check_match(number, index, game, players, entrants, team_of, seated)
    _check_bookings(tournament, entrants)
    _check_decisions(tournament, checked, players, entrants, team_of)


def _are_all_kept(
    earlier: Contents, players: dict[str, str], entrants: dict[str, str], team_of: dict[str, str]
) -> bool:
    """Only someone's leaving the event or their team can spoil a part that was right."""
    return (
        players.keys() >= {player.id for player in earlier.players}
        and entrants.keys() >= {entrant.id for entrant in earlier.entrants}
        and all(team_of.get(id) == team.id for team in earlier.teams for id in team.players)
    )


def _identities(earlier: Contents) -> set[int]:
    """Of its parts. They never change, so the same object needs no second look."""
    parts = chain(
        earlier.rounds,
        earlier.forced_pairs,
        earlier.forbidden_pairs,
        earlier.virtual_points,
        earlier.adjustments,
        earlier.line_ups,
    )
    return set(map(id, parts))


def _new(items: list[T], checked: set[int]) -> list[tuple[int, T]]:
    """With their indices."""
    return [(index, item) for index, item in enumerate(items) if id(item) not in checked]


def _names(entrants: Sequence[Entrant], field: str) -> dict[str, str]:
    names = {entrant.id: entrant.name or entrant.id for entrant in entrants}
    seeds = [entrant.seed for entrant in entrants if entrant.seed]
    if len(names) == len(entrants) and len(set(seeds)) == len(seeds):
        return names
    ids: set[str] = set()
    seeded: dict[int, Entrant] = {}
    for index, entrant in enumerate(entrants):
        if entrant.id in ids:
            raise DuplicateId(field=f"{field}[{index}].id", id=entrant.id)
        ids.add(entrant.id)
        if entrant.seed and (first := seeded.setdefault(entrant.seed, entrant)) is not entrant:
            raise DuplicateSeed(
                field=f"{field}[{index}].seed",
                first=first.shown_name,
                second=entrant.shown_name,
                seed=entrant.seed,
            )
    return names


def _rosters(tournament: Contents, players: dict[str, str]) -> dict[str, str]:
    team_of: dict[str, str] = {}
    for index, team in enumerate(tournament.teams):
        field = f"teams[{index}].players"
        _require_known(team.players, players, field)
        for player in team.players:
            if player in team_of:
                raise InTwoTeams(field=field, player=players[player], id=player)
            team_of[player] = team.id
    return team_of


def _check_round(number: int, round: Round, entrants: dict[str, str]) -> None:
    games, byes = round.games, [bye.player for bye in round.byes]
    distinct = {*[game.white for game in games], *[game.black for game in games], *byes}
    if len(distinct) == 2 * len(games) + len(byes) and distinct <= entrants.keys():
        return
    listed = [id for game in games for id in (game.white, game.black)] + byes
    sides = ("white", "black")
    fields = [f"games[{index}].{side}" for index in range(len(round.games)) for side in sides]
    fields += [f"byes[{index}].player" for index in range(len(round.byes))]
    seen: set[str] = set()
    for id, field in zip(listed, fields, strict=True):
        _take_seat(number, id, entrants, seen, f"rounds[{number - 1}].{field}")


def _check_match(
    number: int,
    index: int,
    game: Game,
    players: dict[str, str],
    names: dict[str, str],
    team_of: dict[str, str],
    seated: set[str],
) -> None:
    path = f"rounds[{number - 1}].games[{index}]"
    for name, id in (("home", game.home), ("winner", game.winner)):
        if id not in (None, game.white, game.black):
            raise NotInMatch(
                field=f"{path}.{name}", round=number, id=id, player=names.get(id or "", id)
            )
    for place, board in enumerate(game.boards):
        teams = {game.white, game.black}
        for side, id in (("white", board.white), ("black", board.black)):
            if id is not None:
                field = f"{path}.boards[{place}].{side}"
                _take_seat(number, id, players, seated, field)
                if team_of.get(id) not in teams:
                    raise NotInMatch(field=field, round=number, id=id, player=players[id])
                teams.remove(team_of[id])


def _check_bookings(tournament: Contents, entrants: dict[str, str]) -> None:
    byes, pairs = tournament.booked_byes, tournament.forced_pairs
    seats = {(bye.round, bye.player) for bye in byes}
    seats.update([(pair.round, id) for pair in pairs for id in pair.players])
    if len(seats) == len(byes) + 2 * len(pairs) and entrants.keys() >= {id for _, id in seats}:
        return
    decided: dict[int, set[str]] = {}
    for index, bye in enumerate(byes):
        field = f"booked_byes[{index}].player"
        _take_seat(bye.round, bye.player, entrants, decided.setdefault(bye.round, set()), field)
    for index, pair in enumerate(pairs):
        field = f"forced_pairs[{index}]"
        for id in pair.players:
            _take_seat(pair.round, id, entrants, decided.setdefault(pair.round, set()), field)


def _check_decisions(
    tournament: Contents,
    checked: set[int],
    players: dict[str, str],
    entrants: dict[str, str],
    team_of: dict[str, str],
) -> None:
    for index, pair in _new(tournament.forced_pairs, checked):
        if pair.white not in (None, *pair.players):
            field, name = f"forced_pairs[{index}].white", entrants.get(pair.white or "", pair.white)
            raise NotInMatch(field=field, round=pair.round, id=pair.white, player=name)
    for index, group in _new(tournament.forbidden_pairs, checked):
        _require_known(group.players, entrants, f"forbidden_pairs[{index}].players")
    for index, virtual in _new(tournament.virtual_points, checked):
        _require_known(virtual.players, entrants, f"virtual_points[{index}].players")
    for index, adjustment in _new(tournament.adjustments, checked):
        _require_known([adjustment.player], entrants, f"adjustments[{index}].player")
    if last := tournament.pairing.baku_last_in_group_a:
        _require_known([last], entrants, "pairing.baku_last_in_group_a")
    for index, line_up in _new(tournament.line_ups, checked):
        field = f"line_ups[{index}]"
        _require_known([line_up.team], entrants, f"{field}.team")
        seated: set[str] = set()
        for id in filter(None, line_up.players):
            if team_of.get(id) != line_up.team:
                name = players.get(id, id)
                raise NotInMatch(field=f"{field}.players", round=line_up.round, id=id, player=name)
            _take_seat(line_up.round, id, players, seated, f"{field}.players")


def _take_seat(round: int, id: str, known: dict[str, str], seated: set[str], field: str) -> None:
    _require_known([id], known, field)
    if id in seated:
        raise ListedTwice(field=field, round=round, player=known[id], id=id)
    seated.add(id)


def _require_known(ids: Iterable[str], known: dict[str, str], field: str) -> None:
    for id in ids:
        if id not in known:
            raise UnknownPlayer(field=field, id=id)
