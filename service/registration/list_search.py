"""Finding players in the rating lists, by id or by name."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from pairwright.exports.rating_lists import Listed
from pairwright.model.document import Player
from pairwright.model.document.standings_rules import Speed
from pairwright.service.registration.list_tables import SHORTEST_START, ListTable, words_of

# Of a commoner name, so many are fetched to offer the strongest. Typing more narrows them.
_FETCHED = 300
_MOST_NAMESAKES = 5000
_MOST_WORDS = 8
# FIDE spells many a Müller as Mueller.
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


class ListedPlayer(BaseModel):
    """A player as the list has them, for one speed of play."""

    federation_id: str
    name: str
    rating: int | None = Field(description="For the speed asked. Null: unrated at that speed.")
    standard_rating: int | None = Field(description="Given for rapid and blitz only.")
    k_factor: int | None
    title: str
    country: str
    sex: str
    birth_date: str = Field(description="The year.")
    club: str
    rank: str | None = Field(description="The Go rank last declared.")

    @property
    def particulars(self) -> str:
        """What tells namesakes apart."""
        parts = self.title, self.rank, self.rating, self.country, self.club, self.birth_date
        return " · ".join(
            str(part) for part in (*parts, self.federation_id) if part not in (None, "")
        )

    def as_player(self, id: str) -> Player:
        known = {name: value for name, value in self if value not in (None, "")}
        return Player.model_validate({"id": id, **known})


class ListSearch:
    """The first table is the list for the speed. A second one adds standard ratings."""

    def __init__(self, tables: Sequence[ListTable], speed: Speed) -> None:
        self._tables = tables
        self._speed = speed

    def offers(self, typed: str, most: int = 10) -> list[ListedPlayer]:
        """For an id, or the words of a name in any order. Each may be only begun."""
        if (typed := typed.strip()).isdecimal():
            return [found] if (found := self.with_id(typed)) else []
        found_by_id: dict[str, Listed] = {}
        spellings = _spellings(typed)
        for words in spellings:
            # The index knows no beginning shorter than this, so one word has to be whole.
            longest = max(words, key=len)
            whole = [longest] if len(longest) < SHORTEST_START else []
            for table in self._tables:
                rows = table.having(words, (), _FETCHED)
                if len(rows) < _FETCHED:
                    rows += table.having(whole, words, _FETCHED)
                found_by_id = {row.federation_id: row for row in rows} | found_by_id

        def fit(row: Listed) -> tuple[bool, bool, int, str]:
            own = sorted(words_of(row.name))
            has_all = any({*words} <= {*own} for words in spellings)
            rating = int(getattr(row, self._speed) or row.standard or -9999)
            return own not in spellings, not has_all, -rating, row.name

        return [self._player(row) for row in sorted(found_by_id.values(), key=fit)[:most]]

    def with_id(self, id: str) -> ListedPlayer | None:
        rows = (row for table in self._tables if (row := _with_id(table, id)))
        return next(map(self._player, rows), None)

    def named(self, name: str) -> list[ListedPlayer]:
        """Everyone whose name has all of these words. Some may have more."""
        rows = {
            row.federation_id: row
            for words in _spellings(name)
            for table in reversed(self._tables)
            for row in table.having(words, (), _MOST_NAMESAKES)
        }
        return [self._player(row) for row in rows.values()]

    def _player(self, row: Listed) -> ListedPlayer:
        standard = row.standard
        if len(self._tables) > 1:
            standard = (_with_id(self._tables[1], row.federation_id) or row).standard
        rating, k = getattr(row, self._speed), int(getattr(row, f"{self._speed}_k") or 0)
        return ListedPlayer(
            federation_id=row.federation_id,
            name=row.name,
            rating=int(rating) if rating else None,
            standard_rating=int(standard) if standard and self._speed != "standard" else None,
            k_factor=k if rating and 0 < k <= 200 else None,
            title=row.title,
            country=row.country,
            sex=row.sex,
            birth_date=row.birth_year,
            club=row.club,
            rank=row.rank or None,
        )


def is_same_name(ours: str, listed: str) -> bool:
    return sorted(words_of(listed)) in _spellings(ours)


def shares_a_word(ours: str, listed: str) -> bool:
    return any({*words} & {*words_of(listed)} for words in _spellings(ours))


def _spellings(name: str) -> list[list[str]]:
    both = {
        tuple(sorted(words_of(text)[:_MOST_WORDS]))
        for text in (name, name.lower().translate(_UMLAUTS))
    }
    return [list(words) for words in sorted(both) if words]


def _with_id(table: ListTable, id: str) -> Listed | None:
    rows = table.having(words, (), _FETCHED) if len(words := words_of(id)) == 1 else []
    return next((row for row in rows if row.federation_id == words[0]), None)
