"""The Dutch system as the pipeline sees it: its hard rules, its round and its verdicts."""

import numpy as np

from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.model.points import UNIT
from pairwright.model.verdicts import Measure
from pairwright.solver.engines.matching.bitsets import Cost, Term, union
from pairwright.solver.rules.hard_rules import absolute_colours, same_absolute_colour
from pairwright.solver.rules.model import RoundModel
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.seating import Seating, as_rows, in_board_order, with_decisions
from pairwright.solver.rules.separations import Separation, of_strength, separations
from pairwright.solver.rules.swiss import add_organisers_rules, avoid_rematches
from pairwright.solver.systems.dutch.brackets import Descent
from pairwright.solver.systems.dutch.field import Field, topscorers
from pairwright.solver.systems.dutch.floats import floats
from pairwright.solver.systems.dutch.review import brackets_of, criteria_of, first_shortfall
from pairwright.solver.systems.procedure import (
    PairedBracket,
    Procedure,
    Search,
    Shortfall,
    Solution,
    System,
    Values,
)

BAKU_SCORING = Phrase(
    "baku-scoring",
    "Baku acceleration is defined only where a win is worth two draws and a loss nothing. "
    "It was applied with a win's points and half of them.",
)
_TITLES = {
    name: Phrase(f"title-dutch-{name}", title)
    for name, title in {
        "separations": "games between players to keep apart",
        "bye-score": "the score of whoever has the bye (C5)",
        "downfloaters": "how many move down a score group (C6)",
        "downfloater-scores": "how far players move down (C7)",
        "next-bracket": "how well the next score group can be paired (C8)",
        "bye-unplayed-rounds": "the unplayed rounds of whoever has the bye (C9)",
        "topscorer-colour-difference": "leaders' games with a colour difference beyond two (C10)",
        "topscorer-third-colour": "leaders' games with one colour a third time running (C11)",
        "colour-preferences": "players who do not get the colour that they are due (C12)",
        "strong-colour-preferences": "players denied a strong colour preference (C13)",
        "downfloat-again": "players who move down twice running (C14)",
        "upfloat-again": "players who move up twice running (C15)",
        "downfloat-two-rounds-ago": "players who move down as they did two rounds ago (C16)",
        "upfloat-two-rounds-ago": "players who move up as they did two rounds ago (C17)",
        "downfloat-again-gap": "the score gaps of those who move down twice running (C18)",
        "upfloat-again-gap": "the score gaps of those who move up twice running (C19)",
        "downfloat-two-rounds-ago-gap": "the gaps of those who moved down two rounds ago too (C20)",
        "upfloat-two-rounds-ago-gap": "the gaps of those who moved up two rounds ago too (C21)",
        "moved-down-order": "which of those moved down are paired first (article 4.4)",
        "exchange-order": "keeping the two halves of a score group (article 4.3)",
        "transposition-order": "the order within the lower half of a score group (article 4.2)",
    }.items()
}


def round_model(position: Position) -> RoundModel:
    """C1 to C3, and the pairs that the organiser prohibits. One topscorer in a pair lifts C3."""
    model, must_have, exempt = (
        RoundModel(position),
        absolute_colours(position),
        topscorers(position),
    )
    avoid_rematches(model)
    add_organisers_rules(model, separations(position))
    model.forbid(same_absolute_colour(position, np.where(exempt, 0, must_have)))
    # A topscorer's opponent may be denied an absolute preference too, and that may be anyone.
    model.must_have = must_have * (not exempt.any())
    model.must_have_turns_on_scores = position.is_last_round
    return model


class Dutch(Procedure):
    bye_is_a_float = True

    def solve(self, search: Search) -> Solution:
        """The rules leave exactly one round, so neither the solver nor a time limit matters."""
        position, field = self.position, Field(self.position)
        chosen, left_over = self._descent(field).pair()
        bye = None if left_over is None else int(field.entrants[left_over])
        pairs, byes = with_decisions(position, field.entrants[as_rows(chosen)], bye)
        seating = Seating(in_board_order(position, self.model.colours(position, pairs)), byes)
        values: Values = {**criteria_of(field, seating)}
        return Solution(seating, values, ["brackets"], warnings=self._warnings(seating))

    def measure(self, seating: Seating) -> Values:
        return {**criteria_of(Field(self.position), seating)}

    def measures(self) -> list[Measure]:
        in_points = ("-score", "-scores", "-gap")
        return [
            Measure(name=name, title=title(), unit=UNIT if name.endswith(in_points) else 1)
            for name, title in _TITLES.items()
        ]

    def shortfall(self, worse: Seating, better: Seating) -> Shortfall | None:
        return first_shortfall(self._descent(Field(self.position)), worse, better)

    def floats(self) -> Ints:
        return floats(self.position)

    def brackets(self, seating: Seating) -> list[PairedBracket]:
        return brackets_of(self.position, seating)

    def _yielding(self) -> list[Separation]:
        return of_strength(separations(self.position), "unless-impossible")

    def _descent(self, field: Field) -> Descent:
        unwanted = [term for each in self._yielding() for term in _shared_label(field, each)]
        return Descent(field, field.edges(self.model), unwanted)

    def _warnings(self, seating: Seating) -> list[Notice]:
        tournament, games = self.position.tournament, seating.games
        is_unusual = (
            tournament.scoring.win != 2 * tournament.scoring.draw or tournament.scoring.loss
        )
        return [BAKU_SCORING()] * bool(tournament.pairing.baku and is_unusual) + [
            separation.explain(a, b)
            for separation in self._yielding()
            for a, b in games[separation.separates(*games.T)].tolist()
        ]


def _shared_label(field: Field, apart: Separation) -> Cost:
    """Both players pay for a game inside their group, unless they share an exemption."""
    exempt = field.sets(*apart.exempt)
    cost = []
    for group in field.classes(apart.group).values():
        if group.bit_count() > 1:
            cost.append(Term(group & ~union(exempt), group))
            cost += [Term(group & members, group & ~members) for members in exempt]
    return cost


SYSTEM = System(round_model, Dutch)
