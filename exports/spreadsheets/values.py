"""Numbers, ranks, dates and names as people type them into a cell."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from pairwright.exports.spreadsheets.headers import squeezed
from pairwright.model.names import join_name
from pairwright.ratings.rank import parse_rank

_BLANKS = {"", "n/a", "#n/a", "none", "null", "ninguno", "無", "无"}
_NOTHING = re.compile(
    r"na|nan|nr|ur|unr|se|un(rated|ranked|graded|known)|tb[acd]|nil|new|"
    r"(no|not|none|non|sin|notengo|notiene)(fide)?(rat(ed|ing)|rank(ed)?|grade|elo)?(yet)?|"
    r"i?(donot|dont)(have|know)[a-z]{0,20}|[無无沒没]有?(等[級级]分|段位|棋力)?|未定[級级]"
)
# ECF ratings end in a letter for how they were earned, and US ones may count their games.
_MARK = re.compile(
    r"^(~|(approx|about|est|fide|ecf|uscf|elo)[.:]?)\s?(?=\d{3})|"
    r"\s?(elo|gor|pts|p\d{0,2}|[*?.])$|"
    r"(?<=\d{3})\s?([aefkn]|/\d\d?|\(?(fide|ecf|uscf|feda|egf|est|provisional)\.?\)?)$",
    re.IGNORECASE,
)
_THOUSANDS = re.compile(r"(-?[1-9]\d?)([.,' ])(\d{3})(?:(?!\2)[.,](\d+))?")
_DECIMAL = re.compile(r"[-+]?\d{1,15}([.,]\d+)?([eE][-+]?\d{1,2})?")
_EAST_ASIAN = re.compile(r"[\u3040-\u9fff\uac00-\ud7af\U00020000-\U0003ffff]+")

_MALE = {"m", "male", "man", "boy", "h", "hombre", "masculino", "varon", "男"}
_FEMALE = {"f", "w", "female", "woman", "girl", "mujer", "femenino", "女"}

_FIDE_TITLES = {
    "MI": "IM", "MF": "FM", "MC": "CM", "GMF": "WGM", "MIF": "WIM", "MFF": "WFM", "MCF": "WCM",
    "特級大師": "GM", "特级大师": "GM", "國際大師": "IM", "国际大师": "IM",
    "棋聯大師": "FM", "棋联大师": "FM",
}  # fmt: skip

_TITLES = {"GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM", "AGM", "AIM", "AFM", "ACM", "NM"}
_FORMS_OF_ADDRESS = re.compile(
    r"mrs?|ms|mx|miss|master|mstr|dra?|prof(essor)?|rev|sir|dame|lady|lord|sra?|srta|senora?|d|"
    r"don|dona|dna|herr|frau|mme|mlle|先生|女士|小姐"
)
_YES = {"yes", "y", "x", "true", "1", "si", "是", "v"}
_NO = re.compile(r"|0|no?|false|否|不需要|(no|none|sin)[a-z]{0,20}")
_GONE = re.compile(
    r"(player|entry|has)*withdr|wd$|cancel|refund|dropped|wait|reject|declin|notplay|notattend|noshow|void|deleted|"
    r"retirad|baja|anulad|(listade|en)?espera|已?(退[賽赛出費费]|取消)|候[補补]"
)
_WITHDRAWN = re.compile(r"(^|[(（\[])(withdr[ae]wn?|retirad[oa]|已?退[賽赛])[)）\].]?$", re.I)
_ROUND = r"(?:rounds?|rnds?|rds?|r|rondas?|第)[ .#]{0,2}"
_NUMBERS = r"\d\d?(?:(?:[ ,;/&+、-]|and|to|y|a){1,7}\d\d?(?![\d:]| ?[ap]m)){0,20}"

_DAY_FIRST, _MONTH_FIRST = "%d/%m/%Y", "%m/%d/%Y"
_SURE_DATES = ("%Y/%m/%d", "%d/%b/%Y", "%d/%B/%Y", "%b/%d/%Y", "%B/%d/%Y")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def is_blank(text: str) -> bool:
    """A dash, `n/a` and the like."""
    return text.strip("-–—?. ").lower() in _BLANKS


def is_nothing(text: str) -> bool:
    """What stands for no rating or rank. `NR` or `SE` could be a club, so it is not blank."""
    return is_blank(text) or _NOTHING.fullmatch(squeezed(text)) is not None


def parse_number(text: str, *, thousands: bool = True) -> float | None:
    """1850, 1850.0, 2101,5, 1.850, 1 850 or 1850P. None if it is no number."""
    text = _MARK.sub("", unicodedata.normalize("NFKC", text).replace("−", "-"))
    if thousands and (found := _THOUSANDS.fullmatch(text)):
        return float(f"{found[1]}{found[3]}.{found[4] or 0}")
    return float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None


def parse_whole(text: str) -> int | None:
    number = parse_number(text)
    return int(number) if number is not None and number.is_integer() else None


@lru_cache(maxsize=4096)
def graded_rank(text: str) -> str | None:
    """A Go rank that says kyu, dan or pro. A bare number could be anything."""
    if parse_number(text) is not None and not text.lower().endswith("p"):
        return None
    try:
        return str(parse_rank(text))
    except ValueError:
        return None


def code(text: str) -> str:
    """An id, without the `.0` or the thousands separators that a spreadsheet may have added."""
    if re.fullmatch(r"[1-9]\d{0,2}([., ]\d{3})+", text):
        return re.sub(r"\D", "", text)
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)


def spelt_alike(column: Sequence[str]) -> list[str]:
    """`Open`, `OPEN` and `Ｏｐｅｎ.` are one section or club, and take its commonest spelling."""
    keys = {
        text: unicodedata.normalize("NFKC", text).casefold().replace("’", "'").rstrip(".")
        for text in column
    }
    spellings: dict[str, str] = {}
    for text, _ in Counter(column).most_common():
        spellings.setdefault(keys[text], text)
    return [text and spellings[keys[text]] for text in column]


def full_name(surname: str, first_name: str) -> str:
    """`Surname, First name`, but 王小明 in one piece."""
    joined = surname + first_name
    return joined if _EAST_ASIAN.fullmatch(joined) else join_name(surname, first_name)


def title(text: str) -> str:
    """FIDE's own letters, which the seeding and a TRF need: `gm` is GM, and Spanish `MI` is IM."""
    if is_form_of_address(text):
        return ""
    letters = text.replace(".", "").upper()
    return _FIDE_TITLES.get(letters, letters if len(letters) <= 3 else text)


