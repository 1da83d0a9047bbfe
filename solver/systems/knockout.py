"""`knockout` and `double-elimination`: the matches of the bracket that are due next."""

from pairwright.model.brackets import Bracket, Match, bracket_of
from pairwright.model.edits.fixed_schedules import ByeInKnockout
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.tables import round_not_finished
from pairwright.solver.rules.colours import allocate_colours
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import Seating, as_rows
from pairwright.solver.systems.fixed_schedule import (
    FixedSchedule,
    ScheduleComplete,
    check_draw,
    round_model,
)
from pairwright.solver.systems.procedure import System

WALKOVER = Phrase("walkover", "{player} is away in round {round}, and loses by walkover.")


class WinnerMissing(Refusal):
    code = "winner-missing"
    message = (
        "{first} and {second} finished level in round {round}. Say who goes on, then pair again."
    )


def _seat(position: Position) -> tuple[Seating, list[Notice]]:
    """Whoever goes on without a game has the pairing bye. Whoever only waits, rests.

    Those who are away are never listed, which is how the bracket reads their absence back.
    """
    history, round = position.history, position.round
    if position.excused and round > position.tournament.rounds_paired:
        ids = [bye.player for bye in position.excused]
        names = history.names([history.index[id] for id in ids])
        raise ByeInKnockout(players=names, ids=ids, round=round)
    bracket = bracket_of(position.tournament, round - 1)
    certain = [match.round or 0 for match in bracket.matches if match.fixture.side != "reset"]
    warnings = check_draw(position, bracket.seeds, max(certain))
    _require_winners(position, bracket)
    if bracket.is_finished and round > position.tournament.rounds_paired:
        raise ScheduleComplete(rounds=round - 1)
    due = [match for match in bracket.matches if match.round == round]
    if round == 1:
        # By seed, which is how `drawn_seeds` reads the draw back.
        due.sort(key=lambda match: match.fixture.sources[0].number)
    index = history.index
    pairs = as_rows(
        (index[first], index[second])
        for first, second in (match.entrants for match in due if match.state == "ready")
        if first and second
    )
    present = set(position.present.tolist())
    byes = [index[m.winner] for m in due if m.winner and index[m.winner] in present]
    waiting = {index[id] for id in bracket.seeds_still_in()} - {*pairs.ravel().tolist(), *byes}
    resting = sorted(waiting & present)
    seating = Seating(allocate_colours(position, pairs), byes, resting)
    return seating, warnings + bracket.warnings + _walkovers(position, due)


def _require_winners(position: Position, bracket: Bracket) -> None:
    for match in bracket.matches:
        if match.is_open and (game := match.game) and match.round:
            round = position.tournament.rounds[match.round - 1]
            board = round.games.index(game)
            path = f"rounds[{match.round - 1}].games[{board}]"
            if match.state == "playing":
                raise round_not_finished(position.tournament, match.round)
            ids = [game.white, game.black]
            first, second = (position.name(position.history.index[id]) for id in ids)
            raise WinnerMissing(
                field=f"{path}.winner", first=first, second=second, round=match.round, ids=ids
            )


def _walkovers(position: Position, due: list[Match]) -> list[Notice]:
    index = position.history.index
    return [
        WALKOVER(player=position.name(index[id]), round=position.round, ids=[id])
        for match in due
        if match.state == "walkover"
        for id in match.losers
    ]


class Knockout(FixedSchedule):
    def seat(self) -> tuple[Seating, list[Notice]]:
        return _seat(self.position)


SYSTEM = System(round_model, Knockout)
