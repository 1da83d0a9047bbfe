"""An EGD table as a document. A player's id is the number by which results refer to them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pairwright.exports.egd.lines import CODE_PAGES, Cell, Line, parse
from pairwright.exports.egd.scores import with_scores_of
from pairwright.exports.files import Reading, Reported
from pairwright.exports.text import decode, guess_shown
from pairwright.model.document import MAX_ROUNDS
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Phrase, Refusal
from pairwright.model.outcomes import RESULT_OF_OUTCOMES, Outcome
from pairwright.model.points import parse_points
from pairwright.model.validation import parse_tournament

_EVEN = 9
_MOST_STONES = 9
_PLAYED = {"+": Outcome.WIN, "=": Outcome.DRAW, "-": Outcome.LOSS, "?": Outcome.PENDING}
_BY_DEFAULT = {"+": Outcome.FORFEIT_WIN, "=": Outcome.FORFEIT_DRAW, "-": Outcome.FORFEIT_LOSS}

HANDICAPS_IMPLIED = Phrase(
    "egd-handicaps-implied",
    "{games} games state no handicap, and were given the rank difference minus {correction}, "
    "as the HA tag says.",
)
TAKEN_AS_EVEN = Phrase(
    "egd-taken-as-even",
    "{games} games state no handicap and there is no HA tag, so they were read as even games.",
)


class ResultsMissing(Refusal):
    code = "egd-results-missing"
    message = (
        "Line {line} ends in {count} readable results, and other lines in more. "
        "Give it one for every round; 0- is a round without a game."
    )


class ResultsDisagree(Refusal):
    code = "egd-results-disagree"
    message = (
        "In round {round}, line {line} has a game against number {opponent}, whose line does not "
        "have the same game. Correct one of the two."
    )


@dataclass(frozen=True)
class _Table:
    lines: dict[int, Line]
    """By the number that results use."""
    correction: int | None
    """Of the HA tag."""

    def answer(self, number: int, back: int) -> Cell | None:
        """The opponent's cell of a game, so many columns from the end, if it is the same game."""
        cells = self.lines[number].cells
        other = self.lines.get(cells[-back].opponent) if back <= len(cells) else None
        if other is None or other is self.lines[number] or back > len(other.cells):
            return None
        return other.cells[-back] if other.cells[-back].opponent == number else None

    def count_rounds(self) -> int:
        """What looks like a result beyond the shortest line is a score, unless it is a game."""
        shortest = min(self.lines.values(), key=lambda line: len(line.cells))
        rounds = len(shortest.cells)
        if rounds > MAX_ROUNDS:
            raise LimitExceeded(limit=MAX_ROUNDS, things="rounds")
        if any(self.answer(number, rounds + 1) for number in self.lines):
            raise ResultsMissing(line=shortest.number, count=rounds)
        return rounds

    def round(self, round: int, back: int) -> dict[str, Any]:
        """A lone `0+` is the pairing bye. `0=` is an absence, which the player's entry records."""
        cells = {number: line.cells[-back] for number, line in self.lines.items()}
        games = [self._game(number, round, back) for number, cell in cells.items() if cell.opponent]
        signs = {number: cell.sign for number, cell in cells.items() if not cell.opponent}
        free_point = "pairing" if list(signs.values()).count("+") == 1 else "full"
        byes = [
            {"player": str(number), "kind": free_point if sign == "+" else "zero"}
            for number, sign in signs.items()
            if sign != "="
        ]
        return {"games": [game for game in games if game], "byes": byes}

    def _game(self, number: int, round: int, back: int) -> dict[str, Any] | None:
        """Each game is checked from both lines, and made from the upper one."""
        line, theirs = self.lines[number], self.answer(number, back)
        ours = line.cells[-back]
        fault = ResultsDisagree(line=line.number, round=round, opponent=ours.opponent)
        if theirs is None or (ours.colour and ours.colour == theirs.colour):
            raise fault
        stated = {cell.handicap for cell in (ours, theirs) if cell.handicap is not None}
        lead = line.rank.index - self.lines[ours.opponent].rank.index
        handicap = min(stated) if stated else self._implied(lead)
        is_white = ours.colour == "w" or theirs.colour == "b"
        if not (ours.colour or theirs.colour):
            is_white = lead >= 0 or not handicap
        white, black = (ours, theirs) if is_white else (theirs, ours)
        outcomes = _PLAYED | (_BY_DEFAULT if ours.by_default or theirs.by_default else {})
        both = outcomes[white.sign], outcomes[black.sign]
        if both not in RESULT_OF_OUTCOMES or len(stated) > 1:
            raise fault
        if number > ours.opponent:
            return None
        return {
            "white": str(black.opponent),
            "black": str(white.opponent),
            "result": RESULT_OF_OUTCOMES[both],
            "handicap": handicap,
            "has_colours": bool(ours.colour or theirs.colour or handicap),
        }

    def _implied(self, lead: int) -> int:
        if self.correction in (None, _EVEN):
            return 0
        return min(max(abs(lead) - (self.correction or 0), 0), _MOST_STONES)


