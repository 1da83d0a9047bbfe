"""`team-swiss`: the bye, then bracket after bracket from the top, then colours (article 3.3)."""

from pairwright.model.notices import Refusal
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.systems.fide.rules import basic_model
from pairwright.solver.systems.procedure import System
from pairwright.solver.systems.team_swiss.colours import allocate_colours
from pairwright.solver.systems.team_swiss.procedure import TeamSwiss


class NoTeams(Refusal):
    code = "no-teams"
    message = "The team Swiss pairs teams, and this event has none. Enter teams, or pair players."


class BakuNeedsMatchPoints(Refusal):
    code = "baku-needs-match-points"
    message = (
        "Baku acceleration is not defined for teams ranked by game points. "
        "Turn it off, or give virtual points by hand."
    )


def round_model(position: Position) -> RoundModel:
    """C1, C2 and the organiser's prohibitions. Colours forbid nothing."""
    event = position.tournament
    if not event.teams:
        raise NoTeams(field="teams")
    if event.pairing.baku and event.matches.primary == "game-points" and not event.virtual_points:
        raise BakuNeedsMatchPoints(field="pairing.baku")
    model = basic_model(position)
    model.colours = allocate_colours
    return model


SYSTEM = System(round_model, TeamSwiss)
