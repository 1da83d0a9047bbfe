"""Puts a repaired round in the posted one's place: its tables, and the edits that keep it."""

from collections.abc import Iterator

from pairwright.model.boards import completed
from pairwright.model.document import MAX_ROUNDS, Entrant, Game, Round, RoundRange, Tournament
from pairwright.model.edits import AnyEdit, ChangeEntrant, ChangeSettings, ReplaceRound
from pairwright.model.notices import Notice
from pairwright.model.tables import number_tables
from pairwright.solver.analysis.seats import seats_in
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import Seating


def at_their_tables(
    position: Position, round: Round, seating: Seating
) -> tuple[list[Game], list[Notice]]:
    """Games that stay keep their tables. A new one goes where one of its two was sitting."""
    posted = round.numbered_games
    wanted = dict.fromkeys(tuple(position.history.ids(game)) for game in seating.games)
    kept = [game for game in posted if (game.white, game.black) in wanted]
    for game in kept:
        del wanted[game.white, game.black]
    new = completed(position.history, [Game(white=white, black=black) for white, black in wanted])
    taken = {game.table for game in kept if game.table}
    new = _with_wishes(position, posted, new, taken)
    new, warnings = number_tables(position.tournament, new, taken)
    order = {game.table: board for board, game in enumerate(posted)}
    return sorted(kept + new, key=lambda game: order.get(game.table, len(order))), warnings


def edits_to_keep(tournament: Tournament, number: int, mended: Round) -> list[AnyEdit]:
    """The document must not contradict the new round, or a later check would."""
    return [
        *_arrivals(tournament, number, mended),
        *_without_overtaken_decisions(tournament, number, mended),
        ReplaceRound(round=number, pairing=mended),
    ]


def _with_wishes(
    position: Position, posted: list[Game], new: list[Game], taken: set[int]
) -> list[Game]:
    """The table that each new game asks for. With none, a fixed table or the plan decides."""
    entrants, index = position.history.entrants, position.history.index
    sat_at = {id: game.table for game in posted for id in (game.white, game.black)}
    by_arbiter = {id: pair.table for pair in position.forced.values() for id in pair.players}
    fixed = [{entrants[index[id]].table for id in (g.white, g.black)} - {None} - taken for g in new]
    used, games = {None, *taken}.union(*fixed), []
    for game, has_fixed in zip(new, fixed, strict=True):
        old = [] if has_fixed else [sat_at.get(game.white), sat_at.get(game.black)]
        table = next((t for t in (by_arbiter.get(game.white), *old) if t not in used), None)
        used.add(table)
        games.append(game.model_copy(update={"table": table}))
    return games


def _arrivals(tournament: Tournament, number: int, mended: Round) -> Iterator[AnyEdit]:
    """Those seated who were down as away, or as entering later, are so no longer."""
    seated = {id for id, seat in seats_in(mended).items() if seat.bye in (None, "pairing")}
    for entrant in tournament.entrants:
        if entrant.id in seated and entrant.is_away(number):
            away = [span.model_dump() for span in _away_but_for(entrant, number)]
            fields = {"first_round": min(entrant.first_round, number), "away": away}
            yield ChangeEntrant(player=entrant.id, fields=fields)


def _away_but_for(entrant: Entrant, round: int) -> Iterator[RoundRange]:
    """Coming back ends a withdrawal. Later rounds of an excused absence stand."""
    for span in entrant.away:
        if not span.covers(round):
            yield span
            continue
        if span.first_round < round:
            yield span.replace(last_round=round - 1)
        if (span.last_round or round) > round:
            yield span.replace(first_round=round + 1)


def _without_overtaken_decisions(
    tournament: Tournament, number: int, mended: Round
) -> Iterator[AnyEdit]:
    met = {frozenset((game.white, game.black)) for game in mended.games}
    given = {(bye.player, bye.kind) for bye in mended.byes}
    booked = [bye for round in range(1, MAX_ROUNDS + 1) for bye in tournament.bookings(round)]
    forced = tournament.forced_pairs
    byes = [bye for bye in booked if bye.round != number or (bye.player, bye.kind) in given]
    pairs = [pair for pair in forced if pair.round != number or frozenset(pair.players) in met]
    if (byes, pairs) != (booked, forced):
        settings = {
            "booked_byes": [bye.model_dump(mode="json") for bye in byes],
            "forced_pairs": [pair.model_dump(mode="json") for pair in pairs],
        }
        yield ChangeSettings(settings=settings)
