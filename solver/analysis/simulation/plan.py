"""What is to be simulated: the field before round 1, under each candidate's rules."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pairwright.model.analysis import Candidate
from pairwright.model.document import Entrant, Player, SystemName, Tournament
from pairwright.model.document.own_rules import OwnRule
from pairwright.model.edits import ChangeSettings
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.seeding import seeded
from pairwright.model.settings import without_unhonoured_settings
from pairwright.model.simulation import MEASURES, Chance
from pairwright.model.validation import refusing_invalid
from pairwright.ratings.rank import Rank
from pairwright.solver.analysis.simulation.results import competitors, rating_of

MOST_ENTRANTS = 2000
LOWEST_RATING, HIGHEST_RATING = 1400, 2200

_ABOUT_ENTRANTS = ("forbidden_pairs", "virtual_points")
_OF_THE_REAL_EVENT = ("rounds", "booked_byes", "forced_pairs", "adjustments", "line_ups")

MADE_UP = Phrase(
    "simulation-ratings-made-up",
    "The ratings are made up: evenly spaced from {highest} down to {lowest}, in seeding order.",
)
UNRATED = Phrase(
    "simulation-unrated", "These have no rating, and play like the lowest rated: {players}."
)


class FieldSize(Refusal):
    code = "simulation-field-size"
    message = (
        "A simulation needs from 2 to {limit} entrants. "
        "Give a file that has so many, or the number of players to make up."
    )


@dataclass(frozen=True)
class Plan:
    field: Tournament
    candidates: list[tuple[str, Tournament]]
    chance: Chance
    seed: int
    warnings: list[Notice]

    @property
    def rules(self) -> dict[str, OwnRule]:
        """Every candidate is measured by every caller's rule, also by those that it lacks."""
        found: dict[str, OwnRule] = {}
        for name, tournament in self.candidates:
            for rule in tournament.pairing.rules:
                is_taken = rule.name in MEASURES or found.get(rule.name, rule) != rule
                if rule not in found.values():
                    found[f"{rule.name} ({name})" if is_taken else rule.name] = rule
        return found

    @property
    def games(self) -> int:
        """About how many games it takes to play one event under every candidate."""
        size, boards = len(self.field.entrants), len(competitors(self.field))

        def rounds(event: Tournament) -> int:
            if event.system_info.is_round_robin:
                return size * event.schedule.cycles
            return event.total_rounds or 2 * event.system_info.losses_to_go_out

        return sum(rounds(tournament) for _, tournament in self.candidates) * boards // 2


def plan_of(
    tournament: Tournament,
    candidates: Sequence[Candidate] = (),
    *,
    players: int | None = None,
    rounds: int | None = None,
    seed: int = 0,
    **chance: float | None,
) -> Plan:
    """The event's own rules come first. `players` makes up a field in place of the event's."""
    field, warnings = _rated(_field(tournament, players))
    swiss = field.total_rounds if field.is_swiss else None
    rounds = rounds or swiss or min(len(field.entrants) - 1, len(field.entrants).bit_length() + 1)
    variants: dict[str, Tournament] = {}
    for candidate in (Candidate(), *candidates):
        variant, left_out = _variant(field, candidate, rounds)
        name = candidate.name or ", ".join(_described(candidate.settings)) or variant.system
        variants[f"{name} ({len(variants) + 1})" if name in variants else name] = variant
        warnings += [warning for warning in left_out if warning not in warnings]
    is_chess = field.game_info.follows_fide
    usual = {
        "rating_error": 60,
        "draws": 0.25 if is_chess else 0,
        "white_advantage": 35 if is_chess and field.has_sides else 0,
    }
    given = {name: value for name, value in chance.items() if value is not None}
    return Plan(field, list(variants.items()), Chance(**usual | given), seed, warnings)


def _field(tournament: Tournament, players: int | None) -> Tournament:
    """Everyone plays every round."""

    def present(entrants: Sequence[Entrant]) -> list[Entrant]:
        return [entrant.replace(first_round=1, away=[]) for entrant in entrants]

    changes: dict[str, Any] = {name: [] for name in _OF_THE_REAL_EVENT}
    changes |= {"players": present(tournament.players), "teams": present(tournament.teams)}
    if players:
        changes |= {name: [] for name in ("teams", *_ABOUT_ENTRANTS)}
        changes["players"] = [Player(id=str(number + 1)) for number in range(players)]
        changes["pairing"] = tournament.pairing.replace(baku_last_in_group_a=None)
    if not 2 <= len(changes["teams"] or changes["players"]) <= MOST_ENTRANTS:
        raise FieldSize(field="players", limit=MOST_ENTRANTS)
    with refusing_invalid():
        return tournament.replace(**changes)


def _rated(field: Tournament) -> tuple[Tournament, list[Notice]]:
    everyone = competitors(field)
    unrated = [entrant.shown_name for entrant in everyone if rating_of(entrant) is None]
    if len(unrated) < len(everyone):
        return field, [UNRATED(players=unrated)] if unrated else []
    order = everyone if field.teams and field.players else seeded(field)
    ratings = np.linspace(HIGHEST_RATING, LOWEST_RATING, len(order)).round().tolist()
    has_ranks = field.game_info.has_ranks
    rated = [
        entrant.replace(rating=rating, rank=str(Rank.from_rating(rating)) if has_ranks else None)
        for entrant, rating in zip(order, ratings, strict=True)
    ]
    field = field.replace(**{"players" if field.players else "teams": rated})
    return field, [MADE_UP(highest=HIGHEST_RATING, lowest=LOWEST_RATING)]


def _variant(
    field: Tournament, candidate: Candidate, rounds: int
) -> tuple[Tournament, list[Notice]]:
    """A fixed schedule has as many rounds as it needs."""
    system: SystemName = candidate.settings.get("system") or candidate.system or field.system
    warnings: list[Notice] = []
    with refusing_invalid():
        variant = field.replace(system=system)
        if system != field.system:
            variant, warnings = without_unhonoured_settings(variant)
        variant = variant.replace(total_rounds=rounds if variant.is_swiss else None)
        if candidate.settings:
            variant = ChangeSettings(settings=candidate.settings).apply(variant)
            if variant.is_swiss and not variant.total_rounds:
                variant = variant.replace(total_rounds=rounds)
    return variant, warnings


def _described(settings: dict[str, Any]) -> Iterator[str]:
    """A patch by what it sets, in its author's own words."""
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _described(value)
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            named = (item for item in value if isinstance(item, dict))
            yield " ".join(
                [key, *(str(item.get("name") or item.get("label", "")) for item in named)]
            )
        else:
            yield f"{key}={value if isinstance(value, str) else json.dumps(value)}"
