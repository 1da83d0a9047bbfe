"""Go ranks, as people write them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

Grade = Literal["k", "d", "p"]

_HIGHEST: dict[Grade, int] = {"k": 30, "d": 9, "p": 9}
_SPELLING = re.compile(
    r"(?:(?P<pro>职业|職業|프로|プロ)|业余|業餘|아마|アマ)?\s*"
    r"(?P<number>[0-9]{1,2}|[初초]|[一二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
    r"[\s-]*(?:(?P<k>k|kyu|級|级|급)|(?P<d>d|dan|段|단)|(?P<p>p|pro))?\.?\s*\??"
)
_NUMERALS = {"初": 1, "초": 1} | {sign: n for n, sign in enumerate("一二三四五六七八九", 1)}


@dataclass(frozen=True, slots=True)
class Rank:
    """A kyu, amateur dan or professional dan rank."""

    number: int
    grade: Grade

    def __str__(self) -> str:
        return f"{self.number}{self.grade}"

    @property
    def index(self) -> int:
        """Stones above 1 dan: 30k is -30, 1k is -1, 9d is 8. Three pro ranks make one stone."""
        if self.grade == "p":
            return 6 + (self.number - 1) // 3
        return -self.number if self.grade == "k" else self.number - 1

    @property
    def nominal_rating(self) -> int:
        """The EGF rating at which a newcomer of this rank starts."""
        return 2700 + 30 * (self.number - 1) if self.grade == "p" else 2100 + 100 * self.index

    @classmethod
    def from_index(cls, index: int) -> "Rank":
        index = min(max(index, -30), 8)
        return cls(-index, "k") if index < 0 else cls(index + 1, "d")

    @classmethod
    def from_rating(cls, rating: float) -> "Rank":
        """The amateur rank of an EGF rating: 2050 to 2149 is 1 dan."""
        return cls.from_index(int((rating + 950) // 100) - 30)


@lru_cache(maxsize=512)
def parse_rank(text: str) -> Rank:
    """Read 5k, 5 kyu, 1D, 3p, 5級 or 初段. A bare number is kyu, as in old EGD tables."""
    found = _SPELLING.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
    if found:
        grade: Grade = "p" if found["p"] or found["pro"] else "d" if found["d"] else "k"
        number = _number(found["number"])
        if 1 <= number <= _HIGHEST[grade] and not (found["pro"] and found["k"]):
            return Rank(number, grade)
    raise ValueError(f"{text[:40]!r} is not a Go rank. Use 30k to 1k, 1d to 9d or 1p to 9p")


def _number(text: str) -> int:
    if text.isdigit():
        return int(text)
    tens, ten, units = text.rpartition("十")
    return (10 * _NUMERALS.get(tens, 1) if ten else 0) + _NUMERALS.get(units, 0)
