"""Handicap in Go: who gives whom how many stones."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from pairwright.model.document import Board, ForcedPair, Game, Tournament
from pairwright.model.document.go_rules import Handicap
from pairwright.model.history import Flags, History, Ints, history_of
from pairwright.model.individual import individual_event
from pairwright.model.mcmahon import at_rising_bar, mcmahon_totals, one_win, ranks, start, strengths
from pairwright.model.sides import GameOrBoard, turned
from pairwright.ratings.rank import parse_rank

# Tim Hunt's table for small boards (Sensei's Library, "Handicap for smaller board sizes") counts
# a rank as so many points, and a stone as ten. What the stones leave over comes off the komi.
_POINTS_A_RANK = {9: 2, 13: 4}
_POINTS_A_STONE = 10
_BOARD_SIZES = (19, 13, 9)


def handicap_rules(tournament: Tournament) -> Handicap:
    """The event's setting, or its default: handicap in a McMahon event, none in a Swiss."""
    go = tournament.go
    if not (tournament.game_info.has_handicaps and (go.handicap or tournament.pairs_by_mcmahon)):
        return Handicap(cap=0, even_from="off")
    if go.preset == "opengotha":
        rules = go.handicap or Handicap(basis="mcmahon", threshold="1d")
        uses_table = bool(rules.small_board_table)
        return rules.replace(even_from=rules.even_from or "off", small_board_table=uses_table)
    rules = go.handicap or Handicap()
    uses_table = rules.small_board_table is not False
    return rules.replace(even_from=rules.even_from or "bar", small_board_table=uses_table)


def usual_komi(tournament: Tournament, stones: int | None) -> Fraction:
    """The event's komi for an even game, or for one with stones."""
    return (tournament.go.handicap or Handicap()).komi if stones else tournament.go.komi


