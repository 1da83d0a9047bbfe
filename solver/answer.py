"""From a system's seating to the games that are posted, checked before they leave."""

from dataclasses import replace

from pairwright.model.document import Bye, Game
from pairwright.model.notices import Notice
from pairwright.model.tables import number_tables
from pairwright.solver.boards import RESULT_OF_ATTENDANCE, with_boards
from pairwright.solver.errors import IllegalAnswer
from pairwright.solver.handicap import with_handicaps
from pairwright.solver.legality import breaches
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules
from pairwright.solver.seating import Seating


def with_forced_colours(position: Position, seating: Seating) -> Seating:
    white_ids = {pair.white for pair in position.forced.values() if pair.white}
    if not white_ids:
        return seating
    games = seating.games.copy()
    turned = [id in white_ids for id in position.history.ids(games[:, 1])]
    games[turned] = games[turned, ::-1]
    return replace(seating, games=games)


def certify(position: Position, rules: Rules, seating: Seating) -> list[Notice]:
    """Raise if the round is illegal. What the arbiter's own decisions break is only warned of."""
    found = breaches(position, rules, seating)
    if faults := [breach.notice.message for breach in found if not breach.is_forced]:
        raise IllegalAnswer(" ".join(faults))
    return [breach.notice for breach in found]


def posted_games(position: Position, seating: Seating) -> tuple[list[Game], list[Notice]]:
    """Games in board order, with their boards, handicaps and tables."""
    ids = [entrant.id for entrant in position.history.entrants]
    manual = {id: pair.table for pair in position.forced.values() for id in pair.players}
    here = set(position.present.tolist())
    games = [
        Game(
            white=ids[white],
            black=ids[black],
            table=manual.get(ids[white]),
            # A round robin seats those who are absent too.
            result=RESULT_OF_ATTENDANCE[white in here, black in here],
        )
        for white, black in seating.games.tolist()
    ]
    return number_tables(position.tournament, completed(position, games))


def completed(position: Position, games: list[Game]) -> list[Game]:
    """Bare pairs, with the boards of a team match and the handicaps of Go."""
    tournament = position.tournament
    if tournament.teams:
        games = with_boards(position, games)
    if tournament.game == "go":
        games = with_handicaps(position, games)
    return games


def posted_byes(position: Position, seating: Seating) -> list[Bye]:
    ids = position.history.ids
    byes = [Bye(player=id, kind="pairing") for id in ids(seating.byes)]
    byes += [Bye(player=id, kind="zero") for id in ids(seating.resting)]
    seated = set(ids(seating.games.ravel())) | {bye.player for bye in byes}
    return byes + [bye for bye in position.excused if bye.player not in seated]
