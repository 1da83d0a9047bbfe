"""`team-swiss`: the bye, then bracket after bracket from the top, then colours (article 3.3)."""

import numpy as np

from pairwright.model.notices import Refusal
from pairwright.solver.engines.matching.bitsets import set_of
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.position import Position
from pairwright.solver.rules import Rules, may_take_bye, no_forbidden_pair, no_rematch
from pairwright.solver.seating import Seating, as_rows, in_board_order, with_decisions
from pairwright.solver.separations import separation_rules, separations
from pairwright.solver.system import Search, Shortfall, Solution, System
from pairwright.solver.systems.team_swiss import criteria
from pairwright.solver.systems.team_swiss.apart import (
    allowed_pairs,
    separation_warnings,
    unwanted_matches,
)
from pairwright.solver.systems.team_swiss.colours import allocate_colours
from pairwright.solver.systems.team_swiss.field import Field, field_of
from pairwright.solver.systems.team_swiss.procedure import bye_among, bye_order, pair_brackets


class NoTeams(Refusal):
    code = "no-teams"
    message = "`team-swiss` pairs teams, and this event has none. Enter teams, or use `dutch`."


class BakuNeedsMatchPoints(Refusal):
    code = "baku-needs-match-points"
    message = (
        "Baku acceleration is not defined for teams ranked by game points. "
        "Turn it off, or give virtual_points by hand."
    )


def _rules(position: Position) -> Rules:
    """C1, C2 and the organiser's prohibitions. Colours forbid nothing."""
    event = position.tournament
    if not event.teams:
        raise NoTeams(field="teams")
    if event.pairing.baku and event.matches.primary == "game-points" and not event.virtual_points:
        raise BakuNeedsMatchPoints(field="pairing.baku")
    pairs = [no_rematch(position), *no_forbidden_pair(position)]
    pairs += separation_rules(separations(position))
    return Rules(pairs, may_take_bye(position), np.zeros_like(position.score))


def _solve(position: Position, rules: Rules, search: Search) -> Solution:
    field, free, bye = _field(position, rules), position.free, None
    teams = set_of(free.tolist())
    if len(free) % 2:
        bye = bye_among(field, teams, bye_order(position, free[rules.may_take_bye[free]]))
        teams ^= 0 if bye is None else 1 << bye
    if not field.pairings(teams):
        raise NoLegalPairing(round=position.round)
    pairs, byes = with_decisions(position, as_rows(pair_brackets(field, teams)), bye)
    seating = Seating(in_board_order(position, allocate_colours(position, pairs)), byes)
    warnings = separation_warnings(separations(position), seating.games)
    return Solution(seating, criteria.totals(position, field, seating), warnings=warnings)


def _field(position: Position, rules: Rules) -> Field:
    return field_of(position, allowed_pairs(position, rules, separations(position)))


def _measure(position: Position, seating: Seating) -> dict[str, int]:
    return criteria.totals(position, _field(position, _rules(position)), seating)


def _shortfall(position: Position, played: Seating, best: Seating) -> Shortfall | None:
    aparts = separations(position)
    theirs, ours = (unwanted_matches(aparts, seating.games) for seating in (played, best))
    if len(theirs) > len(ours):
        teams = [team for _, a, b in theirs for team in (a, b)]
        return Shortfall("separations", teams, [apart.explain(a, b) for apart, a, b in theirs])
    return criteria.shortfall(position, _field(position, _rules(position)), played, best)


SYSTEM = System(_rules, _solve, _measure, _shortfall)
