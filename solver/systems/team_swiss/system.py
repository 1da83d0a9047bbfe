"""`team-swiss`: the bye, then bracket after bracket from the top, then colours (article 3.3)."""

from functools import cached_property

from pairwright.model.notices import Phrase, Refusal
from pairwright.model.points import UNIT
from pairwright.model.verdicts import Measure
from pairwright.solver.engines.matching.bitsets import set_of
from pairwright.solver.errors import NoLegalPairing
from pairwright.solver.rules.colours import Preferences
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import Seating, as_rows, in_board_order, with_decisions
from pairwright.solver.rules.separations import separations
from pairwright.solver.rules.swiss import add_organisers_rules, avoid_rematches
from pairwright.solver.systems.procedure import (
    Procedure,
    Search,
    Shortfall,
    Solution,
    System,
    Values,
)
from pairwright.solver.systems.team_swiss import criteria
from pairwright.solver.systems.team_swiss.apart import allowed_pairs, unwanted_matches
from pairwright.solver.systems.team_swiss.colours import allocate_colours, preferences
from pairwright.solver.systems.team_swiss.field import Field, field_of
from pairwright.solver.systems.team_swiss.procedure import bye_among, bye_order, pair_brackets

_TITLES = {
    name: Phrase(f"title-team-{name}", title)
    for name, title in {
        "separations": "matches between teams to keep apart",
        "bye-order": "the choice of the bye (article 3.4)",
        "upfloaters": "how many teams move up a score group (C4)",
        "upfloater-scores": "how far teams move up (C5)",
        "next-scoregroup": "how well the next score group can be paired (C6)",
        "repeat-upfloaters": "teams that move up after a float in the last round (C7)",
        "upfloater-order": "the order in which teams move up (article 3.5)",
        "colour-preferences": "teams that do not get the colour that they prefer (C8)",
        "strong-colour-preferences": "teams denied a strong colour preference (C9)",
        "repeat-opponents": "teams that meet a lower score after a float in the last round (C10)",
        "pairing-order": "the order within a score group (article 3.6)",
    }.items()
}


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
    model = RoundModel(position, colours=allocate_colours)
    avoid_rematches(model)
    add_organisers_rules(model, separations(position))
    return model


class TeamSwiss(Procedure):
    @cached_property
    def _field(self) -> Field:
        position = self.position
        return field_of(position, allowed_pairs(position, self.model, separations(position)))

    def solve(self, search: Search) -> Solution:
        position, field, free, bye = self.position, self._field, self.position.free, None
        teams = set_of(free.tolist())
        if len(free) % 2:
            bye = bye_among(field, teams, bye_order(position, free[self.model.may_take_bye[free]]))
            teams ^= 0 if bye is None else 1 << bye
        if not field.pairings(teams):
            raise NoLegalPairing(round=position.round)
        pairs, byes = with_decisions(position, as_rows(pair_brackets(field, teams)), bye)
        seating = Seating(in_board_order(position, allocate_colours(position, pairs)), byes)
        unwanted = unwanted_matches(separations(position), seating.games)
        warnings = [separation.explain(a, b) for separation, a, b in unwanted]
        return Solution(seating, self.measure(seating), ["brackets"], warnings=warnings)

    def measure(self, seating: Seating) -> Values:
        return {**criteria.totals(self.position, self._field, seating)}

    def measures(self) -> list[Measure]:
        return [
            Measure(name=name, title=title(), unit=UNIT if name == "upfloater-scores" else 1)
            for name, title in _TITLES.items()
        ]

    def shortfall(self, worse: Seating, better: Seating) -> Shortfall | None:
        separated = separations(self.position)
        theirs, ours = (unwanted_matches(separated, each.games) for each in (worse, better))
        if len(theirs) > len(ours):
            teams = [team for _, a, b in theirs for team in (a, b)]
            return Shortfall("separations", teams, [each.explain(a, b) for each, a, b in theirs])
        return criteria.shortfall(self.position, self._field, worse, better)

    def preferences(self) -> Preferences:
        return preferences(self.position)

    def explain_colour(self, denied: int, granted: int) -> None:
        return None


SYSTEM = System(round_model, TeamSwiss)
