"""The Dubov criteria, with their articles, in words."""

from pairwright.solver.systems.fide.wording import Words, wordings

_ARTICLES = {
    "bye-order": "3.1",
    "upfloaters": "C5",
    "upfloater-scores": "C6",
    "colour-preferences": "C7",
    "maximum-upfloaters": "C8",
    "maximum-upfloats": "C9",
    "repeat-upfloaters": "C10",
    "upfloater-order": "4.2",
    "shifter-order": "4.3",
    "transposition-order": "4.4",
}
_WORDS = {
    "maximum-upfloaters": Words(
        "moving up those who have done so often enough",
        "The pairing moves {named} up to the bracket on {score}, after as many floats up as one "
        "event should bring. Others could move up instead (criterion {article}).",
        "The number of such players who move up.",
        topic="floats",
    ),
    "maximum-upfloats": Words(
        "how often those players have moved up",
        "The pairing moves {named} up to the bracket on {score}, though someone who has floated "
        "up less often could go instead (criterion {article}).",
        "Their earlier floats up, added together.",
        topic="floats",
    ),
    "shifter-order": Words(
        "the order of those who change sides",
        "The pairing has {named} change sides in the bracket on {score}. Those nearest the "
        "middle of their side's list change first (article {article}).",
        topic="shifter-order",
    ),
    "transposition-order": Words(
        "evening out the opponents' average ratings",
        "The pairing puts {named} together in the bracket on {score}. Pairing {others} comes "
        "first: by their opponents' average rating from the lowest, then by seed, players take "
        "the highest seed who is left (article {article}).",
        topic="order",
    ),
}
WORDINGS = wordings("dubov", _ARTICLES, _WORDS)
