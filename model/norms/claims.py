"""One player's claim to one title: the verdict, and what the last round must bring."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import get_args

from pairwright.model.norms.conditions import (
    NO_FEDERATION,
    REQUIREMENTS,
    TITLED,
    UNRATED,
    Check,
    Opponent,
    average_and_performance,
    federation_checks,
    floored,
    least_halves,
    strength_checks,
)
from pairwright.model.norms.event import NormEvent, federation_of
from pairwright.model.norms.search import Seeker
from pairwright.model.norms.tables import (
    GameResult,
    LastRoundNeed,
    Norm,
    NormCondition,
    NormGame,
    NormTitle,
)
from pairwright.model.notices import Notice, Phrase
from pairwright.model.outcomes import Outcome

EIGHT_AS_NINE = Phrase(
    "norm-eight-games",
    "Eight games and one win without play count as nine. A title may use only one such norm.",
)
FORFEIT_AS_LOSS = Phrase(
    "norm-last-round-forfeit",
    "The last opponent did not come. The norm stands, because it would with that game lost.",
)
LEFT_OUT = Phrase("norm-games-left-out", "These rounds are left out, as the rules allow: {rounds}.")
EXEMPT = Phrase(
    "norm-exempt",
    "The norm rests on the event's exemption from the rules on federations. One of a title's "
    "norms must do without.",
)
NATIONAL_EXEMPTION = Phrase(
    "norm-national-exemption",
    "That a national championship lifts the limits on each federation too is a reported ruling. "
    "A national final has a further limit, tied to zonals, that is not checked.",
)
FIXED_PAIRINGS = Phrase(
    "norm-wins-in-round-robin", "It is not confirmed that wins may be left out of a round robin."
)
FIXED_MATCHES = Phrase(
    "norm-stops-early-in-league",
    "It is not confirmed that later rounds may be left out of a round robin of teams.",
)
DOUBLE_CYCLE = Phrase(
    "norm-double-round-robin",
    "In a double round robin, FIDE may ask for qualifying titles in half of the games.",
)
FIDE_FLAG = Phrase(
    "norm-fide-flag",
    "Players under FIDE's flag are counted as of no federation, by a reported ruling. Russians "
    "and Belarusians count under their own, so enter it.",
)
NO_COUNTRY = Phrase("norm-federation-unknown", "The federation of {players} is not given.")

_MOST_GAMES = 13
# Stands for any federation that the player has not met.
_NEW_FEDERATION = "?"


class Claim:
    def __init__(
        self, event: NormEvent, player: int, title: NormTitle, games: list[Opponent]
    ) -> None:
        self.event, self.player, self.title, self.games = event, player, title, games
        self.seeker = Seeker(
            REQUIREMENTS[title],
            federation_of(event.players[player]),
            event.least_games,
            event.is_exempt(player),
            may_stop_early=not event.is_round_robin,
        )
        self.outcomes = [event.outcome(player, n) for n in range(1, event.last_round + 1)]
        to_come = [n for n, each in enumerate(self.outcomes, 1) if each in (None, Outcome.PENDING)]
        entrant = event.players[player]
        self.to_come = [n for n in to_come if n <= event.round or not entrant.is_away(n)]
        self.counted = self._reached()
        self.needs = [] if self.counted else list(self._needs())

    def as_norm(self) -> Norm:
        seeker, counted = self.seeker, self.counted or self.games
        ratings = floored(counted, seeker.requirement.floor)
        halves = sum(game.halves for game in counted)
        average, performance = average_and_performance(ratings, halves) if counted else (0, 0)
        counted_as = {game.round: rating for game, rating in zip(counted, ratings, strict=True)}
        is_open = len(self.to_come) > 1 and all(check.is_met for check in self.event.checks)
        unreached = "possible" if self.needs else "open" if is_open else "missed"
        return Norm(
            title=self.title,
            status="achieved" if self.counted else unreached,
            games_counted=len(counted),
            counts_as=self._counts_as(ratings, halves) if self.counted else None,
            score=Fraction(halves, 2),
            average_rating=average,
            performance=performance,
            conditions=list(self._conditions(counted)),
            games=[self._game(game, counted_as) for game in sorted({*self.games, *counted})],
            needs=self.needs,
            notes=list(self._notes()),
            unconfirmed=list(self._unconfirmed(counted)),
        )

    def _reached(self) -> list[Opponent] | None:
        """With pairings fixed in advance, every round counts, so nothing is reached early."""
        if self.event.is_round_robin and self.to_come:
            return None
        found = self._best(self.games)
        if not found and self.outcomes[-1:] == [Outcome.FORFEIT_WIN]:
            lost = self.event.against(self.player, self.event.last_round, 0)
            found = self._best([*self.games, lost]) if lost else None
        return found

    def _best(self, games: list[Opponent]) -> list[Opponent] | None:
        if not all(check.is_met for check in self.event.checks):
            return None
        return replace(self.seeker, least_games=self._least_games(len(games))).best(games)

    def _least_games(self, played: int) -> int:
        """1.4.1: in nine rounds, eight games and one forfeit win or pairing bye will do."""
        unplayed = (Outcome.FORFEIT_WIN, Outcome.PAIRING_BYE, *self._empty_seat)
        has_one = any(outcome in unplayed for outcome in self.outcomes)
        is_short = self.event.last_round == 9 and played == 8 and has_one
        return min(8, self.seeker.least_games) if is_short else self.seeker.least_games

    @property
    def _empty_seat(self) -> list[Outcome]:
        """A board won against nobody is a full bye among a team event's players."""
        return [Outcome.FULL_BYE] if self.event.tournament.teams else []

    def _needs(self) -> Iterator[LastRoundNeed]:
        if len(self.to_come) != 1:
            return
        (round,) = self.to_come
        number = self.event.opponent(self.player, round)
        for halves, result in enumerate(get_args(GameResult)):
            if number is None:
                if need := self._opponent_needed(round, halves, result):
                    yield need
            elif (game := self.event.against(self.player, round, halves)) and self._with(game):
                yield LastRoundNeed(result=result, opponent=self.event.players[number].shown_name)
                return

    def _with(self, game: Opponent) -> bool:
        return bool(self._best(sorted([*self.games, game])))

    def _opponent_needed(self, round: int, halves: int, result: GameResult) -> LastRoundNeed | None:
        """The weakest opponent who would do, if the field has anyone rated as high."""
        highest = max(int(player.rating or 0) for player in self.event.players)
        ideal = Opponent(round, "", max(highest, UNRATED), "GM", _NEW_FEDERATION, halves)
        if not self._with(ideal):
            return None
        ratings = range(UNRATED, ideal.rating + 1)
        least = ratings[
            bisect_left(ratings, True, key=lambda r: self._with(ideal._replace(rating=r)))
        ]
        game = ideal._replace(rating=least)
        titles = [title for title in ("", *TITLED) if self._with(game._replace(title=title))]
        met = {self.seeker.federation, *(each.federation for each in self.games)} - {*NO_FEDERATION}
        return LastRoundNeed(
            result=result,
            opponent=None,
            least_rating=least if least > UNRATED else None,
            titles=[] if "" in titles else titles,
            not_from=sorted(each for each in met if not self._with(game._replace(federation=each))),
        )

    def _conditions(self, games: list[Opponent]) -> Iterator[NormCondition]:
        federations = federation_checks(games, self.seeker.federation)
        count = Check("games", len(games), self._least_games(len(games)))
        strength = strength_checks(games, self.seeker.requirement) if games else []
        for check in (count, *strength, *federations, *self.event.checks):
            exempt = not check.is_met and self.seeker.is_exempt and check in federations
            yield NormCondition(**check._asdict(), met=check.is_met or exempt, exempt=exempt)

    def _counts_as(self, ratings: list[int], halves: int) -> int:
        """Each full point above what was needed counts as one more game."""
        enough = (
            fewer
            for fewer in range(halves - 2, least_halves(len(ratings)) - 1, -2)
            if average_and_performance(ratings, fewer)[1] >= self.seeker.requirement.performance
        )
        return min(max(len(ratings), self.seeker.least_games) + len(list(enough)), _MOST_GAMES)

    def _game(self, game: Opponent, counted_as: dict[int, int]) -> NormGame:
        return NormGame(
            round=game.round,
            opponent=game.id,
            name=self._name(game.id),
            title=game.title,
            federation=game.federation,
            rating=counted_as.get(game.round, game.rating),
            score=Fraction(game.halves, 2),
            counted=game.round in counted_as,
        )

    def _notes(self) -> Iterator[Notice]:
        if not self.counted:
            return
        if len(self.counted) < self.seeker.least_games:
            yield EIGHT_AS_NINE()
        if self.counted[-1] not in self.games:
            yield FORFEIT_AS_LOSS()
        if left_out := [game.round for game in self.games if game not in self.counted]:
            yield LEFT_OUT(rounds=left_out)
        if self._rests_on_exemption():
            yield EXEMPT()

    def _unconfirmed(self, games: list[Opponent]) -> Iterator[Notice]:
        event = self.event
        own = event.players[self.player].id, self.seeker.federation
        federations = dict([own, *((game.id, game.federation) for game in games)])
        if unknown := [id for id, federation in federations.items() if not federation]:
            yield NO_COUNTRY(players=list(map(self._name, unknown)), ids=unknown)
        if "FID" in federations.values():
            yield FIDE_FLAG()
        if not self.counted:
            return
        if self._rests_on_exemption() and event.tournament.norms.event.startswith("national"):
            yield NATIONAL_EXEMPTION()
        if event.is_round_robin and len(self.counted) < len(self.games):
            yield FIXED_PAIRINGS()
        is_cut_short = self.to_come or games[-1].round < self.games[-1].round
        if event.schedule and event.tournament.teams and is_cut_short:
            yield FIXED_MATCHES()
        qualifying = sum(game.title in self.seeker.requirement.qualifying for game in games)
        if event.is_double_round_robin and 2 * qualifying < len(games):
            yield DOUBLE_CYCLE()

    def _rests_on_exemption(self) -> bool:
        checks = federation_checks(self.counted or [], self.seeker.federation)
        return not all(check.is_met for check in checks)

    def _name(self, id: str) -> str:
        return self.event.players[self.event.history.index[id]].shown_name
