"""What an organiser's own rules would do to the next round, before they are saved."""

from dataclasses import dataclass

import numpy as np

from pairwright.model.document import Tournament
from pairwright.model.document.own_rules import OwnRule
from pairwright.model.errors import EventComplete
from pairwright.model.notices import Notice, Phrase
from pairwright.model.settings import refuse_unhonoured_settings
from pairwright.solver.analysis.causes import Choices, allow_a_round
from pairwright.solver.analysis.remedies import dead_end
from pairwright.solver.engines.blocks import in_blocks
from pairwright.solver.errors import NobodyToPair
from pairwright.solver.rules.formula import Formula
from pairwright.solver.rules.position import Position
from pairwright.solver.systems.registry import (
    history_as_paired,
    model_of,
    position_in,
    procedure_of,
)

_OF_PAIRS = "{touched} of the {of} pairs in round {round}."
_OF_PLAYERS = "{touched} of the {of} who play in round {round}."
_REACH = {
    "forbid": Phrase("reach-forbid", "It forbids " + _OF_PAIRS),
    "count": Phrase("reach-count", "It counts " + _OF_PAIRS),
    "minimise": Phrase("reach-cost", "It puts a cost on " + _OF_PAIRS),
    "minimise_worst": Phrase("reach-cost", "It puts a cost on " + _OF_PAIRS),
    "forbid_bye": Phrase("reach-forbid-bye", "It keeps the bye from " + _OF_PLAYERS),
    "minimise_bye": Phrase("reach-cost-bye", "It puts a cost on the bye for " + _OF_PLAYERS),
}
NOT_THIS_ROUND = Phrase("reach-none", "It does not cover round {round}.")
POSSIBLE = Phrase("round-possible", "Round {round} can be paired under these rules.")
UNDECIDED = Phrase(
    "round-undecided", "Whether round {round} can be paired was not settled in {seconds} s."
)
AS_DRAWS = Phrase("preview-as-draws", "Games that have no result yet are counted as draws here.")


@dataclass(frozen=True)
class RuleReach:
    name: str
    touched: int
    of: int
    sentence: Notice


@dataclass(frozen=True)
class RulesPreview:
    round: int | None
    """None where there is no round to pair, or nobody to pair in it."""
    rules: list[RuleReach]
    is_possible: bool | None
    sentences: list[Notice]


def preview_rules(tournament: Tournament, time_limit: float = 2) -> RulesPreview:
    """Raises a `Refusal` for a rule that the system cannot take, or that has no value."""
    refuse_unhonoured_settings(tournament)
    try:
        position = position_in(history_as_paired(tournament))
    except (EventComplete, NobodyToPair):
        return RulesPreview(None, [], None, [])
    model, round = model_of(position), position.round
    procedure_of(model).measures()  # Refuses an order or weights that do not fit the rules.
    reaches = [_reach(position, rule) for rule in tournament.pairing.rules]
    choices = Choices(model)
    is_possible: bool | None = choices.allow_a_round(choices.rules)
    if is_possible and model.limits:
        is_possible = allow_a_round(model, model.limits, time_limit)
    if is_possible is None:
        sentences = [UNDECIDED(round=round, seconds=time_limit)]
    else:
        refusal = None if is_possible else dead_end(model, time_limit)
        sentences = list(refusal.details) if refusal else [POSSIBLE(round=round)]
    last = tournament.rounds[round - 2].games if round > 1 else []
    if any(game.result is None and not game.boards for game in last):
        sentences.append(AS_DRAWS())
    return RulesPreview(round, reaches, is_possible, sentences)


def _reach(position: Position, rule: OwnRule) -> RuleReach:
    round, present = position.round, position.present
    is_on_bye, count = rule.kind.endswith("_bye"), len(present)
    of = count if is_on_bye else count * (count - 1) // 2
    formula = Formula(position, rule, rule.kind)
    if not rule.covers(round):
        # A misspelt label is better found now than when its round comes.
        formula.refuse_faults(present[:0], present[:0])
        return RuleReach(rule.name, 0, of, NOT_THIS_ROUND(round=round))
    cost, place = formula.cost, position.place
    if is_on_bye:
        touched = int(np.count_nonzero(cost(present, present)))
    else:
        touched = sum(
            int(np.count_nonzero(cost(a, present)[place[a] < place[present]]))
            for a in in_blocks(present)
        )
    return RuleReach(rule.name, touched, of, _REACH[rule.kind](touched=touched, of=of, round=round))
