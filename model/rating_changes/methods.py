"""The three ways to rate an event."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction

from pairwright.model.ages import YEAR_ASSUMED, age_of, event_year, stated_year
from pairwright.model.document import Player, Tournament
from pairwright.model.document.standings_rules import RatingMethod, Speed
from pairwright.model.notices import Notice, Phrase
from pairwright.model.time_control import minutes_for_60_moves, speed_of, written_speed
from pairwright.ratings import elo, gor
from pairwright.ratings.rank import parse_rank

K_ESTIMATED = Phrase(
    "k-factor-estimated",
    "K was estimated for {players}, from the rating and from the year of birth where it is given. "
    "Enter K for those with fewer than 30 rated games (40), or who once stood at 2400 (10).",
)
TIME_CONTROL_UNREAD = Phrase(
    "time-control-unread",
    "The time control “{time_control}” was not understood, so the rules for standard games apply. "
    "Write it as minutes and seconds, such as 15+10.",
)
TOO_FAST = Phrase(
    "too-fast-to-rate",
    "The time control “{time_control}” is too short for FIDE to rate some games, which are left "
    "out. For 60 moves, blitz needs more than 3 minutes. A standard game needs 90 minutes if a "
    "player is rated 1800 or more, and 120 from 2400.",
)
TOO_FAR_APART = Phrase(
    "too-far-apart-to-rate",
    "Some games are left out. FIDE does not rate rapid or blitz between players 600 or more "
    "points apart if one is rated above 2600.",
)
NEWCOMERS = Phrase("newcomer-rating", "These have no rating, and start at {rating}: {players}.")
NOT_RATED = Phrase(
    "no-rating-or-rank",
    "These have neither a rating nor a rank, so their games are not rated: {players}.",
)

_USUAL_K = 32


class Method(ABC):
    """Every game is rated from the ratings before the event."""

    speed: Speed | None = None

    def __init__(self, tournament: Tournament, k_factor: int | None) -> None:
        self.tournament = tournament
        self.event_k = k_factor or tournament.ratings.k_factor

    @abstractmethod
    def rating(self, player: Player) -> float | None:
        """Before the event. Games against a player without one are not rated."""

    @abstractmethod
    def expected(self, rating: float, opponent: float, stones: int) -> float:
        """`stones` are those received; negative, those given."""

    @abstractmethod
    def k_factor(self, player: Player, games: int) -> int | None: ...

    @abstractmethod
    def warnings(self, players: Sequence[Player]) -> list[Notice]:
        """What had to be assumed about those who played."""

    def rates(self, rating: int | None, opponent: int) -> bool:
        """Whether a game against a rated opponent counts."""
        return True

    def change(self, rating: float, k_factor: int, score: float, expected: float) -> float:
        return k_factor * (score - expected)

    def new_rating(self, rating: float, change: float) -> float | None:
        return rating + change

    def first_rating(self, opponents: list[int], score: Fraction) -> int | None:
        return None

    def performance(self, opponents: list[int], score: Fraction) -> int | None:
        return elo.performance(opponents, score)


class Fide(Method):
    """B.02 and its rules for rapid and blitz, with the event as the whole rating period."""

    def __init__(self, tournament: Tournament, k_factor: int | None) -> None:
        super().__init__(tournament, k_factor)
        self.speed = speed_of(tournament)
        self._is_fast = self.speed != "standard"
        self._year = event_year(tournament)
        # An organiser who names the speed knows better than our reading of the time control.
        self._time_control = "" if tournament.ratings.speed else tournament.details.time_control
        self._minutes = minutes_for_60_moves(self._time_control)
        self._left_out: dict[Phrase, None] = {}

    def rating(self, player: Player) -> int | None:
        """Rating lists write 0 for the unrated. In rapid and blitz, a standard rating stands in."""
        if player.rating and player.rating > 0:
            return elo.rounded(player.rating)
        return (player.standard_rating or None) if self._is_fast else None

    def rates(self, rating: int | None, opponent: int) -> bool:
        minutes, rating = self._minutes, rating or opponent
        if minutes is not None and (
            minutes <= 3
            if self._is_fast
            else minutes < elo.least_standard_minutes(rating, opponent)
        ):
            self._left_out[TOO_FAST] = None
        elif self._is_fast and not elo.is_fast_game_rated(rating, opponent):
            self._left_out[TOO_FAR_APART] = None
        else:
            return True
        return False

    def expected(self, rating: float, opponent: float, stones: int) -> float:
        return elo.fide_percentage(int(rating), int(opponent), fast=self._is_fast) / 100

    def k_factor(self, player: Player, games: int) -> int:
        """A junior is one until the end of the year of the 18th birthday."""
        age = age_of(player, self._year)
        usual = elo.usual_k_factor(self.rating(player) or 0, junior=age is not None and age <= 18)
        return elo.limited_k_factor(player.k_factor or self.event_k or usual, games)

    def warnings(self, players: Sequence[Player]) -> list[Notice]:
        # From 2400 up there is no doubt.
        unsure = [p for p in players if not p.k_factor and 0 < (self.rating(p) or 0) < 2400]
        warnings = [] if self.event_k else _naming(K_ESTIMATED, unsure)
        has_ages = any(age_of(player, self._year) is not None for player in unsure)
        if warnings and has_ages and stated_year(self.tournament) is None:
            warnings.append(YEAR_ASSUMED(year=self._year))
        if self._time_control and written_speed(self._time_control) is None:
            warnings.append(TIME_CONTROL_UNREAD(time_control=self._time_control))
        return warnings + [phrase(time_control=self._time_control) for phrase in self._left_out]

    def new_rating(self, rating: float, change: float) -> float | None:
        """A rating that began below FIDE's floor is not FIDE's, and cannot be lost."""
        new = rating + elo.rounded(change)
        return None if new < elo.FLOOR <= rating else new

    def first_rating(self, opponents: list[int], score: Fraction) -> int | None:
        return elo.first_rating(opponents, score)


class Logistic(Method):
    def rating(self, player: Player) -> float:
        return self.tournament.ratings.newcomer_rating if player.rating is None else player.rating

    def expected(self, rating: float, opponent: float, stones: int) -> float:
        return elo.logistic_expected(rating, opponent)

    def k_factor(self, player: Player, games: int) -> int:
        return player.k_factor or self.event_k or _USUAL_K

    def warnings(self, players: Sequence[Player]) -> list[Notice]:
        unrated = [player for player in players if player.rating is None]
        return _naming(NEWCOMERS, unrated, rating=self.tournament.ratings.newcomer_rating)


class Gor(Method):
    def rating(self, player: Player) -> float | None:
        if player.rating is None and player.rank:
            return parse_rank(player.rank).nominal_rating
        return player.rating

    def expected(self, rating: float, opponent: float, stones: int) -> float:
        return gor.gor_expected(rating, opponent, stones)

    def k_factor(self, player: Player, games: int) -> None:
        return None

    def warnings(self, players: Sequence[Player]) -> list[Notice]:
        return _naming(NOT_RATED, [player for player in players if self.rating(player) is None])

    def change(self, rating: float, k_factor: int, score: float, expected: float) -> float:
        return gor.gor_change(rating, score, expected, self.tournament.ratings.tournament_class)

    def new_rating(self, rating: float, change: float) -> float:
        cap = self.tournament.ratings.loss_cap
        return max(rating + (max(change, -cap) if cap else change), gor.FLOOR)

    def performance(self, opponents: list[int], score: Fraction) -> None:
        return None


METHODS: dict[RatingMethod, type[Method]] = {"fide": Fide, "elo": Logistic, "gor": Gor}


def _naming(phrase: Phrase, players: list[Player], **params: object) -> list[Notice]:
    names, ids = [p.shown_name for p in players], [p.id for p in players]
    return [phrase(players=names, ids=ids, **params)] if players else []
