"""The generator's recipe, from a configuration file or after a model event."""

import numpy as np
from pydantic import ValidationError

from pairwright.exports.text import decode, split_lines
from pairwright.model.document import Tournament
from pairwright.model.faults import reason_of
from pairwright.model.history import history_of
from pairwright.model.notices import Refusal
from pairwright.model.outcomes import Outcome
from pairwright.solver.analysis.generator import Recipe

_SETTINGS = {
    "PlayersNumber": "players",
    "RoundsNumber": "rounds",
    "HighestRating": "highest_rating",
    "LowestRating": "lowest_rating",
    "DrawPercentage": "draw_percentage",
    "ForfeitRate": "forfeit_rate",
    "RetiredRate": "retired_rate",
    "LateEntryRate": "late_entry_rate",
    "HalfPointByeRate": "half_bye_rate",
    "ZeroPointByeRate": "zero_bye_rate",
    "FullPointByeRate": "full_bye_rate",
    "ProhibitedGroups": "prohibited_groups",
    "ProhibitedGroupSize": "prohibited_group_size",
}
_POINTS = {
    "PointsForWin": "win",
    "PointsForDraw": "draw",
    "PointsForLoss": "loss",
    "PointsForZPB": "zero_bye",
    "PointsForForfeitLoss": "forfeit_loss",
    "PointsForPAB": "pairing_bye",
}
_KEYS = {key.lower(): field for key, field in (_SETTINGS | _POINTS).items()}


class UnknownSetting(Refusal):
    code = "generator-unknown-setting"
    message = "Line {line} of the configuration is not Key=value with one of these keys: {keys}."


class BadSetting(Refusal):
    code = "generator-bad-setting"
    message = "Line {line} of the configuration has a value that cannot be used: {reason}."


def configured(recipe: Recipe, data: bytes) -> Recipe:
    """The recipe with the `Key=value` lines of a configuration file. `#` starts a comment."""
    values, lines = {}, {}
    for number, line in enumerate(split_lines(decode(data)[0]), 1):
        key, equals, value = (part.strip() for part in line.partition("#")[0].partition("="))
        if equals and (field := _KEYS.get(key.lower())):
            values[field], lines[field] = value, number
        elif key or equals:
            raise UnknownSetting(line=number, keys=", ".join(_SETTINGS | _POINTS))
    scoring = {field: values.pop(field) for field in _POINTS.values() if field in values}
    try:
        return recipe.replace(**values, scoring=scoring)
    except ValidationError as error:
        fault = error.errors()[0]
        # Points that contradict each other are the fault of no one line.
        at_fault = lines.get(str(fault["loc"][-1])) or max(lines[field] for field in scoring)
        raise BadSetting(line=at_fault, reason=reason_of(fault)) from None


def modelled_on(event: Tournament) -> Recipe:
    """The model's size, scoring and range of ratings, and how often each thing happened in it."""
    history, players = history_of(event), event.players
    count = np.bincount(history.outcome.ravel(), minlength=len(Outcome)).tolist()
    played = int(history.played.sum())
    forfeited = count[Outcome.FORFEIT_WIN] + count[Outcome.FORFEIT_LOSS]
    ratings = [min(9999, max(0, int(player.rating or 0))) for player in players]
    return Recipe(
        system=event.system,
        players=max(2, len(players)),
        rounds=event.total_rounds or max(1, history.rounds),
        highest_rating=max(ratings, default=0),
        lowest_rating=min(filter(None, ratings), default=0),
        draw_percentage=100 * count[Outcome.DRAW] // max(1, played),
        forfeit_rate=_one_in(forfeited, played + forfeited),
        retired_rate=_one_in(sum(bool(player.away) for player in players), len(players)),
        late_entry_rate=_one_in(sum(player.first_round > 1 for player in players), len(players)),
        half_bye_rate=_one_in(count[Outcome.HALF_BYE], len(players)),
        zero_bye_rate=_one_in(count[Outcome.ZERO_BYE], len(players)),
        full_bye_rate=_one_in(count[Outcome.FULL_BYE], len(players)),
        scoring=event.scoring,
        baku=event.pairing.baku,
    )


def _one_in(cases: int, chances: int) -> int:
    return max(1, chances // cases) if cases else 0