def read(data: bytes) -> Reading:
    """Players, games and tags. Starting scores are worked back from the table's score column."""
    text, encoding = decode(data, CODE_PAGES)
    tags, lines = parse(text)
    stated = re.fullmatch(r"[hH]?([0-9])", tags.get("HA", ""))
    table = _Table(_numbered(lines), int(stated[1]) if stated else None)
    count = table.count_rounds()
    rounds = [table.round(round, count + 1 - round) for round in range(1, count + 1)]
    # Some programs print every planned round.
    while rounds and not rounds[-1]["games"]:
        rounds.pop()
    document = _from_tags(tags)
    document |= {
        "total_rounds": count,
        "players": [_player(number, line, count) for number, line in table.lines.items()],
        "rounds": rounds,
    }
    if table.correction not in (None, _EVEN):
        document["go"]["handicap"] = {"correction": table.correction}
    elif not any(game["handicap"] for round in rounds for game in round["games"]):
        document["go"]["handicap"] = {"cap": 0}
    scores = [line.columns[:-count] for line in table.lines.values()]
    tournament = with_scores_of(parse_tournament(document), scores)
    cells = [cell for line in lines for cell in line.cells[-count:]]
    unstated = sum(cell.opponent > 0 and cell.handicap is None for cell in cells) // 2
    warnings = guess_shown(text, encoding)
    if unstated and table.correction is None:
        warnings.append(TAKEN_AS_EVEN(games=unstated))
    elif unstated and table.correction != _EVEN:
        warnings.append(HANDICAPS_IMPLIED(games=unstated, correction=table.correction))
    reported = {str(number): Reported(None, line.place) for number, line in table.lines.items()}
    return Reading(tournament, "egd", warnings, reported=reported)


def _numbered(lines: list[Line]) -> dict[int, Line]:
    """Where tied players share a place, or have none, results count lines instead."""
    by_place = {line.place: line for line in lines if line.place}
    return by_place if len(by_place) == len(lines) else dict(enumerate(lines, 1))


def _player(number: int, line: Line, rounds: int) -> dict[str, Any]:
    cells = enumerate(line.cells[-rounds:], 1)
    absences = [round for round, cell in cells if not cell.opponent and cell.sign == "="]
    return {
        "id": str(number),
        "name": line.name,
        "rank": str(line.rank),
        "country": line.country,
        "club": line.club,
        "federation_id": line.pin,
        "away": [{"first_round": round, "last_round": round} for round in absences],
    }


def _from_tags(tags: dict[str, str]) -> dict[str, Any]:
    country, _, city = tags.get("PC", "").partition(",")
    first_day, _, last_day = tags.get("DT", "").partition(",")
    document: dict[str, Any] = {
        "name": tags.get("EV", ""),
        "game": "go",
        "system": "mcmahon",
        "scoring": {"absence": "1/2"},
        "go": {},
        "details": {
            "country": country,
            "city": city,
            "start_date": first_day,
            "end_date": last_day or first_day,
        },
    }
    if (tournament_class := tags.get("CL", "").upper()) in ("A", "B", "C", "D"):
        document["ratings"] = {"tournament_class": tournament_class}
    with suppress(ValueError):
        document["go"]["komi"] = parse_points(tags.get("KM", ""))
    if minutes := re.fullmatch(r"([0-9]{1,4})([.,][0-9]*)?", tags.get("TM", "")):
        document["go"]["clock"] = {"main_minutes": int(minutes[1])}
    return document
