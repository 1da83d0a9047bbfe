"""Mends a posted round with the fewest changes, after no-shows, latecomers or a wrong pair."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from pairwright.model.analysis import Repair
from pairwright.model.document import Bye, Game, Round, Tournament
from pairwright.model.edits.base import game_at, paired_round
from pairwright.model.edits.rounds import has_result
from pairwright.model.history import Ints, history_of
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.solver.analysis.causes import Choices, cause_of, limits_as_cause
from pairwright.solver.analysis.posting import at_their_tables, edits_to_keep
from pairwright.solver.analysis.remedies import Remedy, refusal
from pairwright.solver.analysis.rounds import SameEntrantTwice, number_of, round_in_question
from pairwright.solver.analysis.seats import moves, seats_in
from pairwright.solver.checking.history import left_out
from pairwright.solver.checking.legality import breaches
from pairwright.solver.checking.replay import illegality
from pairwright.solver.engines import best_matching
from pairwright.solver.engines.problem import Objective
from pairwright.solver.errors import NobodyToPair
from pairwright.solver.pipeline.answer import certify, seated
from pairwright.solver.rules.hard_rules import forbidden_groups, rematch, second_bye
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.problem import problem_of
from pairwright.solver.rules.seating import Seating, seating_of
from pairwright.solver.rules.vertices import Vertices
from pairwright.solver.systems.registry import model_of, position_at

PAST_REPAIR = Phrase(
    "past-repair", "Round {round} breaks a rule, but only where it is locked or finished. It stays."
)
ROUND_IS_SOUND = Phrase("round-is-sound", "Round {round} is legal and seats everyone. It stays.")
REPAIRED = Phrase(
    "repaired",
    "The repair of round {round} changes {changed} of the {boards} posted boards. "
    "No legal round changes fewer.",
)
REPAIRED_IN_TIME = Phrase(
    "repaired-unproved",
    "The repair of round {round} changes {changed} of the {boards} posted boards. "
    "With more time, one that changes fewer might be found.",
)
UNLOCK = Phrase(
    "remedy-unlock",
    "Unlock a board, name whoever is left over as absent, or change the round by hand.",
)


class BoardIsLocked(Refusal):
    code = "board-is-locked"
    message = "The game of {player} at table {table} is locked or has a result. Undo that first."
    kind = "conflict"


class AbsentAndArriving(Refusal):
    code = "absent-and-arriving"
    message = "{player} is named both as absent and as arriving. Keep one of the two."


@dataclass(frozen=True, eq=False)
class _Hall:
    """The round as posted, and who is there now. Locked boards count as forced pairs."""

    model: RoundModel
    unlocked: RoundModel
    """Gives the criteria, so that a result at a board that stays anyway changes no repair."""
    posted: Round
    seating: Seating


def repair(
    tournament: Tournament,
    *,
    absent: Collection[str] = (),
    arrivals: Collection[str] = (),
    locked: Collection[int] = (),
    apart: Collection[tuple[str, str]] = (),
    time_limit: float | None = None,
) -> Repair:
    """The legal last round that changes the fewest posted boards, then the fewest byes.

    The `absent` get a zero-point bye. `arrivals` are seated, and so is anyone that the round left
    out, unless all its games are over. Boards with a result stay, as do the tables in `locked`.
    The pairs in `apart` may not meet.
    """
    number = round_in_question(tournament, paired_round(tournament, None))
    hall = _hall(position_at(tournament, number), absent, arrivals, locked, apart)
    position, posted = hall.model.position, hall.posted
    seating, warnings, is_least = _mended(hall, time_limit)
    games, table_warnings = at_their_tables(position, posted, seating)
    byes = [Bye(player=id, kind="pairing") for id in position.history.ids(seating.byes)]
    old_byes = {(bye.player, bye.kind): bye for bye in posted.byes}
    byes = [old_byes.get((bye.player, bye.kind), bye) for bye in byes] + position.excused
    mended = Round(games=games, byes=byes)
    tell = moves(tournament, posted, mended)
    changed = len(_boards(posted.games) - _boards(games))
    if tell:
        phrase = REPAIRED if is_least else REPAIRED_IN_TIME
        summary = phrase(round=number, changed=changed, boards=len(posted.games))
        edits = edits_to_keep(tournament, number, mended)
    else:
        missing = [n for n in left_out(history_of(tournament)) if n.params["round"] == number]
        is_sound = not missing and not illegality(model_of(position_at(tournament, number)), posted)
        warnings += missing
        summary, edits = (ROUND_IS_SOUND if is_sound else PAST_REPAIR)(round=number), []
    return Repair(
        round=number,
        summary=summary,
        boards_changed=changed,
        games=games,
        byes=byes,
        tell=tell,
        edits=edits,
        warnings=table_warnings + warnings,
    )


def _hall(
    position: Position,
    absent: Collection[str],
    arrivals: Collection[str],
    tables: Collection[int],
    apart: Collection[tuple[str, str]],
) -> _Hall:
    tournament = position.tournament
    posted = tournament.rounds[position.round - 1]
    seating = seating_of(position, posted)
    locked = np.array([has_result(game) for game in posted.games], dtype=bool)
    locked[[game_at(tournament, position.round, table) for table in tables]] = True
    gone = {number_of(position, id, "absent") for id in absent}
    come = {number_of(position, id, "arrivals") for id in arrivals}
    parted = [sorted(number_of(position, id, "apart") for id in pair) for pair in apart]
    if both := gone & come:
        raise AbsentAndArriving(field="arrivals", player=position.name(min(both)))
    if twice := [a for a, b in parted if a == b]:
        raise SameEntrantTwice(field="apart", player=position.name(twice[0]))
    for board in np.flatnonzero(locked).tolist():
        pair = sorted(seating.games[board].tolist())
        if named := gone.intersection(pair) or (pair if pair in parted else ()):
            raise BoardIsLocked(player=position.name(min(named)), table=posted.tables[board])
    unlocked = _attending(position, posted, seating.games[locked], gone, come, parted)
    position = unlocked.with_forced(seating.games[locked].tolist())
    if locked.all() and position.free.tolist() == seating.byes[:1] != []:
        # Nobody is left who could take the bye in their place.
        position = position.with_forced([], seating.byes[0])
    model = model_of(position)
    if parted:
        model.forbid(forbidden_groups(position, parted))
    return _Hall(model, model_of(unlocked), posted, seating)


def _attending(
    position: Position,
    posted: Round,
    locked: Ints,
    gone: set[int],
    come: set[int],
    parted: list[list[int]],
) -> Position:
    """Whoever is here now, and the decisions about them that can still be kept."""
    history, playing = position.history, set(locked.ravel().tolist())
    excused = {history.index[bye.player]: bye for bye in position.excused}
    due = {n for n, entrant in enumerate(history.entrants) if not entrant.is_away(position.round)}
    listed = {history.index[id] for id in seats_in(posted)}
    is_over = bool(posted.games) and all(game.result is not None for game in posted.games)
    here = ((due & listed if is_over else due) - excused.keys() | playing | come) - gone
    for entrant in sorted(listed - here | gone & due):
        excused.setdefault(entrant, Bye(player=history.entrants[entrant].id, kind="zero"))
    if not here:
        raise NobodyToPair(round=position.round)
    free = here - playing
    keeps_bye = position.forced_bye in free and len(here) % 2
    return replace(
        position,
        present=np.array(sorted(here), dtype=np.int64),
        excused=[bye for entrant, bye in excused.items() if entrant not in here],
        forced={
            pair: decision
            for pair, decision in position.forced.items()
            if free.issuperset(pair) and list(pair) not in parted
        },
        forced_bye=position.forced_bye if keeps_bye else None,
    )


def _mended(hall: _Hall, time_limit: float | None) -> tuple[Seating, list[Notice], bool]:
    """The new round, what there is to say about it, and whether it is proved to change least."""
    model, position, posted = hall.model, hall.model.position, hall.seating
    found = breaches(model, posted, hall.posted)
    if all(breach.is_forced for breach in found):
        return posted, [breach.notice for breach in found], True
    wrong = [b.notice.params["ids"][0] for b in found if b.is_wrong_colour and not b.is_forced]
    is_wrong = np.isin(posted.games, [position.history.index[id] for id in wrong])
    right = posted.games[~is_wrong.any(axis=1)]
    pairs, bye, is_least = _fewest_changes(hall, right, time_limit)
    if not model.criteria:
        # The boards to open are settled. The system's own order decides among those displaced.
        pairs = pairs[_mates(position, posted.games)[pairs[:, 0]] == pairs[:, 1]]
        bye = bye if bye in posted.byes else None
    solution = seated(model, pairs, bye)
    games = solution.seating.games.copy()
    turned = _mates(position, right, one_way=True)[games[:, 1]] == games[:, 0]
    games[turned] = games[turned, ::-1]
    seating = replace(solution.seating, games=games)
    return seating, solution.warnings + certify(model, seating, hall.posted), is_least


def _mates(position: Position, games: Ints, *, one_way: bool = False) -> Ints:
    """Each entrant's opponent, or -1. `one_way` gives only White's."""
    mates = np.full(len(position.score), -1)
    mates[games[:, 0]] = games[:, 1]
    if not one_way:
        mates[games[:, 1]] = games[:, 0]
    return mates


def _fewest_changes(
    hall: _Hall, may_stay: Ints, time_limit: float | None
) -> tuple[Ints, int | None, bool]:
    model, position, posted = hall.model, hall.model.position, hall.seating
    vertices = Vertices.of(position)
    right, any_colours = _mates(position, may_stay), _mates(position, posted.games)
    new_bye = np.isin(np.arange(len(right)), posted.byes, invert=True).astype(np.int64)
    costs = {
        "boards": vertices.lifted(lambda a, b: (right[a] != b).astype(np.int64)),
        "opponents": vertices.lifted(lambda a, b: 2 * (any_colours[a] != b), new_bye),
    }
    if model.allows_rematches:
        # Where a rematch or a second bye is a last resort, saving a board is no reason for one.
        met, again = rematch(position).forbids, new_bye * second_bye(position).bars
        last_resort = vertices.lifted(lambda a, b: 1 * (met(a, b) & (right[a] != b)), again)
        costs = {"last-resort": last_resort} | costs
    objectives = [Objective(name, cost) for name, cost in costs.items()]
    problem = problem_of(model, vertices, judged_as=hall.unlocked)
    problem = replace(problem, objectives=objectives + problem.objectives)
    matching = best_matching(problem, time_limit=time_limit)
    if matching is None:
        cause = cause_of(Choices(model)) or limits_as_cause(model, time_limit)
        raise refusal(position, cause, Remedy([], [UNLOCK()]))
    is_least = not {"last-resort", "boards"} & set(matching.bound or ())
    return *vertices.games_and_bye(matching.pairs), is_least


def _boards(games: list[Game]) -> set[tuple[str, str]]:
    return {(game.white, game.black) for game in games}
