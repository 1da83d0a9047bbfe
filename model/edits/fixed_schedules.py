"""What a round robin or a knockout cannot take. It is refused now, not after the games."""

from fractions import Fraction

from pairwright.model.berger import refuse_strays, schedule_of
from pairwright.model.brackets import bracket_of
from pairwright.model.document import ByeKind, Entrant, Tournament
from pairwright.model.notices import Refusal


class AgainstSchedule(Refusal):
    code = "against-schedule"
    message = (
        "The schedule has no place for that pair or bye of {players} in round {round}. "
        "For a game that is missed, record an absence or a forfeit. "
        "Before round 1, change the seeding to change the draw."
    )


class ByeInKnockout(Refusal):
    code = "bye-in-knockout"
    message = (
        "{players} cannot take a bye in round {round} of a knockout. "
        "For a walkover, record an absence instead."
    )


class LeavesSchedule(Refusal):
    code = "leaves-schedule"
    message = (
        "After this change, round {round} would not follow from the draw, and no later round "
        "could be paired. Un-pair that round first."
    )
    kind = "conflict"


class SystemIsFixed(Refusal):
    code = "system-is-fixed"
    message = (
        "A round robin or a knockout is drawn before round 1, so the system cannot change to or "
        "from one now. Un-pair every round first, or start a later phase."
    )
    kind = "conflict"


class DrawDecides(Refusal):
    code = "draw-decides"
    message = (
        "In a round robin or a knockout the draw says who meets whom, so nobody can be kept apart."
    )


class NotInDraw(Refusal):
    code = "not-in-draw"
    message = (
        "The draw is made, and has no game left for {player}. "
        "To draw again, un-pair back to before round 1."
    )
    kind = "conflict"


def refuse_leaving_schedule(before: Tournament, after: Tournament) -> None:
    """An event that is off its schedule already may still be edited, or nobody could mend it."""
    if after.is_swiss or after.system != before.system or not (round := _stray_round(after)):
        return
    if not _stray_round(before):
        raise LeavesSchedule(round=round)


def refuse_change_of_system(before: Tournament, after: Tournament) -> None:
    """A file that does not name its system is read as a Swiss. Its rounds can prove otherwise."""
    if before.system == after.system or not after.rounds_paired:
        return
    is_proved = after.rounds_paired > 1 and not _stray_round(after)
    if not (before.is_swiss and (after.is_swiss or is_proved)):
        raise SystemIsFixed(field="system")


def refuse_bye(
    tournament: Tournament, round: int, id: str, kind: ByeKind, points: Fraction | None
) -> None:
    """In a round robin, a zero-point bye booked in advance is a forfeit."""
    if tournament.is_swiss:
        return
    players = [tournament.names.get(id, id)]
    if tournament.system_info.is_knockout:
        raise ByeInKnockout(field="kind", players=players, ids=[id], round=round)
    if kind != "zero" or points or round <= tournament.rounds_paired:
        raise AgainstSchedule(field="kind", players=players, ids=[id], round=round)


def refuse_pair(tournament: Tournament, round: int, ids: tuple[str, str]) -> None:
    """A pair that is due may be forced, to give it colours, a table or a handicap."""
    if tournament.is_swiss:
        return
    if tournament.system_info.is_knockout:
        due = [set(m.entrants) for m in bracket_of(tournament).matches if m.round == round]
    else:
        due = [set(pair) for pair in schedule_of(tournament).pairs(round)]
    if set(ids) not in due:
        players = [tournament.names.get(id, id) for id in ids]
        raise AgainstSchedule(field="players", players=players, ids=list(ids), round=round)


def refuse_undrawn(tournament: Tournament, entrant: Entrant) -> None:
    """For someone who has just been entered or reinstated."""
    if tournament.is_swiss or not tournament.rounds_paired or _stray_round(tournament):
        return
    if tournament.system_info.is_knockout:
        waiting = [match for match in bracket_of(tournament).matches if match.is_open]
        has_game = any(entrant.id in match.entrants for match in waiting)
    else:
        schedule = schedule_of(tournament)
        has_game = entrant.id in schedule.numbers and tournament.rounds_paired < schedule.length
    if not has_game:
        raise NotInDraw(player=entrant.shown_name, ids=[entrant.id])


def _stray_round(tournament: Tournament) -> int | None:
    """The first round that does not follow from the draw."""
    if tournament.is_swiss or not tournament.rounds_paired:
        return None
    try:
        if tournament.system_info.is_knockout:
            bracket_of(tournament)
        else:
            refuse_strays(tournament, schedule_of(tournament))
    except Refusal as refusal:
        return int(refusal.notice.params.get("round", 1))
    return None
