"""OpenGotha's words for ours. Reading and writing share these tables."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pairwright.model.document import Result
from pairwright.model.points import as_number, parse_points
from pairwright.ratings.rank import Rank, parse_rank

MOST_ROUNDS = 20
MOST_PLAYERS = 2000
MOST_TABLES = 1000
MOST_TEAMS, MOST_BOARDS = 200, 10
MOST_STONES = 9
DATA_VERSION = 201

RESULTS: dict[str, Result | None] = {
    "RESULT_UNKNOWN": None,
    "RESULT_WHITEWINS": "1-0",
    "RESULT_BLACKWINS": "0-1",
    "RESULT_EQUAL": "1/2-1/2",
    "RESULT_BOTHWIN": "1-1",
    "RESULT_BOTHLOSE": "0-0",
    "RESULT_WHITEWINS_BYDEF": "+-",
    "RESULT_BLACKWINS_BYDEF": "-+",
    "RESULT_EQUAL_BYDEF": "==",
    "RESULT_BOTHWIN_BYDEF": "++",
    "RESULT_BOTHLOSE_BYDEF": "--",
}

_SUMS = ("SOS{}", "SOS{}-1", "SOS{}-2", "SODOS{}", "SOSOS{}", "CUSS{}")
PLAYER_CRITERIA = frozenset(
    ["CAT", "NBW", "MMS", "Rank", "Rating", "EXT", "EXR", "DC", "SDC", "CPS", "STS", "SOSTS"]
    + [code.format(score) for code in _SUMS for score in "MW"]
)
TEAM_CRITERIA = frozenset(["TEAMP", "SOST", "BDW", "MNR"] + [f"BDW{n}U" for n in range(1, 10)])

# Attributes of a player that only travel through, as labels.
LICENCES = {
    "ffgLicence": "ffg-licence",
    "ffgLicenceStatus": "ffg-licence-status",
    "agaId": "aga-id",
    "agaExpirationDate": "aga-expiry",
}
PERIODS = {"byo-yomi": "stdByoYomiTime", "canadian": "canByoYomiTime", "fischer": "fischerTime"}


def key_of(name: str) -> str:
    """What games call a player, given surname + first name."""
    return "".join(name.split()).upper()


@dataclass(frozen=True)
class Codec:
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


def _choice(meanings: dict[str, Any]) -> Codec:
    by_capitals = {word.upper(): meaning for word, meaning in meanings.items()}
    words = {meaning: word for word, meaning in meanings.items()}
    return Codec(lambda word: by_capitals[word.upper()], words.__getitem__)


TEXT = Codec(str)
WHOLE = Codec(int)
FLAG = _choice({"true": True, "false": False})
POINTS = Codec(parse_points, lambda points: str(as_number(points)))
HALVES = Codec(lambda text: Fraction(int(text), 2), lambda points: str(int(2 * points)))
RANK = Codec(
    lambda text: str(parse_rank(text)),
    lambda rank: str(Rank.from_index(parse_rank(rank).index)).upper(),
)
GROUP_END = _choice({"TOP": "top", "MID": "middle", "BOT": "bottom"})
PATTERN = _choice({"SPLITANDRANDOM": "random", "SPLITANDFOLD": "fold", "SPLITANDSLIP": "slip"})
GROUP_ORDER = Codec(
    lambda text: "standings" if text.upper() == "NULL" else "standings-then-rating",
    lambda order: "NULL" if order == "standings" else "Rating",
)
OVERTIME = _choice(
    {
        "SUDDENDEATH": "none",
        "STDBYOYOMI": "byo-yomi",
        "CANBYOYOMI": "canadian",
        "FISCHER": "fischer",
    }
)


@dataclass(frozen=True)
class Setting:
    attribute: str
    path: str
    """The field of the document."""
    codec: Codec
    default: str = ""
    """What OpenGotha takes a missing attribute for, which is not always a new event's value."""


