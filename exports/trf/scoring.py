"""What results are worth: records 162, 362, XXS and bbpPairings' BB lines."""

import re
from collections.abc import Mapping
from fractions import Fraction

from pairwright.exports.trf.records import Fields, Record, Report

SCORING_CODES = ("162", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU")

# The fields of `Scoring` that each symbol sets.
_RECORD_162 = {
    "W": ("win",), "D": ("draw",), "L": ("loss",), "P": ("pairing_bye",), "X": (),
    "A": ("zero_bye", "forfeit_loss"), "Z": ("zero_bye", "forfeit_loss"),
}  # fmt: skip
BB_FIELDS = {
    "BBW": "win", "BBD": "draw", "BBL": "loss",
    "BBZ": "zero_bye", "BBF": "forfeit_loss", "BBU": "pairing_bye",
}  # fmt: skip
XXS_FIELDS = {
    "WW": "win", "BW": "black_win", "WD": "draw", "BD": "black_draw", "WL": "loss",
    "BL": "black_loss", "FW": "forfeit_win", "FL": "forfeit_loss", "ZPB": "zero_bye",
    "HPB": "half_bye", "FPB": "full_bye", "PAB": "pairing_bye",
}  # fmt: skip
_XXS = {key: (name,) for key, name in XXS_FIELDS.items()} | {
    "W": ("win", "black_win", "forfeit_win", "full_bye"),
    "D": ("draw", "black_draw", "half_bye"),
    "L": ("loss", "black_loss"),
}
_RECORD_362 = {"TW": ("win",), "TD": ("draw",), "TL": ("loss",)}
_STANDARD = {"win": Fraction(1), "draw": Fraction(1, 2), "loss": Fraction(0)}
# A field that is left out takes the value of another.
FOLLOWS = {
    "black_win": "win", "forfeit_win": "win", "full_bye": "win", "pairing_bye": "win",
    "black_draw": "draw", "half_bye": "draw", "black_loss": "loss",
}  # fmt: skip
_SETTING = re.compile(r"([A-Z]+) *=? *([-+\d.,]*\d)[ ,;]*")


def read_scoring(report: Report) -> Fields:
    """The last setting wins. Under XXS, what is not set keeps its standard value."""
    scoring: Fields = {}
    for record in report.all(*SCORING_CODES):
        if record.code == "XXS":
            standing = _STANDARD | scoring
            kept = {name: standing[leader] for name, leader in FOLLOWS.items()}
            del kept["pairing_bye"]
            scoring = kept | scoring | _settings(record, _XXS)
        elif record.code == "162":
            scoring |= _settings(record, _RECORD_162)
        else:
            scoring[BB_FIELDS[record.code]] = record.as_points(record.value)
    values = _STANDARD | scoring
    return {
        name: points
        for name, points in scoring.items()
        if name not in FOLLOWS or points != values[FOLLOWS[name]]
    }


def read_match_points(report: Report) -> Fields:
    rules: Fields = {}
    for record in report.all("362"):
        rules |= _settings(record, _RECORD_362)
    return rules


def _settings(record: Record, symbols: Mapping[str, tuple[str, ...]]) -> Fields:
    text, start = record.value.upper(), 0
    values: Fields = {}
    while start < len(text):
        setting = _SETTING.match(text, start)
        if not setting or setting[1] not in symbols:
            raise record.unknown(text[start:])
        values |= dict.fromkeys(symbols[setting[1]], record.as_points(setting[2]))
        start = setting.end()
    return values
