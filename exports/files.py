"""What every reader and writer hands back."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from pairwright.model.document import Tournament
from pairwright.model.notices import Notice, Phrase

SCORES_LEFT_OUT = Phrase(
    "scores-left-out", "This format holds only who won each game. The scores are left out."
)


@dataclass(frozen=True)
class ColumnUse:
    """What a column of an entry list was read as."""

    heading: str
    """Or a place such as `column 2`, where the column has no heading of its own."""
    field: str
    example: str


class Reported(NamedTuple):
    """What a file says that an entrant achieved, where it says."""

    points: Fraction | None
    place: int | None


@dataclass(frozen=True)
class Reading:
    """A file as a document, with each repair that reading it needed."""

    tournament: Tournament
    format: str
    warnings: list[Notice] = field(default_factory=list)
    columns: list[ColumnUse] = field(default_factory=list)
    reported: dict[str, Reported] = field(default_factory=dict)
    """By entrant id."""
    event: str = ""
    """The name of the stored event of which this is a section."""
    is_draft: bool = False
    """Whether its last round is not yet published."""

    def warnings_under(self, system: str) -> list[Notice]:
        """What was said of the file's system no longer holds once another is chosen."""
        return [note for note in self.warnings if note.params.get("system", system) == system]

    @property
    def titled(self) -> Tournament:
        """Named after its event too, for a file that has room for only one name."""
        name = self.tournament.name
        title = name if self.event in name else ": ".join(filter(None, (self.event, name)))
        return self.tournament.model_copy(update={"name": title[:200]})


@dataclass(frozen=True)
class Written:
    """A file's bytes, with a warning for whatever its format could not hold."""

    data: bytes
    media_type: str
    suffix: str
    warnings: list[Notice] = field(default_factory=list)


def scores_left_out(tournament: Tournament) -> list[Notice]:
    """The warning of a format that has no place for a score, if any game has one."""
    games = (game for round in tournament.rounds for game in round.games)
    has_scores = any(contest.score for game in games for contest in (game, *game.boards))
    return [SCORES_LEFT_OUT()] if has_scores else []