@dataclass(frozen=True, eq=False)
class Handicaps:
    """The handicap of any pair in the round after a history."""

    rules: Handicap
    level: Ints
    """Strength in stones, cut off at the threshold."""
    is_known: Flags
    """False for a player without a rank, whose games are all even."""
    plays_even: Flags
    """Two of these play each other without handicap."""
    points_a_rank: int | None
    """None on a full board, where a rank is a stone."""

    def given(self, a: Ints, b: Ints) -> Ints:
        """The stones that each `a` gives its `b`; negative where it receives them."""
        stones = self.ranks_apart(a, b)
        if self.points_a_rank:
            stones = -(-stones * self.points_a_rank // _POINTS_A_STONE)
        applies = self.is_known[a] & self.is_known[b] & ~(self.plays_even[a] & self.plays_even[b])
        given: Ints = np.sign(self.level[a] - self.level[b]) * np.minimum(stones, self.rules.cap)
        return given * applies

    def ranks_apart(self, a: Ints, b: Ints) -> Ints:
        """The difference, less the correction."""
        apart: Ints = np.maximum(np.abs(self.level[a] - self.level[b]) - self.rules.correction, 0)
        return apart


def handicaps_after(history: History) -> Handicaps:
    """By McMahon score, halves are dropped, and the floor makes its players equals."""
    tournament = history.tournament
    rules = handicap_rules(tournament)
    if rules.basis == "mcmahon":
        zero = parse_rank(tournament.go.mcmahon.zero).index
        level = mcmahon_totals(history)[-1] // one_win(history) + zero
        is_known = np.ones(len(level), dtype=bool)
    else:
        level, ranked = ranks(history), strengths(tournament)
        is_known = np.array([entrant.id in ranked for entrant in history.entrants], dtype=bool)
    if rules.threshold:
        level = np.minimum(level, parse_rank(rules.threshold).index)
    size = min(_BOARD_SIZES, key=lambda size: abs(size - tournament.go.board_size))
    points = _POINTS_A_RANK.get(size) if rules.small_board_table else None
    return Handicaps(rules, level, is_known, _plays_even(history, rules), points)


def _plays_even(history: History, rules: Handicap) -> Flags:
    if rules.even_from == "rising-bar":
        return at_rising_bar(history)
    begun = start(history)
    return (begun.scores >= begun.bar) & (begun.has_bar and rules.even_from == "bar")


def stones_given(history: History, games: Ints) -> Ints:
    """In the round after `history`, what the first of each row gives the second.

    It is negative where the first receives stones. The arbiter's handicap overrides the formula,
    and goes to the weaker player unless colours are forced too. A weaker player who is forced to
    take White plays even. A team match has no handicap: its boards do.
    """
    if not history.tournament.game_info.has_handicaps or history.tournament.teams:
        return np.zeros(len(games), dtype=np.int64)
    given = handicaps_after(history).given(games[:, 0], games[:, 1])
    if forced := _forced(history):
        rank = ranks(history)
        for row, (a, b) in enumerate(games.tolist()):
            first, second = history.ids([a, b])
            if decision := forced.get(frozenset((first, second))):
                lead = int(given[row] or rank[a] - rank[b])
                given[row] = _overruled(int(given[row]), lead, decision, first)
    return given


def with_handicap_colours(history: History, games: Ints) -> Ints:
    """Rows of White and Black, turned where White would receive stones."""
    return np.where((stones_given(history, games) < 0)[:, None], games[:, ::-1], games)


def with_handicaps(history: History, games: list[Game]) -> list[Game]:
    """The games of the round after `history`, or each board of them, with handicap and komi."""
    if history.tournament.teams:
        return _with_board_handicaps(history, games)
    index, handicaps = history.index, handicaps_after(history)
    rows = np.array([(index[g.white], index[g.black]) for g in games], np.int64).reshape(-1, 2)
    given = stones_given(history, rows).tolist()
    return [_handicapped(history, handicaps, *entry) for entry in zip(games, given, strict=True)]


def players_history(history: History) -> History:
    """In a team event, what the players themselves did in the same rounds."""
    return history_of(individual_event(history.tournament)).until(history.rounds)


def _forced(history: History) -> dict[frozenset[str], ForcedPair]:
    pairs = history.tournament.forced_pairs
    return {frozenset(pair.players): pair for pair in pairs if pair.round == history.rounds + 1}


def _with_board_handicaps(of_teams: History, matches: list[Game]) -> list[Game]:
    history, forced = players_history(of_teams), _forced(of_teams)
    handicaps, rank = handicaps_after(history), ranks(history)

    def handicapped(match: Game, board: Board) -> Board:
        if board.white is None or board.black is None:
            return board
        white, black = np.array([[history.index[board.white]], [history.index[board.black]]])
        given = int(handicaps.given(white, black)[0])
        decision = forced.get(frozenset((match.white, match.black)))
        if decision and decision.handicap is not None:
            given = decision.handicap * (1 if (given or rank[white] - rank[black]) >= 0 else -1)
        return _handicapped(history, handicaps, board, given)

    return [m.replace(boards=[handicapped(m, board) for board in m.boards]) for m in matches]


def _overruled(given: int, lead: int, decision: ForcedPair, first: str) -> int:
    """`lead` is negative where the first player is the weaker."""
    has_white = lead >= 0 if decision.white is None else decision.white == first
    side = 1 if has_white else -1
    return side * (max(side * given, 0) if decision.handicap is None else decision.handicap)


def _handicapped(
    history: History, handicaps: Handicaps, contest: GameOrBoard, given: int
) -> GameOrBoard:
    tournament, stones = history.tournament, abs(given)
    komi = usual_komi(tournament, stones)
    if stones and handicaps.points_a_rank:
        a, b = (np.array([history.index[id or ""]]) for id in (contest.white, contest.black))
        if stones == abs(handicaps.given(a, b)[0]):
            points = int(handicaps.ranks_apart(a, b)[0]) * handicaps.points_a_rank
            left_over = points - _POINTS_A_STONE * (stones - 1)
            komi = tournament.go.komi - min(left_over, _POINTS_A_STONE)
    contest = contest.model_copy(update={"handicap": stones, "komi": komi})
    return turned(contest) if given < 0 else contest
