"""The Burstein criteria, with their articles, in words."""

from pairwright.solver.systems.fide.wording import Words, wordings

_ARTICLES = {
    "bye-order": "3.1",
    "downfloaters": "C5",
    "downfloater-scores": "C6",
    "next-bracket": "C7",
    "colour-preferences": "C8",
    "pairing-order": "4.3",
    "floater-order": "4.2",
}
_WORDS = {
    "pairing-order": Words(
        "evening out the strength of the opposition",
        "The pairing puts {named} together in the bracket on {score}. Pairing {others} comes "
        "first, as whoever has had the strongest opponents takes the one left who has had the "
        "weakest (article {article}).",
        topic="order",
    ),
    "floater-order": Words(
        "the order of those who may move down",
        "The pairing moves {named} down from the bracket on {score}. Pairing {others} comes "
        "first, as those who have had the strongest opponents are paired first "
        "(article {article}).",
        topic="order",
    ),
}
WORDINGS = wordings("burstein", _ARTICLES, _WORDS)
