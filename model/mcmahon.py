"""McMahon scores: where everyone starts, and how they stand after each round.

Scores are in units, as in `History`. One rank, band or point of correction is worth one win.
"""

from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np

from pairwright.model.document import MAX_ROUNDS, Tournament
from pairwright.model.document.go_rules import GroupOrder, SeedingPattern
from pairwright.model.history import NOBODY, Flags, History, Ints
from pairwright.model.matches import board_count
from pairwright.model.outcomes import Outcome
from pairwright.model.points import to_units
from pairwright.model.seeding import rank_index
from pairwright.ratings.rank import Rank, parse_rank

WEAKEST, STRONGEST = -30, 8

_USUAL_ROUNDS = 5
# The most players that the British Go Association's handbook puts at the bar, from 3 rounds up.
_LARGEST_TOP_GROUP = (8, 10, 12, 15, 18, 22, 26, 30)
_ABSENCES = (Outcome.AWAY, Outcome.NOT_ENTERED)


@dataclass(frozen=True, eq=False)
class Start:
    """Starting scores, in wins."""

    scores: Ints
    bar: int
    floor: int
    has_bar: bool
    """False where `bar` is merely the score of the strongest entrant."""


def strengths(tournament: Tournament) -> dict[str, int]:
    """Each entrant's rank index, for those who have one. Empty in an event without ranks.

    Among ranked players a rating stands in for a missing rank. A team without a rank of its own
    has the mean of its top boards, rounded to the nearest.
    """
    players = tournament.players
    index = {rank: parse_rank(rank).index for rank in {player.rank for player in players} if rank}
    known = {player.id: index[player.rank] for player in players if player.rank}
    if 0 < len(known) < len(players):
        ratings = {p.id: p.rating for p in players if not p.rank and p.rating is not None}
        known |= {id: Rank.from_rating(rating).index for id, rating in ratings.items()}
    if not tournament.teams:
        return known
    boards, of_teams = board_count(tournament), {}
    for team in tournament.teams:
        members = [known[id] for id in team.players[:boards] if id in known]
        if (own := rank_index(team)) is not None:
            of_teams[team.id] = own
        elif members:
            of_teams[team.id] = (2 * sum(members) + len(members)) // (2 * len(members))
    return of_teams


def ranks(history: History) -> Ints:
    """Rank indices by seed. Whoever has no rank counts as the weakest of the original field."""
    known = strengths(history.tournament)
    original = compress(history.entrants, _original_field(history))
    weakest = min((known[e.id] for e in original if e.id in known), default=WEAKEST)
    return np.array([known.get(e.id, weakest) for e in history.entrants], dtype=np.int64)


def categories(history: History) -> Ints:
    """0 for the strongest category."""
    limits = _indices(history.tournament.go.categories)
    return len(limits) - np.searchsorted(limits, ranks(history), side="right")


def bar_and_floor(tournament: Tournament) -> tuple[int, int]:
    """As rank indices. Left out there are none, but OpenGotha's preset has 4d and 20k."""
    rules = tournament.go.mcmahon
    bar, floor = (3, -20) if tournament.go.preset == "opengotha" else (STRONGEST, WEAKEST)
    if rules.floor:
        floor = parse_rank(rules.floor).index
    bar = parse_rank(rules.bar).index if rules.bar else max(bar, floor)
    return bar, min(floor, bar)


def start(history: History) -> Start:
    """From bands of seeds, else from ranks, else level. Corrections are added last.

    A late entry changes neither the bar nor anybody else's score.
    """
    tournament = history.tournament
    rules = tournament.go.mcmahon
    corrections = np.array([e.mcmahon_correction for e in history.entrants], dtype=np.int64)
    has_ranks = bool(strengths(tournament))
    if rules.seed_bands or not has_ranks:
        bands = _seed_bands(history)
        return Start(bands + corrections, int(bands.max(initial=0)), 0, has_bar=bool(bands.any()))
    bar, floor = bar_and_floor(tournament)
    capped = np.append(np.clip(ranks(history), floor, bar), [bar, floor])
    if rules.rank_bands:
        scores = np.searchsorted(_indices(rules.rank_bands), capped, side="right")
    else:
        scores = capped - parse_rank(rules.zero).index
    has_bar = bool(rules.bar or rules.rank_bands) or tournament.go.preset == "opengotha"
    top = scores[-2] if has_bar else scores[:-2][_original_field(history)].max()
    return Start(scores[:-2] + corrections, int(top), int(scores[-1]), has_bar)


def one_win(history: History) -> int:
    """The units between two neighbouring score groups."""
    return max(int(history.values[Outcome.WIN] - history.values[Outcome.LOSS]), 1)


def starting_scores(history: History) -> Ints:
    """SMMS."""
    return start(history).scores * one_win(history)


def mcmahon_values(history: History) -> Ints:
    """What each `Outcome` adds to MMS. Late entries and withdrawals earn the absence value."""
    tournament = history.tournament
    rules, scoring = tournament.go.mcmahon, tournament.scoring
    values = history.values.copy()
    if rules.absence is not None:
        values[Outcome.AWAY] = to_units(rules.absence)
    elif scoring.absence is None and tournament.game_info.counts_wins:
        values[Outcome.AWAY] = values[Outcome.DRAW]
    if scoring.late_entry is None:
        values[Outcome.NOT_ENTERED] = values[Outcome.AWAY]
    if rules.bye is not None:
        values[Outcome.PAIRING_BYE] = to_units(rules.bye)
    return values


def mcmahon_points(history: History) -> Ints:
    """What each round adds to MMS before rounding. A bye that states its own points keeps them."""
    is_usual = history.points == history.values[history.outcome]
    return np.where(is_usual, mcmahon_values(history)[history.outcome], history.points)