def is_title(text: str) -> bool:
    return title(text) in _TITLES


def is_form_of_address(text: str) -> bool:
    """Mr or Dr, which a form also asks for under `Title`."""
    return _FORMS_OF_ADDRESS.fullmatch(squeezed(text)) is not None


def is_yes(text: str) -> bool:
    return text in ("✓", "✔", "½") or squeezed(text) in _YES


def is_no(text: str) -> bool:
    return not is_yes(text) and (is_blank(text) or _NO.fullmatch(squeezed(text)) is not None)


def has_left(status: str) -> bool:
    """Withdrawn, cancelled or only on the waiting list."""
    word = squeezed(status)
    return _GONE.match(word) is not None and not word.startswith("waitingfor")


def says_withdrawn(text: str) -> bool:
    """Beyond doubt, as a note must that stands outside a column of statuses."""
    return _WITHDRAWN.search(text) is not None


def rounds_named(text: str) -> list[int]:
    """Of `2`, `1, 3`, `2-4` or `Round 1 (Friday 7pm); Round 4`. Other numbers are no rounds."""
    text = re.sub(r"\([^()]*\)", "", unicodedata.normalize("NFKC", text).lower()).strip(" .")
    lists = re.findall(rf"(?<![a-z]){_ROUND}({_NUMBERS})", text)
    lists += re.findall(r"(\d\d?)(?:st|nd|rd|th|a)? (?:round|ronda)", text) if not lists else []
    rounds: set[int] = set()
    for listed in lists or re.findall(rf"^{_NUMBERS}$", text):
        for first, last in re.findall(r"(\d+)(?: ?(?:-|to|a) ?(\d+))?", listed):
            rounds |= set(range(int(first), int(last or first) + 1))
    return sorted(rounds - {0})


def sexes(column: Sequence[str]) -> list[str]:
    """`m` and `f`. Beside an H for hombre, M is mujer. Any other answer is kept as given."""
    words = [squeezed(text) for text in column]
    female = _FEMALE | {"m"} if "h" in words else _FEMALE
    return [
        "f" if word in female else "m" if word in _MALE else text
        for word, text in zip(words, column, strict=True)
    ]


def dates(column: Sequence[str]) -> list[str | None]:
    """YYYY-MM-DD or YYYY. None where that is unknown, as for 01/02/2010 on its own.

    One date such as 25/02/2010 settles the order of day and month for the whole column.
    """
    readings = [_date_readings(text) for text in column]
    orders = {order for found in readings if len(found) == 1 for order in found}
    possible = orders & {_DAY_FIRST, _MONTH_FIRST}
    answers = []
    for found in readings:
        days = {found[order] for order in possible & found.keys()} or set(found.values())
        answers.append(days.pop() if len(days) == 1 else None)
    return answers


def _date_readings(text: str) -> dict[str, str]:
    """The date under each pattern that fits."""
    number = parse_whole(text)
    if not text or (number is not None and 1000 <= number <= 9999):
        return {"year": str(number or "")}
    if number is not None and 10_000 <= number <= 99_999:
        return {"serial": (_SPREADSHEET_EPOCH + timedelta(number)).isoformat()}
    slashed = "/".join(re.findall(r"\d+|[a-z]+", unicodedata.normalize("NFKC", text).lower())[:3])
    # Nobody writes the month first with dots.
    patterns = (
        (*_SURE_DATES, _DAY_FIRST) if "." in text else (*_SURE_DATES, _DAY_FIRST, _MONTH_FIRST)
    )
    found = {}
    for pattern in patterns:
        with suppress(ValueError):
            found[pattern] = datetime.strptime(slashed, pattern).date().isoformat()
    return found
