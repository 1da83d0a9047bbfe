"""An OpenGotha file as a document that pairs by the `opengotha` preset."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from pairwright.exports.files import Reading
from pairwright.exports.opengotha.markup import Element, parse
from pairwright.exports.opengotha.settings import read_settings
from pairwright.exports.opengotha.teams import as_team_event
from pairwright.exports.opengotha.vocabulary import (
    DATA_VERSION,
    FLAG,
    LICENCES,
    RESULTS,
    key_of,
)
from pairwright.model.document import MAX_PLAYERS, MAX_ROUNDS
from pairwright.model.errors import LimitExceeded
from pairwright.model.names import join_name
from pairwright.model.notices import Phrase, Refusal
from pairwright.model.validation import parse_tournament, refusing_invalid
from pairwright.ratings.rank import Rank, parse_rank

_OLD_RATING_ZERO = 2050
_LOWEST_RATING, _HIGHEST_RATING = -900, 2949

PRELIMINARY = Phrase(
    "preliminary-registration",
    "{players} never completed registration. "
    "Each has a zero bye booked in the rounds to come; remove it to have them paired.",
)


class NotOpenGotha(Refusal):
    code = "not-opengotha"
    message = (
        "This XML file is not OpenGotha's. If it is from MacMahon, whose own files are not read, "
        "export the results for the EGD there and give that table instead."
    )


class UnknownKey(Refusal):
    code = "unknown-player-key"
    message = "Line {line} names {key!r}, who is not among the players. Correct the name."


@dataclass(frozen=True)
class _Keys:
    """Finds a player's id by any form of the key. Old files keep only A to Z in theirs."""

    ids: dict[str, str]

    @classmethod
    def of(cls, ids: list[str]) -> "_Keys":
        old = {id: re.sub("[^A-Z]", "", id) for id in ids}
        count = Counter(old.values())
        unique = {key: id for id, key in old.items() if key and count[key] == 1}
        return cls(unique | {id: id for id in ids})

    def id(self, element: Element, attribute: str) -> str:
        key = key_of(element.text(attribute))
        if key not in self.ids:
            raise UnknownKey(line=element.line, key=key[:60])
        return self.ids[key]


def read(data: bytes) -> Reading:
    """A player's id is the key: surname and first name, in capitals and without spaces."""
    root = parse(data)
    if not root.all("Players") and not root.all("TournamentParameterSet"):
        raise NotOpenGotha
    entries = root.all("Players", "Player")
    if len(entries) > MAX_PLAYERS:
        raise LimitExceeded(limit=MAX_PLAYERS, things="players")
    # Version 3.51.02 stopped writing the attribute, so only a stated low one means an old file.
    is_old = root.value("dataVersion", int, str(DATA_VERSION)) < DATA_VERSION
    players = [_player(entry, is_old) for entry in entries]
    keys = _Keys.of([player["id"] for player in players])
    rounds = _rounds(root, keys)
    with refusing_invalid():
        document = read_settings(root)
    total = max(document["total_rounds"], len(rounds))
    document |= {"players": players, "rounds": rounds, "total_rounds": total}
    listed = [_listed(round) for round in rounds]
    for player, entry in zip(players, entries, strict=True):
        player["away"] = _absences(entry, player["id"], listed, min(total, MAX_ROUNDS))
    waiting = [p for p, entry in zip(players, entries, strict=True) if _is_preliminary(entry)]
    document["booked_byes"] = _held_back(waiting, rounds, min(total, MAX_ROUNDS))
    warnings = []
    if document["booked_byes"]:
        names, ids = ([player[field] for player in waiting] for field in ("name", "id"))
        warnings.append(PRELIMINARY(players=names, ids=ids))
    tournament, team_warnings = as_team_event(parse_tournament(document), root, keys.id)
    return Reading(tournament, "opengotha", warnings + team_warnings)


