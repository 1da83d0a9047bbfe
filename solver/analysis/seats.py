"""Where each entrant sits in a round, and how to tell them."""

from pairwright.model.analysis import Move, Seat
from pairwright.model.document import Round, Tournament
from pairwright.model.notices import Notice, Phrase

HAS_WHITE = Phrase("has-white", "{player} has White against {opponent} at table {table}.")
HAS_BLACK = Phrase("has-black", "{player} has Black against {opponent} at table {table}.")
AT_HOME = Phrase("at-home", "{player} is at home to {opponent} at table {table}.")
AWAY = Phrase("away-to", "{player} is away to {opponent} at table {table}.")
HAS_OPPONENT = Phrase("has-opponent", "{player} meets {opponent} at table {table}.")
HAS_BYE = Phrase("has-pairing-bye", "{player} has the pairing bye.")
SITS_OUT = Phrase("sits-out", "{player} does not play in this round.")


def seats_in(round: Round, *, has_sides: bool = True) -> dict[str, Seat]:
    seats = {bye.player: Seat(bye=bye.kind) for bye in round.byes}
    for table, game in zip(round.tables, round.games, strict=True):
        known = has_sides and game.has_colours
        seats[game.white] = Seat(
            table=table, opponent=game.black, colour="white" if known else None
        )
        seats[game.black] = Seat(
            table=table, opponent=game.white, colour="black" if known else None
        )
    return seats


def seat_notice(names: dict[str, str], id: str, seat: Seat, *, has_colours: bool) -> Notice:
    if seat.opponent is None:
        return (HAS_BYE if seat.bye == "pairing" else SITS_OUT)(player=names[id], ids=[id])
    first, second = (HAS_WHITE, HAS_BLACK) if has_colours else (AT_HOME, AWAY)
    return {"white": first, "black": second, None: HAS_OPPONENT}[seat.colour](
        player=names[id], opponent=names[seat.opponent], table=seat.table, ids=[id, seat.opponent]
    )


def moves(tournament: Tournament, before: Round, after: Round) -> list[Move]:
    """Everyone whose table, opponent, colour or bye has changed, by their new table."""
    names = tournament.names
    old, new = (seats_in(round, has_sides=tournament.has_sides) for round in (before, after))
    moved = [id for id, seat in new.items() if seat != old.get(id)]
    return [
        Move(
            player=id,
            before=old.get(id, Seat()),
            after=new[id],
            notice=seat_notice(names, id, new[id], has_colours=tournament.has_colours),
        )
        for id in sorted(moved, key=lambda id: (new[id].table is None, new[id].table))
    ]
