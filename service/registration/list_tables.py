"""The players of one rating list, in a table that the database's full-text search indexes.

Each list has a table of its own, so that a new one is filled while the old is still in use, and
the old is then dropped at once. A row is the words to find a player by, and the player's fields.
"""

import re
from collections.abc import Sequence

import sqlalchemy as sa
from anyascii import anyascii

from pairwright.exports.rating_lists import Listed

# The first letters of each word are indexed as a word of their own. Searching the index for so
# short a prefix would merge thousands of words' entries before it gave the first.
SHORTEST_START = 3
_LONG_START = 5

_WORD = re.compile("[a-z0-9]+")
_APOSTROPHE = re.compile("['`]")


def words_of(text: str) -> list[str]:
    """Without case, accents or apostrophes: `oneil` and `nunez` for O'Neil Núñez."""
    plain = text if text.isascii() else anyascii(text)
    return _WORD.findall(_APOSTROPHE.sub("", plain.lower()))


class ListTable:
    def __init__(self, connection: sa.Connection, list_id: str) -> None:
        self._connection = connection
        # The id is ours, and hexadecimal.
        self._name = f"rating_list_{list_id}"
        self._is_sqlite = connection.dialect.name == "sqlite"

    def create(self) -> None:
        self._connection.exec_driver_sql(
            f"CREATE VIRTUAL TABLE {self._name} "
            "USING fts5(words, fields UNINDEXED, detail=none, columnsize=0, "
            """tokenize="ascii tokenchars '_'")"""
            if self._is_sqlite
            else f"CREATE TABLE {self._name} (words text NOT NULL, fields text NOT NULL)"
        )

    @staticmethod
    def row(player: Listed) -> tuple[str, str]:
        # Some names hold a tab, a no-break space or a NUL by mistake.
        if not "".join(player).isprintable():
            spaced = (" ".join(field.split()) for field in player)
            player = Listed(*("".join(filter(str.isprintable, field)) for field in spaced))
        words = words_of(player.name)
        starts = [f"{word[:SHORTEST_START]}_" for word in words]
        return " ".join((player.federation_id, *words, *starts)), "\t".join(player)

    def add(self, rows: list[tuple[str, str]]) -> None:
        if self._is_sqlite:
            self._connection.exec_driver_sql(f"INSERT INTO {self._name} VALUES (?, ?)", rows)
            return
        with self._connection.connection.cursor().copy(f"COPY {self._name} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)

    def finish(self) -> None:
        if not self._is_sqlite:
            self._connection.exec_driver_sql(f"CREATE INDEX ON {self._name} USING gin ({_LEXEMES})")

    def drop(self) -> None:
        self._connection.exec_driver_sql(f"DROP TABLE IF EXISTS {self._name}")

    def having(self, words: Sequence[str], starts: Sequence[str], most: int) -> list[Listed]:
        """Those with these whole words and beginnings of words, which `words_of` has given."""
        short = [start for start in starts if len(start) < _LONG_START]
        words = [*words, *(f"{s[:SHORTEST_START]}_" for s in short if len(s) >= SHORTEST_START)]
        starts = [start for start in starts if start not in short]
        if self._is_sqlite:
            terms = " ".join([*(f'"{word}"' for word in words), *(f'"{s}"*' for s in starts)])
            test = f"{self._name} MATCH :terms"
        else:
            terms = " & ".join([*words, *(f"{start}:*" for start in starts)])
            test = f"{_LEXEMES} @@ CAST(:terms AS tsquery)"
            # The planner would rather scan two million rows in the hope of an early match.
            self._connection.exec_driver_sql("SET LOCAL enable_seqscan = off")
        patterns = {f"start{n}": f"% {start}%" for n, start in enumerate(short)}
        test += "".join(f" AND words LIKE :{name}" for name in patterns)
        query = sa.text(f"SELECT fields FROM {self._name} WHERE {test} LIMIT :most")
        found = self._connection.execute(query, {"terms": terms, "most": most, **patterns})
        return [Listed(*fields.split("\t")) for fields in found.scalars()]


_LEXEMES = "array_to_tsvector(string_to_array(words, ' '))"
