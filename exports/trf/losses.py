"""Names the fields of a document that a TRF has no place for."""

from collections.abc import Iterator
from typing import Any

from pairwright.exports.trf.draft import Draft
from pairwright.exports.trf.systems import tiebreak_edition
from pairwright.model.notices import N_, Notice, Phrase

# Whatever is not listed is reported, so a field that the document gains is never lost in silence.
_ENTRANT = ("id", "name", "seed", "first_round", "away")
_CONTEST = ("white", "black", "result", "rated", "has_colours")
_HELD = {
    "name", "sides", "system", "total_rounds", "seeding", "initial_colour", "scoring", "details",
    "booked_byes", "forbidden_pairs", "virtual_points", "rounds.byes", "teams.players",
    "pairing.baku", "pairing.baku_last_in_group_a", "standings.edition",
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

# What people call a field, by the start of its path. Boards count as games, and teams as players.
_WORDS = {
    path: words
    for words, paths in {
        N_("the kind of game"): "game preset",
        N_("Go ranks and settings"): "go players.rank players.mcmahon_correction",
        N_("handicaps and komi"): "rounds.games.handicap rounds.games.komi",
        N_("the scores of games"): "rounds.games.score rounds.games.sets rounds.games.drawn_games",
        N_("some results"): "rounds.games.result rounds.games.winner",
        N_("games without colours"): "rounds.games.has_colours",
        N_("home teams"): "rounds.games.home",
        N_("table numbers"): "tables players.table rounds.games.table",
        N_("the points of some byes"): "rounds.byes",
        N_("byes booked for later rounds"): "booked_byes players.away",
        N_("clubs"): "players.club",
        N_("further labels"): "players.labels",
        N_("some ratings"): "players.rating",
        N_("some personal details"): "players",
        N_("forced pairs"): "forced_pairs",
        N_("the rounds in which pairs are prohibited"): "forbidden_pairs",
        N_("the reasons for bonuses and penalties"): "adjustments.reason",
        N_("bonuses and penalties"): "adjustments",
        N_("line-ups for later rounds"): "line_ups",
        N_("some pairing settings"): "pairing schedule lot_seed",
        N_("some settings of team matches"): "matches",
        N_("some settings of the standings"): "standings",
        N_("the settings for rating changes"): "ratings players.k_factor",
        N_("data that a calling program has attached"): "metadata players.metadata",
    }.items()
    for path in paths.split()
}
_OTHER = N_("some other details")

FIELD_LOST = Phrase("trf-field-lost", "{format} cannot hold {field_words}.")
SIDES_AS_COLOURS = Phrase(
    "trf-sides-as-colours", "A TRF knows only colours, so it calls the two sides White and Black."
)


def losses(draft: Draft) -> list[Notice]:
    """A warning for each kind of thing lost, whose `fields` are the paths."""
    held = _HELD | _HELD_SINCE_2026 if draft.modern else _HELD
    used = draft.tournament.model_dump(mode="json", exclude_defaults=True)
    lost = draft.lost.union(_not_held(used, "", held))
    if draft.tournament.standings.edition != tiebreak_edition(dict(draft.tournament.details)):
        lost.add("standings.edition")
    kinds: dict[str, list[str]] = {}
    for field in sorted(lost):
        kinds.setdefault(_in_words(field), []).append(field)
    format = "TRF-2026" if draft.modern else "TRF16"
    return [
        FIELD_LOST(format=format, field=fields[0], fields=fields, field_words=words)
        for words, fields in kinds.items()
    ] + [SIDES_AS_COLOURS()] * (not draft.tournament.has_colours)


def _in_words(field: str) -> str:
    path = field.replace("games.boards", "games").replace("teams.", "players.")
    while path and path not in _WORDS:
        path = path.rpartition(".")[0]
    return _WORDS.get(path, _OTHER)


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
