"""How criteria are named, and how a round is told that it falls short on one."""

from collections.abc import Mapping
from typing import NamedTuple

from pairwright.model.games import Sides
from pairwright.model.notices import Phrase
from pairwright.model.points import UNIT
from pairwright.solver.rules.criterion import Topic

BOTH = Phrase("fide-both", "{first} and {second}")


class Words(NamedTuple):
    title: str
    reason: str
    """It may use `named`, the better round's `others`, the bracket's `score`, and `article`."""
    counts: str = ""
    """What the answer's value counts. Without this the answer has none."""
    unit: int = 1
    topic: Topic | None = None


class Wording(NamedTuple):
    title: Phrase
    reason: Phrase
    counts: Phrase | None
    unit: int
    article: str
    topic: Topic | None


def wordings(
    system: str, articles: Mapping[str, str], own: Mapping[str, Words]
) -> dict[str, Wording]:
    """A system's criteria in the order of its `articles`, in its own words or the shared ones."""
    found = {}
    for name, article in {"separations": "", **articles}.items():
        title, reason, counts, unit, topic = own.get(name) or _SHARED[name]
        found[name] = Wording(
            Phrase(f"title-{system}-{name}", title),
            Phrase(f"{system}-{name}", reason),
            Phrase(f"counts-{system}-{name}", counts) if counts else None,
            unit,
            article,
            topic,
        )
    return found


def for_sides(chess: Mapping[str, Wording], sides: Sides) -> Mapping[str, Wording]:
    """Without colours, the criteria on them are about home and away, or do not apply."""
    if sides == "colours":
        return chess
    found = {}
    for name, wording in chess.items():
        if name in _HOME_AND_AWAY:
            if sides == "none":
                continue
            wording = _HOME_AND_AWAY[name]._replace(article=wording.article)
        elif wording.reason.template == BY_RANK:
            wording = wording._replace(reason=_BY_RANK_WITHOUT_COLOURS)
        found[name] = wording
    return found


BY_RANK = (
    "The pairing puts {named} together in the bracket on {score}. Pairing {others} is as "
    "good on scores and colours, and comes first by rank (article {article})."
)
_BY_RANK_WITHOUT_COLOURS = Phrase(
    "fide-by-rank",
    "The pairing puts {named} together in the bracket on {score}. Pairing {others} is as "
    "good, and comes first by rank (article {article}).",
)

_SHARED = {
    "separations": Words(
        "games between those to be kept apart",
        "The pairing has more games than it needs between those to be kept apart: {named}.",
    ),
    "bye-order": Words(
        "whose turn it is for the bye",
        "The pairing gives the bye to {named}, but it is the turn of {others}. The bye goes to "
        "the lowest score, then to whoever has played most, then to the lowest in rank "
        "(article {article}).",
        topic="bye",
    ),
    "downfloaters": Words(
        "players moved down",
        "The pairing moves {named} down from the bracket on {score}, which can be paired with "
        "fewer moving down (criterion {article}).",
        "The number of times that a player is left for the next bracket.",
        topic="scores",
    ),
    "downfloater-scores": Words(
        "the scores of those moved down",
        "The pairing moves {named} further down, past the bracket on {score}. Someone with a "
        "lower score could move down instead (criterion {article}).",
        "For each player who passes through a bracket unpaired, their lead over it in points.",
        UNIT,
        topic="scores",
    ),
    "next-bracket": Words(
        "the effect on the next bracket",
        "Moving {named} down from the bracket on {score} makes the next bracket harder to pair "
        "than another choice would (criterion {article}).",
        topic="scores",
    ),
    "upfloaters": Words(
        "those moved up",
        "The pairing moves {named} up to the bracket on {score}, which can be paired with fewer "
        "moving up (criterion {article}).",
        "The number who meet an opponent on a higher score.",
        topic="scores",
    ),
    "upfloater-scores": Words(
        "the scores of those moved up",
        "The pairing moves {named} up to the bracket on {score}. Someone nearer to that score "
        "could move up instead (criterion {article}).",
        "The gaps in points between opponents, added up.",
        UNIT,
        topic="scores",
    ),
    "repeat-upfloaters": Words(
        "moving up after a float in the last round",
        "The pairing moves {named} up to the bracket on {score}, after a float in the last "
        "round. Fewer need float twice running (criterion {article}).",
        "The number who move up after such a float.",
        topic="floats",
    ),
    "upfloater-order": Words(
        "the order of those who may move up",
        "The pairing moves {named} up to the bracket on {score}. Moving up {others} is as good, "
        "and the higher in rank go first (article {article}).",
        topic="floater-order",
    ),
    "colour-preferences": Words(
        "colour preferences",
        "The pairing sets {named} against an opponent who is due the same colour. The bracket "
        "on {score} can give more of them their colour (criterion {article}).",
        "The number who do not get the colour that they are due.",
        topic="colours",
    ),
    "strong-colour-preferences": Words(
        "strong colour preferences",
        "The pairing sets {named} against an opponent with a strong claim to the same colour. "
        "The bracket on {score} can meet more such claims (criterion {article}).",
        "The number who do not get a colour to which they have a strong claim.",
        topic="colours",
    ),
}

_VENUES = {
    "topscorer-colour-difference": Words(
        "three more games at home than away, or the reverse",
        "With {named} paired like this, someone's games at home and away differ by three. Fewer "
        "need be so uneven in the bracket on {score} (criterion {article}).",
        "The number of topscorers and their opponents who end like that.",
        topic="colours",
    ),
    "topscorer-third-colour": Words(
        "at home or away three times running",
        "With {named} paired like this, someone is at home or away three times running. Fewer "
        "need be in the bracket on {score} (criterion {article}).",
        "The number of topscorers and their opponents who have that.",
        topic="colours",
    ),
    "colour-preferences": Words(
        "turns at home and away",
        "The pairing sets {named} against an opponent who is due the same side. The bracket "
        "on {score} can give more of them their turn at home or away (criterion {article}).",
        "The number who do not get their turn at home or away.",
        topic="colours",
    ),
    "strong-colour-preferences": Words(
        "strong claims to play at home or away",
        "The pairing sets {named} against an opponent with a strong claim to the same side. "
        "The bracket on {score} can meet more such claims (criterion {article}).",
        "The number who do not get a side to which they have a strong claim.",
        topic="colours",
    ),
}
_HOME_AND_AWAY = wordings("home-away", dict.fromkeys(_VENUES, ""), _VENUES)
del _HOME_AND_AWAY["separations"]