def _player(entry: Element, is_old: bool) -> dict[str, Any]:
    surname, first_name = entry.text("name"), entry.text("firstName")
    shift = _OLD_RATING_ZERO if is_old and entry.text("rating") else 0
    rating = entry.value("rating", int, str(_LOWEST_RATING)) + shift
    rating = min(max(rating, _LOWEST_RATING), _HIGHEST_RATING)
    rank = entry.value("rank", parse_rank, "30K")
    grade = _declared_grade(entry) or rank
    labels = {label: entry.text(name) for name, label in LICENCES.items() if entry.text(name)}
    if grade.index != rank.index:
        labels["grade"] = str(grade)
    return {
        "id": key_of(surname + first_name),
        "name": join_name(surname, first_name),
        "rank": str(rank if "grade" in labels else grade),
        "rating": rating,
        "club": entry.text("club"),
        "country": entry.text("country"),
        "federation_id": entry.text("egfPin"),
        "mcmahon_correction": entry.value("smmsCorrection", int, "0"),
        "labels": labels,
    }


def _declared_grade(entry: Element) -> Rank | None:
    """OpenGotha takes any text for the grade, and pairs by the rank."""
    try:
        return parse_rank(entry.text("grade"))
    except ValueError:
        return None


def _is_preliminary(entry: Element) -> bool:
    return entry.text("registeringStatus").upper() == "PRE"


def _round_number(text: str) -> int:
    if not 1 <= int(text) <= MAX_ROUNDS:
        raise ValueError(text)
    return int(text)


def _rounds(root: Element, keys: _Keys) -> list[dict[str, Any]]:
    rounds: list[dict[str, Any]] = []

    def round_of(element: Element) -> dict[str, Any]:
        number = element.value("roundNumber", _round_number)
        rounds.extend({"games": [], "byes": []} for _ in range(number - len(rounds)))
        return rounds[number - 1]

    for game in root.all("Games", "Game"):
        round_of(game)["games"].append(
            {
                "table": game.value("tableNumber", int, "0") or None,
                "white": keys.id(game, "whitePlayer"),
                "black": keys.id(game, "blackPlayer"),
                "handicap": game.value("handicap", int, "0"),
                "has_colours": game.value("knownColor", FLAG.read, "true"),
                "result": game.value("result", RESULTS.__getitem__, "RESULT_UNKNOWN"),
            }
        )
    for bye in root.all("ByePlayers", "ByePlayer"):
        round_of(bye)["byes"].append({"player": keys.id(bye, "player"), "kind": "pairing"})
    for round in rounds:
        round["games"].sort(key=lambda game: game["table"] or 0)
    return rounds


def _listed(round: dict[str, Any]) -> set[str]:
    ids = {game[side] for game in round["games"] for side in ("white", "black")}
    return ids | {bye["player"] for bye in round["byes"]}


def _absences(entry: Element, id: str, listed: list[set[str]], total: int) -> list[dict[str, Any]]:
    """Runs of rounds marked 0. A recorded game or bye overrides the mark."""
    marks = entry.text("participating")[:total]
    away = [
        mark == "0" and not (row < len(listed) and id in listed[row])
        for row, mark in enumerate(marks)
    ]
    spans = []
    for is_away, run in groupby(range(1, len(away) + 1), lambda round: away[round - 1]):
        if is_away:
            numbers = list(run)
            last = None if numbers[-1] == total else numbers[-1]
            spans.append({"first_round": numbers[0], "last_round": last})
    return spans


def _held_back(
    players: list[dict[str, Any]], rounds: list[dict[str, Any]], total: int
) -> list[dict[str, Any]]:
    """OpenGotha never pairs these, yet they are not absent and earn nothing: that is a zero bye."""
    paired = max((number for number, round in enumerate(rounds, 1) if round["games"]), default=0)
    return [
        {"player": player["id"], "round": round, "kind": "zero"}
        for player in players
        for round in range(paired + 1, total + 1)
    ]
