"""The criteria on scores, floats and colours that whole-round systems share."""

from functools import lru_cache

import numpy as np

from pairwright.model.history import BLACK, WHITE, Ints
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.outcomes import Outcome
from pairwright.model.points import as_number, from_units, show_points
from pairwright.solver.engines.problem import MAX_COST
from pairwright.solver.rules.colours import colour_of, preferences, side
from pairwright.solver.rules.criterion import Criterion
from pairwright.solver.rules.position import DOWN, UP, Position
from pairwright.solver.rules.rule import PairRule, about, who
from pairwright.solver.rules.separations import Separation, of_strength

REMATCHES = Phrase("title-rematches", "rematches")
COUNTS_REMATCHES = Phrase("counts-rematches", "The number of games between two who have met.")

THE_BYE = Phrase("title-bye", "the choice of the bye")
COUNTS_BYE = Phrase(
    "counts-bye",
    "How far the score of whoever has the bye is above the lowest, in steps of {step}.",
)
BYE_NOT_LOWEST = Phrase("bye-not-lowest", "{player} has the bye, but not the lowest score.")

SCORE_GAPS = Phrase("title-score-gap", "score gaps")
COUNTS_GAPS = Phrase(
    "counts-score-gap", "Each game's score gap in steps of {step}, squared, and added up."
)
SCORES_DIFFER = Phrase("scores-differ", "{first} and {second} meet across a score gap of {points}.")

FLOATS = Phrase("title-floats", "repeated floats")
COUNTS_FLOATS = Phrase(
    "counts-floats",
    "The earlier floats of those who meet another score now. One in the last round counts most.",
)
DOWN_TWICE = Phrase("floats-down-twice-running", "{player} floats down twice running.")
UP_TWICE = Phrase("floats-up-twice-running", "{player} floats up twice running.")
FLOATS_AGAIN = Phrase("floats-once-more", "{player} floats again, which makes {count} floats.")

COLOURS = Phrase("title-colours", "colours")
HOME_AND_AWAY = Phrase("title-home-and-away", "home and away")
COUNTS_WISHES = Phrase(
    "counts-colours", "The wishes that are not met: 1 if mild, 2 if strong, 3 if absolute."
)
DENIED = {
    WHITE: Phrase("denied-white", "{player} is due {side}, but has {other}."),
    BLACK: Phrase("denied-black", "{player} is due {side}, but has {other}."),
}


class ScoresTooFarApart(Refusal):
    code = "scores-too-far-apart"
    message = (
        "Scores span {span} points in steps of {step}, which is too many steps to count gaps "
        "exactly. Check the scoring, the adjustments and the virtual points."
    )
    kind = "limit"


@lru_cache(maxsize=64)
def _in_steps(phrase: Phrase, step: int) -> Notice:
    return phrase(step=show_points(from_units(step)))


def fewest_rematches(met: PairRule) -> Criterion:
    return Criterion(
        met.name,
        REMATCHES(),
        COUNTS_REMATCHES(),
        lambda a, b: met.forbids(a, b).astype(np.int64),
        explain_game=lambda a, b: [met.explain(a, b)],
        is_reported=True,
        is_last_resort=True,
    )


def lowest_bye(position: Position) -> Criterion:
    """How many steps the score of whoever has the bye is above the lowest."""
    above = np.maximum(position.score - position.score[position.present].min(), 0)
    return Criterion(
        "bye",
        THE_BYE(),
        _in_steps(COUNTS_BYE, position.score_step),
        bye=above // position.score_step,
        explain_bye=lambda entrant: [BYE_NOT_LOWEST(**who(position, entrant))],
        topic="bye",
    )


def score_gap(position: Position, separated: list[Separation]) -> Criterion:
    """Squared gaps, in steps. A game separated `up-to-gap` N costs a gap of N wins, and 1 more."""
    step = position.score_step
    steps, win = position.score // step, int(position.history.values[Outcome.WIN.value]) // step
    soft = {s: (s.setting.gap * win) ** 2 + 1 for s in of_strength(separated, "up-to-gap")}
    present = steps[position.present].tolist()
    span = max(present) - min(present)
    if span**2 + sum(soft.values()) > MAX_COST:
        raise ScoresTooFarApart(
            span=as_number(from_units(span * step)), step=as_number(from_units(step))
        )

    def game(a: Ints, b: Ints) -> Ints:
        cost: Ints = np.square(steps[a] - steps[b])
        for separation, charge in soft.items():
            cost += separation.separates(a, b) * charge
        return cost

    def explain(a: int, b: int) -> list[Notice]:
        reasons = [s.explain(a, b) for s in soft if s.separates(*np.array([[a], [b]]))]
        if gap := from_units(position.score[a] - position.score[b]):
            pair = about(position, a, b)
            reasons.append(SCORES_DIFFER(**pair, gap=as_number(gap), points=show_points(gap)))
        return reasons

    counts = _in_steps(COUNTS_GAPS, step)
    return Criterion("score-gap", SCORE_GAPS(), counts, game, explain_game=explain, topic="scores")


def floats(position: Position) -> Criterion:
    """A float costs the player's earlier floats. One that repeats last round's costs most."""
    past, score = position.floats, position.score
    count, latest = np.abs(past).sum(axis=0), past[-1:].sum(axis=0)
    down, up = (count + len(past) * (latest == direction) for direction in (DOWN, UP))

    def game(a: Ints, b: Ints) -> Ints:
        cost: Ints = (down[a] + up[b]) * (score[a] != score[b])
        return cost

    def explain(a: int, b: int) -> list[Notice]:
        return [
            twice(**who(position, entrant))
            if latest[entrant] == direction
            else FLOATS_AGAIN(**who(position, entrant), count=int(count[entrant]) + 1)
            for entrant, direction, twice in ((a, DOWN, DOWN_TWICE), (b, UP, UP_TWICE))
            if count[entrant]
        ]

    return Criterion(
        "floats", FLOATS(), COUNTS_FLOATS(), game, explain_game=explain, topic="floats"
    )


def colour_preferences(position: Position) -> list[Criterion]:
    """Where both want one colour, the weaker wish yields: 1 if mild, 2 if strong, 3 if absolute."""
    if not position.tournament.has_sides:
        return []
    wishes = preferences(position)
    wants, strength = wishes.wants.astype(np.int8), wishes.strength.astype(np.int8)

    def game(a: Ints, b: Ints) -> Ints:
        denied = np.minimum(strength[a], strength[b]) * (wants[a] == wants[b])
        return np.asarray(denied, dtype=np.int64)

    def explain(a: int, b: int) -> list[Notice]:
        due = int(wants[a])
        is_granted = colour_of(position, wishes, np.array([a]), np.array([b]))[0] == due
        loser = who(position, b if is_granted else a)
        return [DENIED[due](**loser, side=side(position, due), other=side(position, -due))]

    title = (COLOURS if position.tournament.has_colours else HOME_AND_AWAY)()
    return [
        Criterion("colours", title, COUNTS_WISHES(), game, explain_game=explain, topic="colours")
    ]