def _weight(attribute: str, name: str, default: int) -> Setting:
    return Setting(attribute, f"go.opengotha.weights.{name}", WHOLE, str(default))


SETTINGS = {
    "GeneralParameterSet": (
        Setting("name", "name", TEXT),
        Setting("location", "details.city", TEXT),
        Setting("director", "details.chief_arbiter", TEXT),
        Setting("beginDate", "details.start_date", TEXT),
        Setting("endDate", "details.end_date", TEXT),
        Setting("bInternet", "go.online", FLAG, "false"),
        Setting("size", "go.board_size", WHOLE, "19"),
        Setting("komi", "go.komi", POINTS, "7.5"),
        Setting("numberOfRounds", "total_rounds", WHOLE, "5"),
        Setting("genMMBar", "go.mcmahon.bar", RANK, "4D"),
        Setting("genMMFloor", "go.mcmahon.floor", RANK, "20K"),
        Setting("genMMZero", "go.mcmahon.zero", RANK, "30K"),
        Setting("genRoundDownNBWMMS", "go.mcmahon.round_down", FLAG, "true"),
        Setting("genCountNotPlayedGamesAsHalfPoint", "go.unplayed_as_half", FLAG, "false"),
        Setting("genMMS2ValueAbsent", "go.mcmahon.absence", HALVES, "0"),
        Setting("genMMS2ValueBye", "go.mcmahon.bye", HALVES, "0"),
        Setting("genNBW2ValueAbsent", "scoring.absence", HALVES, "0"),
        Setting("genNBW2ValueBye", "scoring.pairing_bye", HALVES, "0"),
    ),
    "HandicapParameterSet": (
        Setting(
            "hdBasedOnMMS",
            "go.handicap.basis",
            _choice({"true": "mcmahon", "false": "rank"}),
            "true",
        ),
        Setting("hdNoHdRankThreshold", "go.handicap.threshold", RANK, "1D"),
        Setting("hdCorrection", "go.handicap.correction", WHOLE, "1"),
        Setting("hdCeiling", "go.handicap.cap", WHOLE, "9"),
    ),
    "PairingParameterSet": (
        _weight("paiBaAvoidDuplGame", "no_rematch", 5 * 10**14),
        _weight("paiMaAvoidMixingCategories", "categories", 2 * 10**13),
        _weight("paiSeMinimizeHandicap", "handicap", 0),
        _weight("paiMaMinimizeScoreDifference", "score_gap", 10**11),
        _weight("paiSeAvoidSameGeo", "geography", 10**11),
        _weight("paiBaRandom", "noise", 0),
        _weight("paiMaDUDDWeight", "floats", 10**8),
        _weight("paiMaMaximizeSeeding", "seeding", 5 * 10**6),
        _weight("paiBaBalanceWB", "colour", 1000),
        Setting("paiStandardNX1Factor", "go.opengotha.concavity", Codec(float), "0.5"),
        Setting("paiMaCompensateDUDD", "go.opengotha.compensate_floats", FLAG, "true"),
        Setting("paiMaDUDDUpperMode", "go.opengotha.draw_down_from", GROUP_END, "MID"),
        Setting("paiMaDUDDLowerMode", "go.opengotha.draw_up_from", GROUP_END, "MID"),
        Setting("paiSePreferMMSDiffRatherThanSameCountry", "go.opengotha.country_gap", WHOLE, "1"),
        Setting("paiSePreferMMSDiffRatherThanSameClub", "go.opengotha.club_gap", WHOLE, "3"),
        Setting("paiSeRankThreshold", "go.opengotha.exempt_rank", RANK, "4D"),
        Setting("paiSeBarThresholdActive", "go.opengotha.exempt_top_group", FLAG, "true"),
        Setting("paiSeNbWinsThresholdActive", "go.opengotha.exempt_winners", FLAG, "true"),
    ),
}
