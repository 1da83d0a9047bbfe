"""Results as people type them, for the command line, HTTP and the console alike."""

import re
import unicodedata
from typing import TypedDict

from pairwright.model.document import Result, Tournament
from pairwright.model.document.rounds import MAX_SETS, Contest, result_of_score, sets_won
from pairwright.model.errors import UnknownChoice
from pairwright.model.notices import Refusal
from pairwright.model.outcomes import OUTCOMES_OF_RESULT

_TYPED: dict[str, Result | None] = {
    "=": "1/2-1/2",
    "draw": "1/2-1/2",
    "jigo": "1/2-1/2",
    "=-=": "1/2-1/2",
    "1/2": "1/2-1/2",
    "1f-0f": "+-",
    "0f-1f": "-+",
    "0f-0f": "--",
    "+/-": "+-",
    "-/+": "-+",
    "-/-": "--",
    "*": None,
    "pending": None,
} | {result: result for result in OUTCOMES_OF_RESULT if result}

_DASH = re.compile(r"\s*[-:–—−]\s*")
# A Scrabble score can be below zero: "-12-340", "340--12".
_SCORE = re.compile(r"(-?[0-9]{1,5})-(-?[0-9]{1,5})(?:-([0-9]{1,2}))?")
_SET = re.compile(r"([0-9]{1,3})-([0-9]{1,3})")


class NotAScore(Refusal):
    code = "not-a-score"
    message = (
        "{value!r} is not a result. Type the score, such as 2-1, or 1-1-1 with a drawn game, or "
        "each set, such as 6-4 3-6 7-5. Type +- or -+ for a forfeit, or * to clear the result."
    )


class ResultFields(TypedDict):
    """Every field of a game that says how it ended. Replace them together."""

    result: Result | None
    score: tuple[int, int] | None
    drawn_games: int
    sets: list[tuple[int, int]]


def read_result(tournament: Tournament, text: str) -> ResultFields:
    """What a typed result means in this event, the first-named side first.

    Where the game has scores, 1-1 and 0-0 are draws. In chess and Go they are rulings.
    """
    fields = ResultFields(result=None, score=None, drawn_games=0, sets=[])
    words = _words(text)
    if tournament.game_info.has_scores:
        sets = [_SET.fullmatch(word) for word in words]
        if len(words) == 1 and (found := _SCORE.fullmatch(words[0])):
            score = int(found[1]), int(found[2])
            fields["drawn_games"] = int(found[3] or 0)
            return fields | {"result": result_of_score(score), "score": score}
        if 1 < len(sets) <= MAX_SETS and all(sets):
            fields["sets"] = [(int(found[1]), int(found[2])) for found in sets if found]
            score = sets_won(fields["sets"])
            return fields | {"result": result_of_score(score), "score": score}
        if _plain(text) not in _TYPED:
            raise NotAScore(field="result", value=text[:40])
    return fields | {"result": parse_result(text)}


def parse_result(text: str) -> Result | None:
    """A result without a score: 1-0, 0:1, ½-½, 0.5-0.5, =, +-, or * to clear it."""
    if _plain(text) not in _TYPED:
        choices = ["1-0", "0-1", "1/2-1/2", "+-", "-+", "--", "*"]
        raise UnknownChoice(field="result", option="result", value=text[:40], choices=choices)
    return _TYPED[_plain(text)]


def typed_result(game: Contest) -> str:
    """How a game's result is typed, so that `read_result` gives it back. Blank while pending."""
    if game.score is None or not OUTCOMES_OF_RESULT[game.result][0].was_played:
        return game.result or ""
    if len(game.sets) > 1:
        return " ".join(f"{first}-{second}" for first, second in game.sets)
    drawn = f"-{game.drawn_games}" if game.drawn_games else ""
    return f"{game.score[0]}-{game.score[1]}{drawn}"


def _words(text: str) -> list[str]:
    # A Chinese keyboard types wide digits and dashes.
    plain = _DASH.sub("-", unicodedata.normalize("NFKC", " ".join(text[:200].split())))
    return re.findall(r"[^\s,;/]+", plain)


def _plain(text: str) -> str:
    plain = "".join(unicodedata.normalize("NFKC", text[:200].replace("½", "1/2")).lower().split())
    return _DASH.sub("-", re.sub("0[.,]5", "1/2", plain))