def mcmahon_totals(history: History) -> Ints:
    """MMS, laid out as `History.totals`."""
    return _rounded_totals(replace(history, points=mcmahon_points(history))) + starting_scores(
        history
    )


def win_totals(history: History) -> Ints:
    """NBW, laid out as `History.totals`. Byes and absences are worth what `scoring` says."""
    return _rounded_totals(history)


def rounds_down(tournament: Tournament) -> bool:
    stated = tournament.go.mcmahon.round_down
    usual = tournament.game_info.counts_wins and tournament.system_info.has_mcmahon_scores
    return usual if stated is None else stated


def main_totals(history: History) -> Ints:
    """The score by which `mcmahon` pairs: MMS, or NBW in a Swiss."""
    by_wins = history.tournament.go.mcmahon.pair_by == "wins"
    return win_totals(history) if by_wins else mcmahon_totals(history)


def at_rising_bar(history: History) -> Flags:
    """The leaders: those whose score has reached the bar plus a win for each round played."""
    bar = 0 if history.tournament.go.mcmahon.pair_by == "wins" else start(history).bar
    rise = history.rounds * history.values[Outcome.WIN]
    leaders: Flags = main_totals(history)[-1] >= bar * one_win(history) + rise
    return leaders


def group_seeding(tournament: Tournament, round: int) -> tuple[SeedingPattern, GroupOrder]:
    """How score groups are seeded in that round. Unless set, as the preset does it."""
    rules = tournament.go.mcmahon
    is_opengotha = tournament.go.preset == "opengotha"
    for entry in rules.seeding:
        if entry.covers(round):
            return entry.pattern, entry.order or ("standings" if is_opengotha else "seed")
    if not is_opengotha:
        return "slip", "seed"
    if rules.pair_by == "wins":
        return "slip", "standings-then-rating"
    return ("random", "standings-then-rating") if round <= 2 else ("slip", "standings")


def with_planned_rounds(history: History, rounds: int) -> History:
    """The history stretched to so many rounds, as OpenGotha's tables count them.

    In a round not yet paired everybody is unpaired or, if already declared so, away.
    """
    planned = range(history.rounds + 1, rounds + 1)
    away = [[entrant.is_away(round) for entrant in history.entrants] for round in planned]
    shape = (len(planned), len(history.entrants))
    outcome = np.where(np.reshape(away, shape), int(Outcome.AWAY), int(Outcome.UNPAIRED))
    blank = ("colour", "handicap", "secondary", "bonus", "secondary_bonus")
    added = {name: np.zeros_like(outcome) for name in blank}
    added |= {"outcome": outcome, "points": history.values[outcome]}
    added["opponent"] = np.full(shape, NOBODY)
    longer: dict[str, Any] = {
        name: np.vstack([getattr(history, name), rows]) for name, rows in added.items()
    }
    return replace(history, **longer)


def top_group_sizes(rounds: int | None) -> range:
    """How many players should start at the bar, after the British Go Association's handbook."""
    rounds = rounds or _USUAL_ROUNDS
    listed = 3 <= rounds < 3 + len(_LARGEST_TOP_GROUP)
    most = _LARGEST_TOP_GROUP[rounds - 3] if listed else min(2**rounds, 3 * rounds)
    return range(rounds + 1, most + 1)


def band_size(tournament: Tournament) -> int:
    """Seeds in a band where no bands are stated: the largest even top group."""
    return top_group_sizes(tournament.total_rounds)[-1] // 2 * 2


def suggested_bar(tournament: Tournament) -> str | None:
    """The rank that gives the best top group for the field of round 1. None without ranks.

    Best is within `top_group_sizes`, then even, so that nobody is drawn down, then small.
    """
    known = strengths(tournament)
    field = [known[e.id] for e in tournament.entrants if e.id in known and not e.is_away(1)]
    sizes = top_group_sizes(tournament.total_rounds)

    def misfit(bar: int) -> tuple[int, int, int]:
        size = sum(rank >= bar for rank in field)
        return max(sizes[0] - size, size - sizes[-1], 0), size % 2, size

    return str(Rank.from_index(min(set(field), key=misfit))) if field else None


def _indices(written: list[str]) -> Ints:
    return np.array(sorted({parse_rank(rank).index for rank in written}), dtype=np.int64)


def _original_field(history: History) -> Flags:
    """All but the late entries."""
    first_rounds = np.array([entrant.first_round for entrant in history.entrants])
    original: Flags = first_rounds == first_rounds.min(initial=MAX_ROUNDS)
    return original


def _seed_bands(history: History) -> Ints:
    """Each entrant's band, from 0 at the bottom.

    A late entry joins the band of the seed above, and pushes nobody out of it.
    """
    tournament = history.tournament
    last_seeds = sorted(set(tournament.go.mcmahon.seed_bands))
    original = _original_field(history)
    if not last_seeds:
        size = band_size(tournament)
        seeded = sum(entrant.seed is not None for entrant in compress(history.entrants, original))
        last_seeds = list(range(size, seeded, size))
    return len(last_seeds) - np.searchsorted(last_seeds, np.cumsum(original))


def _rounded_totals(history: History) -> Ints:
    """With rounding on, one absence worth a half gives nothing, and two give a win."""
    if not rounds_down(history.tournament):
        return history.totals
    unplayed = np.isin(history.outcome, (Outcome.PAIRING_BYE, *_ABSENCES))
    totals = history.totals.copy()
    totals[1:] -= np.cumsum(history.points * unplayed, axis=0) % one_win(history)
    return totals
