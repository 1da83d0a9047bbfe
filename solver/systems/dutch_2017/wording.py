"""The criteria of 2017, with their articles. Most are worded as today's are."""

from pairwright.model.points import UNIT
from pairwright.solver.systems.dutch.wording import WORDS
from pairwright.solver.systems.fide.wording import Words, wordings

_ARTICLES = {
    "downfloaters": "C.5",
    "score-differences": "C.6",
    "next-bracket": "C.7",
    "topscorer-colour-difference": "C.8",
    "topscorer-third-colour": "C.9",
    "colour-preferences": "C.10",
    "strong-colour-preferences": "C.11",
    "downfloat-again": "C.12",
    "upfloat-again": "C.13",
    "downfloat-two-rounds-ago": "C.14",
    "upfloat-two-rounds-ago": "C.15",
    "downfloat-again-gap": "C.16",
    "upfloat-again-gap": "C.17",
    "downfloat-two-rounds-ago-gap": "C.18",
    "upfloat-two-rounds-ago-gap": "C.19",
    "moved-down-order": "D.3",
    "exchange-order": "D.2",
    "transposition-order": "D.1",
}
_SCORE_DIFFERENCES = Words(
    "score differences",
    "The pairing floats {named} further down than the bracket on {score} requires "
    "(criterion {article}).",
    "The gaps in points between opponents, added up. Whoever is left for the next bracket counts "
    "as meeting someone one point below this one.",
    UNIT,
    topic="scores",
)
WORDINGS = wordings("dutch-2017", _ARTICLES, WORDS | {"score-differences": _SCORE_DIFFERENCES})
