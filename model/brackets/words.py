"""What people call the parts of a bracket, in English. Translate it where it is shown."""

from contextlib import suppress

from pairwright.model.brackets.layout import Side
from pairwright.model.brackets.progress import Bracket, Match, bracket_of
from pairwright.model.document import ByeKind, Tournament
from pairwright.model.notices import N_, Refusal

SIDES: dict[Side, str] = {
    "winners": N_("Upper bracket"),
    "losers": N_("Lower bracket"),
    "third-place": N_("Third place"),
    "grand-final": N_("Grand final"),
    "reset": N_("Second final"),
}
_LAST_ROUNDS = (N_("Final"), N_("Semi-finals"), N_("Quarter-finals"))


def stage_words(bracket: Bracket, match: Match) -> str:
    """Blank for the early rounds of a knockout, which go by their number."""
    if bracket.is_double or match.fixture.side != "winners":
        return SIDES[match.fixture.side]
    to_go = bracket.matches[-1].fixture.stage - match.fixture.stage
    return _LAST_ROUNDS[to_go] if to_go < len(_LAST_ROUNDS) else ""


def stages_of(tournament: Tournament, round: int) -> dict[str, str]:
    """By entrant, the part of the bracket that their game of this round belongs to."""
    if tournament.system_info.is_knockout:
        with suppress(Refusal):
            bracket = bracket_of(tournament)
            return {
                id: stage_words(bracket, match)
                for match in bracket.matches
                if match.round == round and match.state not in ("bye", "walkover")
                for id in match.entrants
                if id
            }
    return {}


def bye_words(tournament: Tournament, kind: ByeKind) -> str:
    """For a round without a game that the schedule gave. Blank for an ordinary bye."""
    if tournament.system_info.is_knockout and kind in ("pairing", "zero"):
        return N_("Goes on without a game") if kind == "pairing" else N_("Waits for an opponent")
    return N_("Free round") if tournament.system_info.is_round_robin and kind == "zero" else ""
