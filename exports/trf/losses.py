"""Names the fields of a document that a TRF has no place for."""

from collections.abc import Iterator
from typing import Any

from pairwright.exports.trf.draft import Draft
from pairwright.model.notices import Notice, Phrase

# Whatever is not listed is reported, so a field that the document gains is never lost in silence.
_ENTRANT = ("id", "name", "seed", "first_round", "away")
_CONTEST = ("white", "black", "result", "rated", "has_colours")
_HELD = {
    "name", "system", "total_rounds", "seeding", "initial_colour", "scoring", "details",
    "booked_byes", "forbidden_pairs", "virtual_points", "rounds.byes", "teams.players",
    "pairing.baku", "pairing.baku_last_in_group_a",
    "players.rating", "players.country", "players.title", "players.sex", "players.birth_date",
    "players.federation_id",
    *(f"{side}.{name}" for side in ("players", "teams") for name in _ENTRANT),
    *(f"{side}.{name}" for side in ("rounds.games", "rounds.games.boards") for name in _CONTEST),
}  # fmt: skip
_HELD_SINCE_2026 = {
    "standings.tiebreaks", "schedule.cycles", "schedule.swap_last_rounds", "line_ups",
    "teams.rating", "teams.labels.nickname",
    *(f"adjustments.{name}" for name in ("player", "round", "points", "game_points")),
    *(f"matches.{name}" for name in ("boards", "colours", "primary", "win", "draw", "loss")),
    "matches.secondary_for_colours", "matches.colour_model",
    "matches.bye_match_points", "matches.bye_game_points",
}  # fmt: skip

FIELD_LOST = Phrase("trf-field-lost", "{format} cannot hold {field} as this event has it.")


def losses(draft: Draft) -> list[Notice]:
    held = _HELD | _HELD_SINCE_2026 if draft.modern else _HELD
    used = draft.tournament.model_dump(mode="json", exclude_defaults=True)
    fields = sorted(draft.lost.union(_not_held(used, "", held)))
    return [FIELD_LOST(format="TRF-2026" if draft.modern else "TRF16", field=f) for f in fields]


def _not_held(value: Any, path: str, held: set[str]) -> Iterator[str]:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        for item in value:
            yield from _not_held(item, path, held)
    elif isinstance(value, dict):
        for name, item in value.items():
            if (inner := f"{path}.{name}".lstrip(".")) not in held:
                yield from _not_held(item, inner, held)
    else:
        yield path
