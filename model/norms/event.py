"""The event as the title regulations see it: whose games count, and what it is exempt from."""

import re
from functools import cached_property

import numpy as np

from pairwright.model import berger
from pairwright.model.document import Entrant, Tournament
from pairwright.model.history import NOBODY, history_of
from pairwright.model.individual import individual_event
from pairwright.model.norms.conditions import NO_FEDERATION, TITLED, UNRATED, Check, Opponent
from pairwright.model.outcomes import Outcome
from pairwright.model.time_control import minutes_for_60_moves, speed_of
from pairwright.ratings.elo import rounded

_HALVES = {Outcome.WIN: 2, Outcome.DRAW: 1, Outcome.LOSS: 0}
# How old reports and rating lists write titles.
_OLD_TITLES = {"G": "GM", "M": "IM", "F": "FM", "WG": "WGM", "WM": "WIM", "WF": "WFM"}
_LEAST_MINUTES = 120


def title_of(player: Entrant) -> str:
    title = player.label("title").upper()
    return _OLD_TITLES.get(title, title)


def federation_of(player: Entrant) -> str:
    return player.country.upper()


def is_rated(player: Entrant) -> bool:
    return (player.rating or 0) > 0


class NormEvent:
    """Players go by their column in `history`. Results after `round` are not yet known."""

    def __init__(self, tournament: Tournament, round: int) -> None:
        self.tournament, self.round = tournament, round
        individual = individual_event(tournament)
        self.history = history_of(individual)
        self.players = self.history.entrants
        self.is_round_robin = tournament.system_info.is_round_robin and not tournament.teams
        self.schedule = (
            berger.schedule_of(tournament) if tournament.system_info.is_round_robin else None
        )
        planned = self.schedule.length if self.schedule else tournament.total_rounds
        self.last_round = planned or tournament.rounds_paired
        self._not_rated = {
            (row, id)
            for row, each in enumerate(individual.rounds)
            for game in each.games
            if not game.rated
            for id in (game.white, game.black)
        }

    @property
    def least_games(self) -> int:
        kind = self.tournament.norms.event
        if kind == "world-teams" and self.last_round <= 9:
            return 7
        return 8 if kind == "world-cup" else 9

    @property
    def is_double_round_robin(self) -> bool:
        return bool(self.is_round_robin and self.schedule and self.schedule.cycles > 1)

    @cached_property
    def checks(self) -> list[Check]:
        """What the event itself must meet, as far as the document tells."""
        checks = []
        minutes = minutes_for_60_moves(self.tournament.details.time_control)
        if minutes is not None or speed_of(self.tournament) != "standard":
            checks.append(Check("minutes", int(minutes or 0), _LEAST_MINUTES))
        if self.is_double_round_robin:
            checks.append(Check("players", len(self.players), 6))
        return checks

    def outcome(self, player: int, round: int) -> Outcome | None:
        """None for a round that lies ahead."""
        if round > min(self.round, self.history.rounds):
            return None
        return Outcome(self.history.outcome[round - 1, player])

    def games(self, player: int) -> list[Opponent]:
        """1.4.2: the rated games played over the board, against those whom a norm can count."""
        games = []
        for round in range(1, self.round + 1):
            outcome = self.outcome(player, round)
            if outcome in _HALVES and (round - 1, self.players[player].id) not in self._not_rated:
                games.append(self.against(player, round, _HALVES[outcome]))
        return [game for game in games if game]

    def against(self, player: int, round: int, halves: int) -> Opponent | None:
        """That round's game with this result. None without an opponent who counts."""
        number = self.opponent(player, round)
        if number in (None, NOBODY) or number in self._left_out:
            return None
        other = self.players[number or 0]
        rating = rounded(other.rating or 0) if is_rated(other) else UNRATED
        return Opponent(round, other.id, rating, title_of(other), federation_of(other), halves)

    def opponent(self, player: int, round: int) -> int | None:
        """None while the round is neither paired nor fixed by a schedule."""
        if round <= self.history.rounds:
            return int(self.history.opponent[round - 1, player])
        if not (self.is_round_robin and self.schedule):
            return None
        id = self.players[player].id
        met = (b if a == id else a for a, b in self.schedule.pairs(round) if id in (a, b))
        return self.history.index.get(next(met, ""), NOBODY)

    def is_exempt(self, player: int) -> bool:
        """1.4.3 a to d. National events exempt only the players of their own federation."""
        kind = self.tournament.norms.event
        is_national = kind in ("national-final", "national-teams")
        is_at_home = bool(self.host) and federation_of(self.players[player]) == self.host
        return kind == "zonal" or (is_national and is_at_home) or self.is_international_swiss

    @cached_property
    def host(self) -> str:
        """Blank unless it is written as the players' federations are."""
        host = self.tournament.details.country.upper()
        is_known = any(federation_of(player) == host for player in self.players)
        return host if is_known or re.fullmatch("[A-Z]{3}", host) else ""

    @cached_property
    def is_international_swiss(self) -> bool:
        """1.4.3 d: in every round, 20 rated foreigners of 3 federations, 10 of them titled."""
        if not (self.tournament.is_swiss and self.host and self.round):
            return False
        outcome = self.history.outcome[: self.round]
        present = (outcome <= Outcome.FORFEIT_DRAW) | (outcome == Outcome.PAIRING_BYE)
        foreign = [
            is_rated(player) and federation_of(player) not in (self.host, "NON", *NO_FEDERATION)
            for player in self.players
        ]
        for counted in present & ((~present).sum(axis=0) <= 1) & foreign:
            players = [self.players[number] for number in np.flatnonzero(counted)]
            titled = sum(title_of(player) in TITLED[:4] for player in players)
            if len(players) < 20 or titled < 10 or len(set(map(federation_of, players))) < 3:
                return False
        return True

    @cached_property
    def _left_out(self) -> set[int]:
        """Those of no federation, and a round robin's unrated who took nothing off the rated."""
        left_out = {n for n, player in enumerate(self.players) if federation_of(player) == "NON"}
        if self.is_round_robin:
            rated = np.array([is_rated(player) for player in self.players], dtype=np.bool_)
            scored = self.history.outcome[: self.round] <= Outcome.DRAW
            scored &= rated[self.history.opponent[: self.round]]
            left_out.update(np.flatnonzero(~rated & ~scored.any(axis=0)).tolist())
        return left_out
