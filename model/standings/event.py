"""The event as the tie-breaks see it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from pairwright.model import mcmahon
from pairwright.model.history import NOBODY, Flags, History, Ints
from pairwright.model.matches import MatchScorer
from pairwright.model.outcomes import Outcome, outcome_values
from pairwright.model.standings import withdrawals
from pairwright.model.standings.scores import Scores, scores_of
from pairwright.ratings.elo import rounded

Currency = Literal["MP", "GP"]

WINS = (Outcome.WIN, Outcome.FORFEIT_WIN)
DRAWS = (Outcome.DRAW, Outcome.FORFEIT_DRAW)
LOSSES = (Outcome.LOSS, Outcome.FORFEIT_LOSS)


@dataclass(frozen=True, eq=False)
class Score:
    """Points in one currency, in units."""

    points: Ints
    total: Ints
    """With bonuses and penalties."""
    win: int
    draw: int


@dataclass(frozen=True, eq=False)
class Event:
    """A history, with what several tie-breaks derive from it."""

    history: History
    leading: str
    """The code of the score that the standings are by."""

    @property
    def size(self) -> int:
        return len(self.history.entrants)

    @property
    def is_preset(self) -> bool:
        """Whether pairings are fixed in advance, so that article 15.2 applies and not 16."""
        return not self.history.tournament.is_swiss

    @cached_property
    def paired(self) -> Flags:
        """Rounds with an opponent, played or not."""
        paired: Flags = self.history.opponent != NOBODY
        return paired

    @cached_property
    def finished(self) -> Flags:
        """Rounds with an opponent and a result."""
        return self.paired & ~self.had(Outcome.PENDING)

    @cached_property
    def voluntary(self) -> Flags:
        """16.1.2: requested byes and forfeit losses. Any absence is a requested bye."""
        return self.had(Outcome.FORFEIT_LOSS) | (self.history.outcome >= Outcome.HALF_BYE)

    @cached_property
    def halves(self) -> Ints:
        """2 for a win, 1 for a draw, whatever the event gives for them. Byes have 0."""
        halves: Ints = 2 * self.had(*WINS) + self.had(*DRAWS)
        return halves

    def had(self, *outcomes: Outcome) -> Flags:
        return np.isin(self.history.outcome, outcomes)

    def of_opponents(self, values: Ints) -> Ints:
        """Each round's opponent's value, and 0 without one."""
        return np.where(self.paired, values[self.history.opponent], 0)

    @cached_property
    def ratings(self) -> list[int | None]:
        """Whole numbers. Outside Go a rating of 0 is none."""
        given = [entrant.rating for entrant in self.history.entrants]
        unrated = (None,) if self.history.tournament.game_info.has_ranks else (None, 0)
        return [None if rating in unrated else rounded(rating or 0) for rating in given]

    @cached_property
    def scores(self) -> Scores:
        return scores_of(self.history)

    @cached_property
    def has_left(self) -> Flags:
        return withdrawals.has_left(self.history)

    @cached_property
    def mcmahon_totals(self) -> Ints:
        return mcmahon.mcmahon_totals(self.history)

    @cached_property
    def win_totals(self) -> Ints:
        return mcmahon.win_totals(self.history)

    def score(self, currency: Currency | None = None) -> Score:
        """Match points or game points; by default the primary score. Players have only one."""
        history = self.history
        if not history.tournament.teams:
            values, is_own = history.values.tolist(), True
        else:
            currency = currency or self.primary
            scorer = self._scorer
            values = scorer.match_values if currency == "MP" else scorer.game_values
            is_own = currency == self._paired_by
        return Score(
            points=history.points if is_own else history.secondary,
            total=(history.totals if is_own else history.secondary_totals)[-1],
            win=values[Outcome.WIN],
            draw=values[Outcome.DRAW],
        )

    @property
    def primary(self) -> Currency:
        """A list that starts with match points or game points makes them primary."""
        if self.leading in ("MPTS", "GPTS"):
            return "MP" if self.leading == "MPTS" else "GP"
        return self._paired_by

    @property
    def secondary(self) -> Currency:
        return "GP" if self.primary == "MP" else "MP"

    @cached_property
    def board_points(self) -> Ints:
        """Row b is each team's game points on board b + 1.

        Article 12: a pairing bye is a win on every board. Any other round without board results
        gives each board what it would give a player.
        """
        history, scorer = self.history, self._scorer
        values = outcome_values(history.tournament.scoring)
        values[Outcome.PAIRING_BYE] = values[Outcome.WIN]
        points = np.repeat(np.array(values)[history.outcome][np.newaxis], scorer.boards, axis=0)
        for row, round in enumerate(history.tournament.rounds[: history.rounds]):
            for match in round.games:
                counts = self.paired[row, history.index[match.white]]
                if counts and any(board.result for board in match.boards):
                    boards = scorer.score(match).boards[: scorer.boards]
                    teams = [history.index[match.white], history.index[match.black]]
                    points[:, row, teams] = boards + [(0, 0)] * (scorer.boards - len(boards))
        totals: Ints = points.sum(axis=1)
        return totals

    @property
    def _paired_by(self) -> Currency:
        return "MP" if self.history.tournament.matches.primary == "match-points" else "GP"

    @cached_property
    def _scorer(self) -> MatchScorer:
        return MatchScorer(self.history.tournament)
