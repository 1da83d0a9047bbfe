"""The Dutch system as the pipeline sees it: its hard rules, its round and its verdicts."""

import numpy as np

from pairwright.model.notices import Notice, Phrase
from pairwright.solver.colours import allocate_colours
from pairwright.solver.engines.matching.bitsets import Cost, Term, union
from pairwright.solver.position import Position
from pairwright.solver.rules import (
    Rules,
    absolute_colours,
    may_take_bye,
    no_colour_clash,
    no_forbidden_pair,
    no_rematch,
)
from pairwright.solver.seating import Seating, as_rows, in_board_order, with_decisions
from pairwright.solver.separations import (
    Apart,
    exemptions_used,
    separations,
    settings_in_force,
    unused_labels,
)
from pairwright.solver.system import Search, Shortfall, Solution, System
from pairwright.solver.systems.dutch.brackets import Descent
from pairwright.solver.systems.dutch.field import Field, topscorers
from pairwright.solver.systems.dutch.review import criteria_of, first_shortfall

SETTING_NOT_USED = Phrase(
    "dutch-setting-not-used",
    "The Dutch system has its own fixed criteria, so {setting} is not used.",
)
GAP_NOT_USED = Phrase(
    "dutch-gap-not-used",
    "The Dutch system cannot trade score gaps for separation, so {label} is not kept apart. "
    "Use the strength never or unless-impossible.",
)
BAKU_SCORING = Phrase(
    "baku-scoring",
    "Baku acceleration is defined only where a win is worth two draws and a loss nothing. "
    "It was applied with a win's points and half of them.",
)
_OTHER_SYSTEMS_SETTINGS = ("colour_limits", "criteria", "weights", "limits")


def hard_rules(position: Position) -> Rules:
    """C1 to C3, and the pairs that the organiser prohibits. One topscorer in a pair lifts C3."""
    must_have, exempt = absolute_colours(position), topscorers(position)
    pairs = [no_rematch(position), *no_forbidden_pair(position)]
    pairs += [apart.as_rule() for apart in _separations(position, "never")]
    pairs.append(no_colour_clash(position, np.where(exempt, 0, must_have)))
    # A topscorer's opponent may be denied an absolute preference too, and that may be anyone.
    return Rules(pairs, may_take_bye(position), must_have * (not exempt.any()))


def solve(position: Position, rules: Rules, search: Search) -> Solution:
    """The rules leave exactly one round, so neither the solver chosen nor a time limit matters."""
    field = Field(position)
    chosen, left_over = _descent(field, rules).pair()
    bye = None if left_over is None else int(field.entrants[left_over])
    pairs, byes = with_decisions(position, field.entrants[as_rows(chosen)], bye)
    seating = Seating(in_board_order(position, allocate_colours(position, pairs)), byes)
    return Solution(seating, criteria_of(field, seating), warnings=_warnings(position, seating))


def measure(position: Position, seating: Seating) -> dict[str, int]:
    return criteria_of(Field(position), seating)


def shortfall(position: Position, seating: Seating, other: Seating) -> Shortfall | None:
    return first_shortfall(_descent(Field(position), hard_rules(position)), seating, other)


def _descent(field: Field, rules: Rules) -> Descent:
    aparts = _separations(field.position, "unless-impossible")
    unwanted = [term for apart in aparts for term in _shared_label(field, apart)]
    return Descent(field, field.edges(rules), unwanted)


def _separations(position: Position, strength: str) -> list[Apart]:
    if not position.tournament.pairing.separations:
        return []
    return [apart for apart in separations(position) if apart.setting.strength == strength]


def _shared_label(field: Field, apart: Apart) -> Cost:
    """Both players pay for a game inside their group, unless they share an exemption."""
    exempt = field.sets(*apart.exempt)
    cost = []
    for group in field.classes(apart.group).values():
        if group.bit_count() > 1:
            cost.append(Term(group & ~union(exempt), group))
            cost += [Term(group & members, group & ~members) for members in exempt]
    return cost


def _warnings(position: Position, seating: Seating) -> list[Notice]:
    settings = position.tournament.pairing
    warnings = [
        SETTING_NOT_USED(setting=f"pairing.{name}")
        for name in _OTHER_SYSTEMS_SETTINGS
        if getattr(settings, name)
    ]
    scoring = position.tournament.scoring
    if settings.baku and (scoring.win != 2 * scoring.draw or scoring.loss):
        warnings.append(BAKU_SCORING())
    for setting in settings_in_force(position):
        if setting.strength == "up-to-gap":
            warnings.append(GAP_NOT_USED(label=setting.label))
    if settings.separations:
        aparts = separations(position)
        for apart in (a for a in aparts if a.setting.strength == "unless-impossible"):
            unavoidable = seating.games[apart.separates(*seating.games.T)]
            warnings += [apart.explain(a, b) for a, b in unavoidable.tolist()]
        warnings += exemptions_used(aparts, seating.games) + unused_labels(position)
    return warnings


SYSTEM = System(rules=hard_rules, solve=solve, measure=measure, shortfall=shortfall)
