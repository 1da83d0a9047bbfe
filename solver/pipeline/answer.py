"""From a system's seating to the games that are posted, checked before they leave."""

from dataclasses import replace

from pairwright.model.boards import RESULT_OF_ATTENDANCE, completed
from pairwright.model.document import Bye, Game, Round
from pairwright.model.history import Ints
from pairwright.model.notices import Notice
from pairwright.model.tables import table_numbers
from pairwright.solver.checking.legality import breaches
from pairwright.solver.errors import IllegalAnswer
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import Seating
from pairwright.solver.systems.procedure import Search, Solution
from pairwright.solver.systems.registry import model_of, procedure_of


def solved(model: RoundModel, search: Search) -> Solution:
    """The system's own round. Raises `NoLegalPairing`, without a cause."""
    solution = procedure_of(model).solve(search)
    if not model.position.forced:
        return solution
    return replace(solution, seating=_with_forced_colours(model.position, solution.seating))


def seated(model: RoundModel, pairs: Ints, bye: int | None = None) -> Solution:
    """These pairs with the system's colours and board order. It pairs whoever they leave."""
    rest = model_of(model.position.with_forced(pairs.tolist(), bye))
    rest.pair_rules = model.pair_rules
    solution = solved(rest, Search())
    return replace(solution, criteria=procedure_of(model).measure(solution.seating))


def _with_forced_colours(position: Position, seating: Seating) -> Seating:
    white_ids = {pair.white for pair in position.forced.values() if pair.white}
    if not white_ids:
        return seating
    games = seating.games.copy()
    turned = [id in white_ids for id in position.history.ids(games[:, 1])]
    games[turned] = games[turned, ::-1]
    return replace(seating, games=games)


def certify(model: RoundModel, seating: Seating, record: Round | None = None) -> list[Notice]:
    """Raise if the round is illegal. What the arbiter's own decisions break is only warned of."""
    found = breaches(model, seating, record)
    if faults := [breach.notice.message for breach in found if not breach.is_forced]:
        raise IllegalAnswer(" ".join(faults))
    remarks = [notice for remark in model.remarks for notice in remark(seating)]
    return remarks + [breach.notice for breach in found]


def posted_games(position: Position, seating: Seating) -> tuple[list[Game], list[Notice]]:
    """Games in board order, with their boards, handicaps and tables."""
    ids = [entrant.id for entrant in position.history.entrants]
    manual = {id: pair.table for pair in position.forced.values() for id in pair.players}
    here = set(position.present.tolist())
    pairs = seating.games.tolist()
    seats = [(ids[white], ids[black], manual.get(ids[white])) for white, black in pairs]
    tables, warnings = table_numbers(position.tournament, seats)
    games = [
        {
            "white": ids[white],
            "black": ids[black],
            "table": table,
            # A round robin seats those who are absent too.
            "result": RESULT_OF_ATTENDANCE[white in here, black in here],
        }
        for (white, black), table in zip(pairs, tables, strict=True)
    ]
    return completed(position.history, Round.model_validate({"games": games}).games), warnings


def posted_byes(position: Position, seating: Seating) -> list[Bye]:
    ids = position.history.ids
    byes = [Bye(player=id, kind="pairing") for id in ids(seating.byes)]
    byes += [Bye(player=id, kind="zero") for id in ids(seating.resting)]
    seated = set(ids(seating.games.ravel().tolist())) | {bye.player for bye in byes}
    return byes + [bye for bye in position.excused if bye.player not in seated]
