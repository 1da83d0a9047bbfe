"""C.04.3 article 2: the quality criteria of one bracket, as costs to minimise in turn.

A criterion that compares lists of scores has a stage for each score, highest first. Whoever is
matched outside the bracket is a downfloater. The solver and the checker share these stages.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pairwright.solver.engines.matching.bitsets import Cost, Term
from pairwright.solver.systems.dutch.field import Bracket, Field

ARTICLES = {
    "bye-score": "C5",
    "downfloaters": "C6",
    "downfloater-scores": "C7",
    "next-bracket": "C8",
    "bye-unplayed-rounds": "C9",
    "topscorer-colour-difference": "C10",
    "topscorer-third-colour": "C11",
    "colour-preferences": "C12",
    "strong-colour-preferences": "C13",
    "downfloat-again": "C14",
    "upfloat-again": "C15",
    "downfloat-two-rounds-ago": "C16",
    "upfloat-two-rounds-ago": "C17",
    "downfloat-again-gap": "C18",
    "upfloat-again-gap": "C19",
    "downfloat-two-rounds-ago-gap": "C20",
    "upfloat-two-rounds-ago-gap": "C21",
}
# Both players of a pair pay for these, so the cost is twice the count.
COUNTED_TWICE = frozenset(name for name, article in ARTICLES.items() if "C10" <= article <= "C13")
_LAST_TWO_ROUNDS = ("again", "two-rounds-ago")


class Stage(NamedTuple):
    criterion: str
    cost: Cost
    gap: int = 1
    """In a list of scores, how far this stage's lies above the bracket's."""


def floating(field: Field, bracket: Bracket) -> Iterator[Stage]:
    """C6 and C7: as few downfloaters as possible, then with the lowest scores."""
    below = ~bracket.players
    yield Stage("downfloaters", [Term(bracket.players, below)])
    for score, players in field.by_score(bracket.moved_down):
        yield Stage("downfloater-scores", [Term(players, below)], score - bracket.score)


def looking_ahead(field: Field, bracket: Bracket) -> Iterator[Stage]:
    """C8: C6 and C7 of the next bracket, whose moved-down players come out of this one."""
    if bracket.next_residents:
        score = field.scores[bracket.residents.bit_length()]
        for stage in floating(field, field.bracket(score, bracket.players)):
            yield stage._replace(criterion="next-bracket")


def quality(field: Field, bracket: Bracket, *, decides_bye: bool) -> Iterator[Stage]:
    """C9 to C21. C9 counts only where the bracket's one downfloater gets the pairing bye."""
    if decides_bye:
        unplayed = field.by_unplayed_rounds.items()
        yield Stage("bye-unplayed-rounds", [Term(p, 1 << field.bye, n) for n, p in unplayed])
    yield from _colours(field, bracket.players)
    yield from _repeated_floats(field, bracket)


def _colours(field: Field, players: int) -> Iterator[Stage]:
    if players & field.topscorers:
        too_wide, third_time = field.colour_breaches(players)
        yield Stage("topscorer-colour-difference", too_wide)
        yield Stage("topscorer-third-colour", third_time)
    white, black = field.want_white & players, field.want_black & players
    yield Stage("colour-preferences", [Term(white, white), Term(black, black)])
    white, black = white & field.want_strongly, black & field.want_strongly
    yield Stage("strong-colour-preferences", [Term(white, white), Term(black, black)])


def _repeated_floats(field: Field, bracket: Bracket) -> Iterator[Stage]:
    """The rules define no score difference for a moved-down player who floats on (C18, C20).

    Its distance from the bracket's score is what the reference engines use.
    """
    residents, moved_down, below = bracket.residents, bracket.moved_down, ~bracket.players
    recent = list(zip(_LAST_TWO_ROUNDS, field.floated_down, field.floated_up, strict=False))
    for when, down, up in recent:
        if residents & down:
            yield Stage(f"downfloat-{when}", [Term(residents & down, below)])
        if residents & up and moved_down:
            yield Stage(f"upfloat-{when}", [Term(residents & up, moved_down)])
    by_score = field.by_score(moved_down)
    for when, down, up in recent:
        for score, players in by_score:
            if players & down:
                cost = [Term(players & down, below)]
                yield Stage(f"downfloat-{when}-gap", cost, score - bracket.score)
        for score, players in by_score if residents & up else ():
            cost = [Term(residents & up, players)]
            yield Stage(f"upfloat-{when}-gap", cost, score - bracket.score)
