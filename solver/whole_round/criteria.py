"""The criteria that every whole-round system shares."""

from functools import reduce

import numpy as np

from pairwright.model.history import Ints
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.outcomes import Outcome
from pairwright.model.points import as_number, from_units
from pairwright.solver.engines.problem import MAX_COST
from pairwright.solver.position import Position
from pairwright.solver.rules import about
from pairwright.solver.separations import Apart
from pairwright.solver.whole_round.criterion import Criterion

BYE_NOT_LOWEST = Phrase("bye-not-lowest", "{player} has the bye, but not the lowest score.")
SCORES_DIFFER = Phrase("scores-differ", "{first} and {second} meet across a score gap of {gap}.")
DOWN_TWICE = Phrase("floats-down-twice-running", "{player} floats down twice running.")
UP_TWICE = Phrase("floats-up-twice-running", "{player} floats up twice running.")
FLOATS_AGAIN = Phrase("floats-once-more", "{player} floats again, which makes {count} floats.")


class ScoresTooFarApart(Refusal):
    code = "scores-too-far-apart"
    message = (
        "Scores span {span} points in steps of {step}, which is too many steps to count gaps "
        "exactly. Check the scoring, the adjustments and the virtual points."
    )
    kind = "limit"


def kept_apart(aparts: list[Apart]) -> list[Criterion]:
    """For each label separated `unless-impossible`: the number of games that share it."""
    by_label: dict[str, list[Apart]] = {}
    for apart in aparts:
        if apart.setting.strength == "unless-impossible":
            by_label.setdefault(apart.setting.label, []).append(apart)
    return [_same_label(label, settings) for label, settings in by_label.items()]


def _same_label(label: str, aparts: list[Apart]) -> Criterion:
    def game(a: Ints, b: Ints) -> Ints:
        return reduce(np.logical_or, (apart.separates(a, b) for apart in aparts)).astype(np.int64)

    def explain(a: int, b: int) -> list[Notice]:
        return [aparts[0].explain(a, b)]

    return Criterion(f"same-{label}", game, explain_game=explain, is_reported=True)


def score_step(position: Position) -> int:
    """The unit in which gaps are counted: half a point under 1-½-0, a point under 3-1-0."""
    results = position.history.values[[Outcome.WIN, Outcome.DRAW, Outcome.LOSS]]
    return int(np.gcd.reduce(np.concatenate([results, position.score]))) or 1


def lowest_bye(position: Position) -> Criterion:
    """How many steps the score of whoever has the bye is above the lowest."""
    above = np.maximum(position.score - position.score[position.present].min(), 0)

    def explain(entrant: int) -> list[Notice]:
        return [BYE_NOT_LOWEST(**who(position, entrant))]

    return Criterion("bye", bye=above // score_step(position), explain_bye=explain)


def score_gap(position: Position, aparts: list[Apart]) -> Criterion:
    """Squared gaps, in steps. A game separated `up-to-gap` N costs a gap of N wins, and 1 more."""
    step = score_step(position)
    steps, win = position.score // step, int(position.history.values[Outcome.WIN]) // step
    soft = {a: (a.setting.gap * win) ** 2 + 1 for a in aparts if a.setting.strength == "up-to-gap"}
    span = int(np.ptp(steps[position.present]))
    if span**2 + sum(soft.values()) > MAX_COST:
        raise ScoresTooFarApart(
            span=as_number(from_units(span * step)), step=as_number(from_units(step))
        )

    def game(a: Ints, b: Ints) -> Ints:
        cost: Ints = np.square(steps[a] - steps[b])
        for apart, charge in soft.items():
            cost += apart.separates(a, b) * charge
        return cost

    def explain(a: int, b: int) -> list[Notice]:
        reasons = [apart.explain(a, b) for apart in soft if apart.separates(*np.array([[a], [b]]))]
        if gap := int(position.score[a] - position.score[b]):
            shown = as_number(from_units(gap))
            reasons.append(SCORES_DIFFER(**about(position, a, b), gap=shown))
        return reasons

    return Criterion("score-gap", game, explain_game=explain)


def past_floats(position: Position) -> Ints:
    """By round and entrant: 1 for a game against a higher score, -1 against a lower, else 0."""
    history, scores = position.history, position.scores[:-1]
    theirs = np.take_along_axis(scores, history.opponent, axis=1)
    directions: Ints = np.sign(theirs - scores) * history.played
    return directions


def floats(position: Position) -> Criterion:
    """A float costs the player's earlier floats. One that repeats last round's costs most."""
    past, score = past_floats(position), position.score
    count, latest = np.abs(past).sum(axis=0), past[-1:].sum(axis=0)
    down, up = (count + len(past) * (latest == direction) for direction in (-1, 1))

    def game(a: Ints, b: Ints) -> Ints:
        cost: Ints = (down[a] + up[b]) * (score[a] != score[b])
        return cost

    def explain(a: int, b: int) -> list[Notice]:
        return [
            twice(**who(position, entrant))
            if latest[entrant] == direction
            else FLOATS_AGAIN(**who(position, entrant), count=int(count[entrant]) + 1)
            for entrant, direction, twice in ((a, -1, DOWN_TWICE), (b, 1, UP_TWICE))
            if count[entrant]
        ]

    return Criterion("floats", game, explain_game=explain)


def who(position: Position, entrant: int) -> dict[str, object]:
    """The parameters that every notice about one entrant has."""
    return {"player": position.name(entrant), "ids": position.history.ids([entrant])}
