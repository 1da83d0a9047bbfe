"""Who takes part: players, and the teams that they play for."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, PlainSerializer

from pairwright.model.document.base import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    Id,
    Metadata,
    OptionalText,
    Part,
    RankText,
    RoundNumber,
    RoundRange,
    TableNumber,
    Text,
)
from pairwright.model.document.lists import listed

MAX_RATING = 1_000_000


def _plain(rating: float) -> int | float:
    """Elo ratings stay whole numbers; GoR keeps its decimals."""
    return int(rating) if rating == int(rating) else rating


Rating = Annotated[
    float, Field(ge=-MAX_RATING, le=MAX_RATING), AfterValidator(_plain), PlainSerializer(_plain)
]


class Entrant(Part):
    """Whoever is paired: a player, or in a team event a team."""

    id: Id = Field(description="The caller's own id, unique in the event.")
    name: OptionalText = Field("", description="Left out: the id is shown.")
    seed: int | None = Field(
        None, ge=1, le=MAX_PLAYERS, description="Place in the seeding. It wins over any method."
    )
    rating: Rating | None = Field(None, description="Left out: unrated. In Go, 0 is a rating.")
    rank: RankText | None = Field(None, description="Go rank.")
    club: OptionalText = ""
    country: OptionalText = ""
    labels: dict[Text, OptionalText] = Field(
        default_factory=dict,
        max_length=64,
        description="Any further labels (family, category, ...) to separate or rank by.",
    )
    first_round: RoundNumber = Field(1, description="The first round of a late entry.")
    away: list[RoundRange] = listed(
        MAX_ROUNDS, "Rounds not to be paired in. A range without an end is a withdrawal."
    )
    table: TableNumber | None = Field(None, description="A table fixed to this entrant.")
    mcmahon_correction: int = Field(
        0, ge=-40, le=40, description="Added to the McMahon starting score: +1 is a super group."
    )
    checked_in: bool = Field(False, description="Has reported on arrival.")
    metadata: Metadata = Field(default_factory=dict)

    @property
    def shown_name(self) -> str:
        return self.name or self.id

    def label(self, name: str) -> str:
        """The value of `club`, `country` or a further label. Blank where there is none."""
        own = getattr(self, name, None) if name in _OWN_LABELS else None
        return own or self.labels.get(name, "")

    def is_away(self, round: int) -> bool:
        """Whether they have not yet entered, have withdrawn or are excused in that round."""
        if round < self.first_round:
            return True
        return any(span.covers(round) for span in self.away) if self.away else False


_OWN_LABELS = frozenset({"club", "country", "title", "sex", "rank"})
_FEMALE = frozenset({"f", "w", "female", "woman", "girl", "mujer", "femenino", "女", "女性"})
_MALE = frozenset({"m", "h", "male", "man", "boy", "hombre", "masculino", "男", "男性"})


class Player(Entrant):
    """One person."""

    title: OptionalText = ""
    sex: OptionalText = ""
    birth_date: OptionalText = Field(
        "", description="YYYY-MM-DD or YYYY where known, else as given."
    )
    federation_id: OptionalText = Field("", description="FIDE id or EGD PIN.")
    k_factor: int | None = Field(None, ge=1, le=200, description="Elo K. Left out: estimated.")
    standard_rating: int | None = Field(
        None, ge=0, le=4000, description="Rapid and blitz: it rates one who has no `rating`."
    )

    @property
    def known_sex(self) -> Literal["female", "male"] | None:
        """From `sex` as lists write it, or from a women's title."""
        sex = self.sex.casefold()
        if sex in _FEMALE or (not sex and self.title.upper().startswith("W")):
            return "female"
        return "male" if sex in _MALE else None


class Team(Entrant):
    """Players who meet another team on several boards."""

    players: list[Id] = Field(
        default_factory=list, max_length=99, description="The roster in board order, then reserves."
    )
