"""The hard rules that Swiss systems share."""

import numpy as np

from pairwright.model.history import BLACK, WHITE, Flags, Ints
from pairwright.model.notices import Notice, Phrase
from pairwright.model.outcomes import Outcome
from pairwright.solver.engines.problem import PairTest
from pairwright.solver.rules.colours import ABSOLUTE, preferences, side
from pairwright.solver.rules.position import Position
from pairwright.solver.rules.rule import ByeRule, PairRule, about, against_all, those, who

NO_REMATCHES = Phrase("title-rematch", "no rematches")
REMATCH = Phrase("rematch", "{first} and {second} already met in round {met_in}.")
ALREADY_MET = Phrase("out-as-met", "{player} has already met {players}.")

FORBIDDEN_PAIRS = Phrase("title-forbidden-pair", "the pairs that the organiser forbids")
FORBIDDEN_PAIR = Phrase("forbidden-pair", "{first} and {second} may not meet in round {round}.")
KEPT_FROM = Phrase("out-as-forbidden", "The organiser keeps {player} from {players}.")

COLOUR_LIMITS = Phrase("title-colour-limit", "the colour limits")
SIDE_LIMITS = Phrase("title-side-limit", "the limits on home and away games")
BOTH_NEED = {
    WHITE: Phrase("both-need-white", "{first} and {second} must both have {side}."),
    BLACK: Phrase("both-need-black", "{first} and {second} must both have {side}."),
}
NEED_THE_SAME = Phrase(
    "out-by-colour", "{player} may not meet {players}, who must have {side} as well."
)

ONE_BYE_EACH = Phrase("title-second-bye", "no second bye")
SECOND_BYE = Phrase(
    "second-bye", "{player} has the pairing bye after a bye or a win without playing."
)
HAD_A_BYE = Phrase(
    "had-a-bye", "The bye may not go to {players}, after a bye or a win without playing."
)


def rematch(position: Position, meetings: Flags | None = None) -> PairRule:
    """Nobody plays an opponent twice. Unless `meetings` says so, a forfeit is not a meeting."""
    history = position.history
    meetings = history.played if meetings is None else meetings
    rows, entrants = meetings.nonzero()
    met = np.zeros((len(history.entrants),) * 2, dtype=bool)
    met[entrants, history.opponent[rows, entrants]] = True

    def explain(a: int, b: int) -> Notice:
        row = np.argmax(meetings[:, a] & (history.opponent[:, a] == b))
        return REMATCH(**about(position, a, b), met_in=int(row) + 1)

    return PairRule(
        "rematch",
        NO_REMATCHES(),
        _looked_up(met),
        explain,
        lambda a, others: ALREADY_MET(**against_all(position, a, others)),
        gravity=8,
    )


def forbidden_pairs(position: Position) -> list[PairRule]:
    """The organiser's forbidden groups, where this round has any."""
    index, given = position.history.index, position.tournament.forbidden_pairs
    groups = [[index[id] for id in g.players] for g in given if g.covers(position.round)]
    return [forbidden_groups(position, groups)] if groups else []


def forbidden_groups(position: Position, groups: list[list[int]]) -> PairRule:
    apart = np.zeros((len(position.score),) * 2, dtype=bool)
    for members in groups:
        apart[np.ix_(members, members)] = True
    return PairRule(
        "forbidden-pair",
        FORBIDDEN_PAIRS(),
        _looked_up(apart),
        lambda a, b: FORBIDDEN_PAIR(**about(position, a, b), round=position.round),
        lambda a, others: KEPT_FROM(**against_all(position, a, others)),
        gravity=4,
    )


def _looked_up(table: Flags) -> PairTest:
    """One index into the flat table takes a third of the time of two."""
    return lambda a, b: table.take(a * len(table) + b)


def absolute_colours(position: Position) -> Ints:
    """The colour that keeps a difference within ±2 and avoids a third in a row, or 0."""
    wishes = preferences(position)
    must_have: Ints = wishes.wants * (wishes.strength == ABSOLUTE)
    return must_have


def same_absolute_colour(
    position: Position, must_have: Ints, among: PairTest | None = None
) -> PairRule:
    """Two entrants who must have the same colour do not meet, in the games that have colours."""
    small = must_have.astype(np.int8)

    def forbids(a: Ints, b: Ints) -> Flags:
        clash: Flags = small[a] * small[b] > 0
        return clash & among(a, b) if among else clash

    def needed(entrant: int) -> Notice:
        return side(position, must_have[entrant])

    return PairRule(
        "colour-limit",
        colour_limits_title(position),
        forbids,
        lambda a, b: BOTH_NEED[must_have[a]](**about(position, a, b), side=needed(a)),
        lambda a, others: NEED_THE_SAME(**against_all(position, a, others), side=needed(a)),
        gravity=2,
        # Look-ahead follows colours from round to round instead.
        ahead=lambda is_hopeful: None,
    )


def colour_limits_title(position: Position) -> Notice:
    return (COLOUR_LIMITS if position.tournament.has_colours else SIDE_LIMITS)()


def unplayed_wins(position: Position) -> Ints:
    """How often each has had a pairing bye, or a win's points without playing."""
    history = position.history
    unplayed_win = ~history.played & (history.points >= history.values[Outcome.WIN.value])
    outcome = history.outcome
    is_bye = (outcome == Outcome.PAIRING_BYE.value) | (outcome == Outcome.FULL_BYE.value)
    count: Ints = (is_bye | (outcome == Outcome.FORFEIT_WIN.value) | unplayed_win).sum(axis=0)
    return count


def second_bye(position: Position, bars: Flags | None = None) -> ByeRule:
    """C.04.1 article 4: not after a pairing bye, nor after a win's points without playing."""
    return ByeRule(
        "second-bye",
        ONE_BYE_EACH(),
        unplayed_wins(position) > 0 if bars is None else bars,
        lambda entrant: SECOND_BYE(**who(position, entrant)),
        lambda entrants: HAD_A_BYE(**those(position, entrants)),
    )
