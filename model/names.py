"""Surname and first name, which Go files keep apart."""

import re
from collections import Counter

from pairwright.model.seeding import alphabetical

_GAP_IN_CHINESE = re.compile(r"(?<=[\u3400-\u9fff])[\s,]+(?=[\u3400-\u9fff])")


def closed_up(name: str) -> str:
    """A Chinese name in one piece, as it is usually typed: 王小明 for `王 小明`."""
    return _GAP_IN_CHINESE.sub("", name)


def join_name(surname: str, first_name: str) -> str:
    return f"{surname}, {first_name}" if surname and first_name else surname or first_name


def split_name(name: str) -> tuple[str, str]:
    """Surname and first name of "Soto Vera, Ana". Without a comma the last word is the surname."""
    if "," in name:
        surname, _, first_name = name.partition(",")
    else:
        first_name, _, surname = name.rpartition(" ")
    return surname.strip(), first_name.strip()


def name_words(name: str) -> Counter[str]:
    """The words of a name, whatever their order, case and accents."""
    return Counter(re.findall(r"[^\s,]+", alphabetical(closed_up(name))))


def sorted_words(name: str) -> tuple[str, ...]:
    """Equal for namesakes, and so a key to find or count them by."""
    return tuple(sorted(name_words(name).elements()))
