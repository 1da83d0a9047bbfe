"""The Dutch criteria, with their articles, in words."""

from pairwright.model.points import UNIT
from pairwright.solver.systems.fide.wording import BY_RANK, Words, wordings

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
    "moved-down-order": "4.4",
    "exchange-order": "4.3",
    "transposition-order": "4.2",
}
_REPEATS = "The number who float in this way."
_GAPS = "The score differences of such floats, added up in points."
WORDS = {
    "bye-score": Words(
        "the score of whoever has the bye",
        "The pairing gives the bye to {named}, though {others} could have it on a lower score "
        "(criterion {article}).",
        "That score, in points.",
        UNIT,
        topic="bye",
    ),
    "bye-unplayed-rounds": Words(
        "the rounds already missed by whoever has the bye",
        "The pairing gives the bye to {named}, though it could go to someone on the same score "
        "who has missed fewer games (criterion {article}).",
        "The number of earlier rounds in which they did not play.",
        topic="bye",
    ),
    "topscorer-colour-difference": Words(
        "three more games with one colour than the other",
        "With {named} paired like this, someone ends with three more games of one colour than "
        "of the other. Fewer need do so in the bracket on {score} (criterion {article}).",
        "The number of topscorers and their opponents who end like that.",
        topic="colours",
    ),
    "topscorer-third-colour": Words(
        "one colour three times running",
        "With {named} paired like this, someone has one colour three times running. Fewer need "
        "do so in the bracket on {score} (criterion {article}).",
        "The number of topscorers and their opponents who have that.",
        topic="colours",
    ),
    "downfloat-again": Words(
        "floating down twice running",
        "The pairing floats {named} down, just as the last round did. The bracket on {score} "
        "can be paired with fewer such repeats (criterion {article}).",
        _REPEATS,
        topic="floats",
    ),
    "upfloat-again": Words(
        "floating up twice running",
        "The pairing floats {named} up, just as the last round did. The bracket on {score} can "
        "be paired with fewer such repeats (criterion {article}).",
        _REPEATS,
        topic="floats",
    ),
    "downfloat-two-rounds-ago": Words(
        "floating down as two rounds ago",
        "The pairing floats {named} down, as happened two rounds ago. The bracket on {score} "
        "can be paired with fewer such repeats (criterion {article}).",
        _REPEATS,
        topic="floats",
    ),
    "upfloat-two-rounds-ago": Words(
        "floating up as two rounds ago",
        "The pairing floats {named} up, as happened two rounds ago. The bracket on {score} can "
        "be paired with fewer such repeats (criterion {article}).",
        _REPEATS,
        topic="floats",
    ),
    "downfloat-again-gap": Words(
        "how far players float down twice running",
        "After a float down in the last round, the pairing floats {named} further down than the "
        "bracket on {score} requires (criterion {article}).",
        _GAPS,
        UNIT,
        topic="floats",
    ),
    "upfloat-again-gap": Words(
        "how far players float up twice running",
        "After a float up in the last round, the pairing floats {named} further up than the "
        "bracket on {score} requires (criterion {article}).",
        _GAPS,
        UNIT,
        topic="floats",
    ),
    "downfloat-two-rounds-ago-gap": Words(
        "how far players float down as two rounds ago",
        "After a float down two rounds ago, the pairing floats {named} further down than the "
        "bracket on {score} requires (criterion {article}).",
        _GAPS,
        UNIT,
        topic="floats",
    ),
    "upfloat-two-rounds-ago-gap": Words(
        "how far players float up as two rounds ago",
        "After a float up two rounds ago, the pairing floats {named} further up than the "
        "bracket on {score} requires (criterion {article}).",
        _GAPS,
        UNIT,
        topic="floats",
    ),
    "moved-down-order": Words(
        "the order of those moved down",
        "The pairing moves {named} further down, past the bracket on {score}. Where it makes no "
        "other difference, the higher in rank are paired first (article {article}).",
        topic="floater-order",
    ),
    "exchange-order": Words(
        "keeping the top half against the lower half",
        "The pairing has {named} change halves in the bracket on {score}. An equally good one "
        "needs fewer to change, or players nearer the middle (article {article}).",
        topic="order",
    ),
    "transposition-order": Words(
        "the order of seeding",
        BY_RANK,
        topic="order",
    ),
}
WORDINGS = wordings("dutch", ARTICLES, WORDS)
