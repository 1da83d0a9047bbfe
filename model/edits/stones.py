"""Keeps the stones, komi and colours of a posted Go game true to who plays it."""

from collections.abc import Collection

from pairwright.model.document import Board, Game, Tournament
from pairwright.model.edits.base import find
from pairwright.model.handicap import usual_komi, with_handicaps
from pairwright.model.history import history_of
from pairwright.model.individual import individual_event
from pairwright.model.matches import MatchScorer
from pairwright.model.mcmahon import strengths
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.points import as_number
from pairwright.model.sides import GameOrBoard, turned
from pairwright.model.tables import open_tables

STONES_SET = Phrase(
    "stones-set", "{black} now has Black against {white}, with handicap {stones} and komi {komi}."
)
STONES_STAND = Phrase(
    "stones-stand",
    "Round {round} keeps the handicaps and komi that it was paired with. They would now be "
    "different at these tables: {tables}. Change any game that has not begun.",
)


class BlackTakesStones(Refusal):
    code = "black-takes-stones"
    message = "{player} takes stones, and so has Black. Set the handicap to 0 first."
    kind = "conflict"


def with_fitting_stones(
    tournament: Tournament, round: int, old: Game, new: Game, given: Collection[str]
) -> Game:
    """`given` names the fields that the arbiter has set, even if to what they were."""
    history = history_of(tournament).until(round - 1)
    if not tournament.teams:
        return _fitted(tournament, old, new, with_handicaps(history, [new])[0], given)
    pattern, scorer = tournament.matches.colours, MatchScorer(tournament)
    even = [
        turned(board) if scorer.is_reversed(new, board) == (colour == "W") else board
        for board, colour in zip(new.boards, pattern * len(new.boards), strict=False)
    ]
    fresh = with_handicaps(history, [new.replace(boards=even)])[0].boards
    earlier = [*old.boards, *[Board()] * len(new.boards)]
    boards = zip(earlier, new.boards, fresh, strict=False)
    return new.replace(boards=[_fitted(tournament, *states, given) for states in boards])


def stones_set(tournament: Tournament, asked: Game, made: Game) -> list[Notice]:
    """What was changed beyond what the arbiter asked for."""
    contests: list[tuple[Game | Board, Game | Board]] = [(asked, made)]
    contests += zip(asked.boards, made.boards, strict=True)
    return [
        STONES_SET(
            black=find(tournament, new.black, member=True).shown_name,
            white=find(tournament, new.white, member=True).shown_name,
            stones=new.handicap or 0,
            komi=as_number(usual_komi(tournament, new.handicap) if new.komi is None else new.komi),
        )
        for old, new in contests
        if new.white and new.black
        if (old.white, old.handicap, old.komi) != (new.white, new.handicap, new.komi)
    ]


def stale_stones(before: Tournament, after: Tournament) -> list[Notice]:
    """The open games that a corrected rank or rule has passed by."""
    round = after.rounds_paired
    if not (round and before.game_info.has_handicaps and after.game_info.has_handicaps):
        return []
    tables = set(open_tables(after, round))
    games = [game for game in after.rounds[round - 1].numbered_games if game.table in tables]
    if not games:
        return []
    try:
        old, new = (with_handicaps(history_of(t).until(round - 1), games) for t in (before, after))
    except Refusal:
        # A rank that is missing, for instance, which pairing will name.
        return []
    stale = [now.table for was, now in zip(old, new, strict=True) if was != now]
    return [STONES_STAND(round=round, tables=stale)] if stale else []


def _fitted(
    tournament: Tournament,
    old: GameOrBoard,
    new: GameOrBoard,
    fresh: GameOrBoard,
    given: Collection[str],
) -> GameOrBoard:
    """`fresh` is what pairing these two would have given."""
    if new == old:
        return new
    if new.white is None or new.black is None:
        return new.replace(handicap=None, komi=None)
    has_own_stones = "handicap" in given or new.handicap not in (None, old.handicap)
    has_own_komi = "komi" in given or new.komi not in (None, old.komi)
    if {old.white, old.black} != {new.white, new.black} and not has_own_stones:
        return fresh.replace(komi=new.komi) if has_own_komi else fresh
    if new.handicap and new.white == old.black and not has_own_stones:
        player = find(tournament, new.white, member=True).shown_name
        raise BlackTakesStones(field="white", player=player)
    if (new.handicap or 0) == (old.handicap or 0):
        return new
    if not has_own_komi:
        is_usual = new.handicap == fresh.handicap
        new = new.replace(komi=fresh.komi if is_usual else usual_komi(tournament, new.handicap))
    # A game with a result was played as it stands, and colours that were just set are meant.
    if new.handicap and not old.handicap and new.result is None and new.white == old.white:
        rank = strengths(individual_event(tournament))
        ranks = [rank[id] for id in (new.white, new.black) if id in rank]
        return turned(new) if ranks[:1] < ranks[1:] else new
    return new
