"""What anyone may see of a public event: what is on the wall of the hall, and nothing else.

Every field that is not named here is private, so a new field is private until it is added.
"""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from pairwright.model.document import Entrant, Part, Tournament
from pairwright.model.document.base import RoundRange
from pairwright.service.events.event import Event, Section

P = TypeVar("P", bound=Part)
E = TypeVar("E", bound=Entrant)

PUBLIC_TASKS = ("pairings", "standings", "schedule", "print", "convert")
PUBLIC_SHEETS = (
    *("pairings", "by-name", "slips", "match-sheets", "standings", "crosstable", "wall-list"),
    *("clubs", "boards", "bracket", "schedule"),
)

# Any other label may be a birth date or an address from a column of the entry list.
_LABELS = ("category",)

_ENTRANT = "id name seed rating rank club country labels first_round away table mcmahon_correction"
_CONTEST = "white black result score drawn_games sets rated has_colours handicap komi"
# By the name of each part of the document.
_FIELDS = {
    part: frozenset(fields.split())
    for part, fields in {
        "Event": "format name public tables sections",
        "Section": "id tournament",
        "Tournament": "format name game preset sides system total_rounds players teams rounds "
        "adjustments seeding lot_seed initial_colour scoring go matches schedule standings "
        "ratings tables details",
        "Player": f"{_ENTRANT} title",
        "Team": f"{_ENTRANT} players",
        "RoundRange": "first_round last_round",
        "Round": "games byes",
        "Game": f"{_CONTEST} table boards home winner",
        "Board": _CONTEST,
        "Bye": "player kind points",
        "Adjustment": "player round points game_points",
        "Scoring": "win draw loss pairing_bye full_bye half_bye zero_bye forfeit_win forfeit_loss "
        "absence late_entry black_win black_draw black_loss bye_score forfeit_score",
        "GoRules": "preset komi handicap mcmahon categories unplayed_as_half board_size online "
        "clock",
        "Handicap": "basis correction cap threshold komi small_board_table even_from",
        "McMahon": "bar floor zero rank_bands seed_bands absence bye round_down pair_by",
        "Clock": "main_minutes overtime seconds moves",
        "TeamRules": "boards colours primary win draw loss bye_match_points bye_game_points league",
        "ScheduleRules": "cycles swap_last_rounds third_place grand_final_reset",
        "StandingsRules": "tiebreaks player_tiebreaks edition ties unrated_as win_rate "
        "head_to_head early_withdrawals",
        "WinRateRules": "counts byes floor dropped_ceiling",
        "RatingRules": "tournament_class",
        "TablePlan": "first last excluded",
        "Details": "city country start_date end_date chief_arbiter deputies time_control "
        "round_dates",
    }.items()
}


def for_the_public(event: Event) -> Event:
    sections = [
        Section.model_construct(id=s.id, tournament=_so_far(s.published)) for s in event.sections
    ]
    return _allowed(event.model_copy(update={"sections": sections}))


def _so_far(tournament: Tournament) -> Tournament:
    """Without what is planned for rounds that are not yet published."""
    paired = tournament.rounds_paired
    # Here a withdrawal alters the standings at once, so the wall shows it before the next round.
    is_shown_early = (
        tournament.system_info.is_round_robin
        or tournament.standings.win_rate.dropped_ceiling is not None
    )
    left_by = paired + is_shown_early
    shown = {
        "players": [_entrant_so_far(player, paired, left_by) for player in tournament.players],
        "teams": [_entrant_so_far(team, paired, left_by) for team in tournament.teams],
        "rounds": tournament.rounds[:paired],
        "adjustments": [given for given in tournament.adjustments if given.round <= paired],
    }
    return tournament.model_copy(update=shown)


def _entrant_so_far(entrant: E, paired: int, left_by: int) -> E:
    if not (entrant.labels or entrant.away or entrant.first_round > 1):
        return entrant
    away = [
        RoundRange(
            first_round=span.first_round,
            last_round=span.last_round and min(span.last_round, paired),
        )
        for span in entrant.away
        if span.first_round <= (paired if span.last_round else left_by)
    ]
    labels = {name: value for name, value in entrant.labels.items() if name in _LABELS}
    first_round = min(entrant.first_round, paired + 1)
    return entrant.model_copy(update={"labels": labels, "away": away, "first_round": first_round})


def _allowed(part: P) -> P:
    """The same object where nothing in it is private, as is true of most games."""
    fields, values = _FIELDS.get(type(part).__name__, frozenset()), vars(part)
    given = part.model_fields_set
    kept = {name: _within(values[name]) for name in given & fields}
    if len(kept) == len(given) and all(kept[name] is values[name] for name in kept):
        return part
    return cast(P, part.model_construct(**kept))


def _within(value: Any) -> Any:
    if type(value) is str:
        return value
    if isinstance(value, list) and value and isinstance(value[0], Part):
        return _each(value)
    return _allowed(value) if isinstance(value, Part) else value


def _each(parts: Sequence[Part]) -> Sequence[Part]:
    kept = [_allowed(part) for part in parts]
    return parts if all(new is old for new, old in zip(kept, parts, strict=True)) else kept
