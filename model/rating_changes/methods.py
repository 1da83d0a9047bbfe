"""The three ways to rate an event."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction

from pairwright.model.document import Player, Tournament
from pairwright.model.document.standings_rules import RatingMethod
from pairwright.model.notices import Notice, Phrase
from pairwright.ratings import elo, gor
from pairwright.ratings.rank import parse_rank

K_ESTIMATED = Phrase(
    "k-factor-estimated",
    "K was estimated from rating and age for {players}. Give `k_factor` for those with fewer "
    "than 30 rated games (40), or who once stood at 2400 (10).",
)
NEWCOMERS = Phrase("newcomer-rating", "These have no rating, and start at {rating}: {players}.")
NOT_RATED = Phrase(
    "no-rating-or-rank",
    "These have neither a rating nor a rank, so their games are not rated: {players}.",
)

_USUAL_K = 32
_YEAR = re.compile(r"\b(?:19|20)[0-9]{2}\b")


class Method(ABC):
    """Every game is rated from the ratings before the event."""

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

    def change(self, rating: float, k_factor: int, score: float, expected: float) -> float:
        return k_factor * (score - expected)

    def new_rating(self, rating: float, change: float) -> float:
        return rating + change

    def first_rating(self, opponents: list[int], score: Fraction) -> int | None:
        return None

    def performance(self, opponents: list[int], score: Fraction) -> int | None:
        return elo.performance(opponents, score)


class Fide(Method):
    """B.02, with the event as the whole rating period."""

    def rating(self, player: Player) -> int | None:
        """Rating lists write 0 for the unrated."""
        return elo.rounded(player.rating) if player.rating and player.rating > 0 else None

    def expected(self, rating: float, opponent: float, stones: int) -> float:
        return elo.fide_percentage(int(rating), int(opponent)) / 100

    def k_factor(self, player: Player, games: int) -> int:
        usual = elo.usual_k_factor(self.rating(player) or 0, junior=self._is_junior(player))
        return elo.limited_k_factor(player.k_factor or self.event_k or usual, games)

    def warnings(self, players: Sequence[Player]) -> list[Notice]:
        # From 2400 up there is no doubt.
        unsure = [p for p in players if not p.k_factor and 0 < (self.rating(p) or 0) < 2400]
        return [] if self.event_k else _naming(K_ESTIMATED, unsure)

    def new_rating(self, rating: float, change: float) -> float:
        return rating + elo.rounded(change)

    def first_rating(self, opponents: list[int], score: Fraction) -> int | None:
        return elo.first_rating(opponents, score)

    def _is_junior(self, player: Player) -> bool:
        """Until the end of the year of the 18th birthday. The clock is never asked."""
        details = self.tournament.details
        born = _YEAR.search(player.birth_date)
        played = born and _YEAR.search(details.end_date or details.start_date)
        return bool(born and played and int(played[0]) - int(born[0]) <= 18)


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
