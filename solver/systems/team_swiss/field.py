"""What the criteria of article 2 need to know about the teams. A set of teams is an int's bits."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pairwright.model.history import BLACK, WHITE, Flags
from pairwright.solver.engines.matching.bitsets import Cost, Edges, Term, as_sets
from pairwright.solver.engines.matching.candidates import Candidates
from pairwright.solver.engines.matching.trees import perfect_matching
from pairwright.solver.rules.colours import STRONG
from pairwright.solver.rules.position import Position
from pairwright.solver.systems.team_swiss.colours import preferences


@dataclass(frozen=True, eq=False)
class Field:
    edges: Edges
    scoregroups: list[int]
    """From the highest score down."""
    floated: int
    """Floaters of the last round, for C7 and C10. Nobody, in the last two rounds."""
    wanting: list[int]
    """Those who prefer White, and those who prefer Black."""
    insisting: list[int]
    """Those of them whose preference is strong under type B."""

    def groups_of(self, teams: int) -> list[int]:
        return [group & teams for group in self.scoregroups if group & teams]

    def following(self, residents: int) -> int:
        """The next scoregroup as the round began, though earlier brackets may have emptied it."""
        steps = pairwise(self.scoregroups)
        return next((lower for group, lower in steps if group & residents), 0)

    def pairings(self, teams: int) -> Candidates | None:
        """Every way to pair just these teams, or None if there is none."""
        mate = perfect_matching(self.edges, teams, {})
        return None if mate is None else Candidates(dict(self.edges), teams, mate)

    def bracket_costs(self, residents: int, upfloaters: int) -> dict[str, Cost]:
        """C8, C9 and C10. Both teams that want one colour pay, so those pairs cost 2."""
        return {
            "colour-preferences": [Term(teams, teams) for teams in self.wanting],
            "strong-colour-preferences": [Term(teams, teams) for teams in self.insisting],
            "repeat-opponents": [Term(upfloaters, residents & self.floated)],
        }


def field_of(position: Position, allowed: Flags) -> Field:
    wishes = preferences(position)
    wanting = wishes.wants == np.array([[WHITE], [BLACK]])
    strong = (wishes.strength == STRONG) & (position.tournament.matches.colour_model == "type-b")
    scores = sorted(set(position.score[position.present].tolist()), reverse=True)
    return Field(
        edges=dict(enumerate(as_sets(allowed))),
        scoregroups=as_sets(position.score == np.array(scores)[:, None]),
        floated=as_sets(_floated(position)[None])[0],
        wanting=as_sets(wanting),
        insisting=as_sets(wanting & strong),
    )


def _floated(position: Position) -> Flags:
    """Article 1.5: played a team on another score, either way. A bye or forfeit is no float."""
    total = position.tournament.total_rounds
    if position.round == 1 or (total is not None and position.round >= total - 1):
        return np.zeros(len(position.score), dtype=bool)
    then = position.scores[-2]
    floated: Flags = position.history.played[-1] & (then != then[position.history.opponent[-1]])
    return floated
