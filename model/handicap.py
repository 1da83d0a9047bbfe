"""Handicap in Go: who gives whom how many stones."""

from dataclasses import dataclass

import numpy as np

from pairwright.model.document import Tournament
from pairwright.model.document.go_rules import Handicap
from pairwright.model.history import Flags, History, Ints
from pairwright.model.mcmahon import at_rising_bar, mcmahon_totals, one_win, ranks, start, strengths
from pairwright.ratings.rank import parse_rank


def handicap_rules(tournament: Tournament) -> Handicap:
    """The event's setting, or its default: handicap in a McMahon event, none in a Swiss."""
    go = tournament.go
    is_swiss = tournament.system != "mcmahon" or go.mcmahon.pair_by == "wins"
    if tournament.game != "go" or (is_swiss and not go.handicap):
        return Handicap(cap=0, even_from="off")
    if go.preset == "opengotha":
        rules = go.handicap or Handicap(basis="mcmahon", threshold="1d")
        return rules.replace(even_from=rules.even_from or "off")
    rules = go.handicap or Handicap()
    return rules.replace(even_from=rules.even_from or "bar")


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

    def given(self, a: Ints, b: Ints) -> Ints:
        """The stones that each `a` gives its `b`; negative where it receives them."""
        difference = self.level[a] - self.level[b]
        stones = np.clip(np.abs(difference) - self.rules.correction, 0, self.rules.cap)
        applies = self.is_known[a] & self.is_known[b] & ~(self.plays_even[a] & self.plays_even[b])
        given: Ints = np.sign(difference) * stones * applies
        return given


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
    return Handicaps(rules, level, is_known, _plays_even(history, rules))


def _plays_even(history: History, rules: Handicap) -> Flags:
    if rules.even_from == "rising-bar":
        return at_rising_bar(history)
    begun = start(history)
    return (begun.scores >= begun.bar) & (begun.has_bar and rules.even_from == "bar")
