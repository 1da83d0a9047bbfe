"""The criteria of the team Swiss, with their articles, in words."""

from pairwright.solver.systems.fide.wording import BY_RANK, Words, wordings

_ARTICLES = {
    "bye-order": "3.4",
    "upfloaters": "C4",
    "upfloater-scores": "C5",
    "next-scoregroup": "C6",
    "repeat-upfloaters": "C7",
    "upfloater-order": "3.5",
    "colour-preferences": "C8",
    "strong-colour-preferences": "C9",
    "repeat-opponents": "C10",
    "pairing-order": "3.6",
}
_WORDS = {
    "next-scoregroup": Words(
        "the effect on the next bracket",
        "Moving {named} up to the bracket on {score} makes the next bracket harder to pair than "
        "another choice would (criterion {article}).",
        topic="scores",
    ),
    "repeat-opponents": Words(
        "meeting a lower score after a float in the last round",
        "The pairing sets {named} against a lower score, after a float in the last round. In "
        "the bracket on {score} fewer need float twice running (criterion {article}).",
        "The number of teams that float in this way.",
        topic="floats",
    ),
    "pairing-order": Words(
        "the order of seeding",
        BY_RANK,
        topic="order",
    ),
}
WORDINGS = wordings("team", _ARTICLES, _WORDS)
