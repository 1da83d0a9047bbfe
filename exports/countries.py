"""Countries as the two-letter codes that Go programs and the EGD take."""

import re
from functools import cache

from anyascii import anyascii

# Sports bodies' codes where they are not ISO's, and names that are no country's official one.
_OTHERS = (
    "ALG DZ, BUL BG, CHI CL, CRC CR, CRO HR, DEN DK, ENG GB, GER DE, GRE GR, GUA GT, INA ID, "
    "IRI IR, LAT LV, MAS MY, MGL MN, MNC MC, MON MC, NED NL, NGR NG, PAR PY, PHI PH, POR PT, "
    "PUR PR, RSA ZA, SCO GB, SLO SI, SUI CH, TPE TW, URU UY, VIE VN, WAL GB, WLS GB, "
    "England GB, Scotland GB, Wales GB, NorthernIreland GB, Britain GB, GreatBritain GB, "
    "CzechRepublic CZ, Holland NL, TheNetherlands NL, Korea KR, Turkey TR, ChineseTaipei TW, "
    "HongKong HK, Macau MO, UnitedStatesOfAmerica US"
)
_NAMED_IN = ("zh_Hans", "zh_Hant", "de", "fr", "es", "en")


def two_letters(country: str) -> str:
    """FR for `fr`, `FRA`, `France` or `Francia`, and UK for Britain. Blank where unknown."""
    key = _key(country)
    code = key.upper() if re.fullmatch("[A-Za-z]{2}", country) else key and _codes().get(key, "")
    return "UK" if code == "GB" else code


def _key(text: str) -> str:
    return re.sub("[^a-z]", "", anyascii(text).lower())


@cache
def _codes() -> dict[str, str]:
    from babel import Locale
    from babel.core import get_global

    aliases = get_global("territory_aliases").items()
    named = [(alias, codes[0]) for alias, codes in aliases if len(codes) == 1]
    for language in _NAMED_IN:
        named += [(name, code) for code, name in Locale.parse(language).territories.items()]
    named += [(entry[:-3], entry[-2:]) for entry in _OTHERS.split(", ")]
    return {_key(name): code for name, code in named if code.isalpha() and _key(name)}
