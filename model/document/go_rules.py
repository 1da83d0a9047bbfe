"""Settings of a Go event, and of McMahon pairing in any game."""

from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from pairwright.model.document.base import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    Part,
    RankText,
    RoundRange,
    Text,
)
from pairwright.model.notices import N_
from pairwright.model.points import Points
from pairwright.ratings.rank import parse_rank

SeedingPattern = Literal["slip", "fold", "random"]
GroupOrder = Literal["seed", "standings", "standings-then-rating"]
GroupEnd = Literal["top", "middle", "bottom"]
Overtime = Literal["none", "byo-yomi", "canadian", "fischer"]
EgfClass = Literal["A", "B", "C", "D"]

# By EGF class: basic time, basic time with a Fischer clock, adjusted time.
_LEAST_MINUTES = {"A": (60, 45, 75), "B": (40, 30, 50), "C": (25, 20, 30), "D": (40, 30, 50)}

_Count = Annotated[int, Field(ge=0, le=99_999)]
_Weight = Annotated[int, Field(ge=0, le=10**14)]


class Handicap(Part):
    """Stones = difference - correction, up to the cap. The weaker player has Black.

    On 9x9 and 13x13 the corrected difference is looked up in Tim Hunt's table instead.
    """

    basis: Literal["rank", "mcmahon"] = Field(
        "rank", description="Take the difference in rank, or in current McMahon score."
    )
    correction: int = Field(1, ge=-1, le=9, description="Stones taken off the difference.")
    cap: int = Field(9, ge=0, le=30, description="The most stones given. 0 turns handicap off.")
    threshold: RankText | None = Field(None, description="Stronger players count as this rank.")
    komi: Points = Field(
        Fraction(1, 2),
        description="In a handicap game on a full board.",
    )
    small_board_table: bool | None = Field(
        None,
        description="False gives a stone a rank on any board. "
        "Left out: true, but false under the `opengotha` preset.",
    )
    even_from: Literal["bar", "rising-bar", "off"] | None = Field(
        None,
        description="Two who started at the bar, or two who are now at the rising bar, play even. "
        "Left out: `bar`, but `off` under the `opengotha` preset.",
    )


class GroupSeeding(RoundRange):
    """Who meets whom inside a score group, in these rounds."""

    pattern: SeedingPattern = Field(
        "slip",
        description="Of eight players, `slip` pairs 1-5, `fold` 1-8, `random` 1 with any of 5-8.",
    )
    order: GroupOrder | None = Field(
        None,
        description="How the group is ordered. "
        "Left out: `seed`, but `standings` under the `opengotha` preset.",
    )


class McMahon(Part):
    """Starting scores, the value of missed rounds, and seeding inside score groups."""

    bar: RankText | None = Field(None, description="All from this rank up start level.")
    floor: RankText | None = Field(None, description="All from this rank down start level.")
    zero: RankText = Field("30k", description="The rank that starts on 0. In Britain, 1d.")
    rank_bands: list[RankText] = Field(
        default_factory=list,
        max_length=40,
        description="The weakest rank of each band. Left out: every rank is a band.",
    )
    seed_bands: list[Annotated[int, Field(ge=1, le=MAX_PLAYERS)]] = Field(
        default_factory=list,
        max_length=99,
        description="The last seed of each band, to start from seeds instead of ranks.",
    )
    absence: Points | None = Field(
        None,
        description="McMahon points for a round away. "
        "Left out: `scoring.absence`, and without that a draw in Go.",
    )
    bye: Points | None = Field(
        None, description="McMahon points for the pairing bye. Left out: as in `scoring`."
    )
    round_down: bool | None = Field(
        None,
        description="Round down the total from absences and byes. Left out: on in a Go McMahon.",
    )
    pair_by: Literal["mcmahon", "wins"] = Field(
        "mcmahon", description="The score that forms the groups. `wins` makes it a Swiss."
    )
    seeding: list[GroupSeeding] = Field(
        default_factory=list,
        max_length=MAX_ROUNDS,
        description="The first entry that covers a round applies. Left out: the preset's.",
    )

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.bar and self.floor and parse_rank(self.bar).index < parse_rank(self.floor).index:
            raise ValueError(N_("the floor is above the bar. Swap them"))
        if self.rank_bands and self.seed_bands:
            raise ValueError(N_("bands are of ranks or of seeds. Remove one kind"))
        return self


class OpenGothaWeights(Part):
    """The most that each term adds to the weight of a pair."""

    no_rematch: int = Field(5 * 10**14, ge=0, le=5 * 10**14, description="A first meeting.")
    categories: _Weight = Field(2 * 10**13, description="Staying within a category.")
    handicap: _Weight = Field(0, description="A small handicap.")
    score_gap: _Weight = Field(10**11, description="A small score gap.")
    geography: _Weight = Field(10**11, description="Different clubs and countries.")
    noise: int = Field(0, ge=0, le=10**9, description="A number derived from the two names.")
    floats: _Weight = Field(10**8, description="The right players drawn up and down.")
    seeding: _Weight = Field(5 * 10**6, description="The seeding pattern.")
    colour: _Weight = Field(10**6, description="Opposite colour balances.")


class OpenGothaRules(Part):
    """What the `opengotha` preset pairs by. The defaults are OpenGotha's for McMahon."""

    weights: OpenGothaWeights = Field(default_factory=OpenGothaWeights)
    concavity: float = Field(
        0.5, ge=0, le=1, description="Above 0, two small gaps are better than one large one."
    )
    compensate_floats: bool = Field(True, description="Prefer a float that cancels an earlier one.")
    draw_down_from: GroupEnd = Field("middle", description="Who leaves the higher group.")
    draw_up_from: GroupEnd = Field("middle", description="Who leaves the lower group.")
    country_gap: int = Field(1, ge=0, le=99, description="Score gap accepted to avoid a country.")
    club_gap: int = Field(3, ge=0, le=99, description="Score gap accepted to avoid a club.")
    club_groups: dict[Text, Annotated[list[Text], Field(max_length=999, fail_fast=True)]] = Field(
        default_factory=dict,
        max_length=999,
        fail_fast=True,
        description="Clubs that are half kept apart.",
    )
    exempt_rank: RankText = Field(
        "1d", description="A top player is one whose rank plus wins reaches this rank."
    )
    exempt_top_group: bool = Field(True, description="So is one who started at the bar.")
    exempt_winners: bool = Field(False, description="So is one with half the planned wins.")
    exempt_from_geography: bool | None = Field(
        None,
        description="Top players are paired without regard to club and country. "
        "Left out: in a McMahon event, but not in a Swiss.",
    )


class Clock(Part):
    """The time limits, from which the EGD table takes its adjusted time."""

    main_minutes: _Count = Field(description="Basic time for each player.")
    overtime: Overtime = "none"
    seconds: _Count = Field(0, description="A byo-yomi or Canadian period, or the increment.")
    moves: int = Field(15, ge=1, le=999, description="Moves in a Canadian period.")

    @property
    def adjusted_minutes(self) -> int:
        """The EGF adds 45 byo-yomi periods, 60 Canadian moves or 120 Fischer increments."""
        times = {"none": 0, "byo-yomi": 45, "canadian": 60, "fischer": 120}[self.overtime]
        moves_a_period = self.moves if self.overtime == "canadian" else 1
        return self.main_minutes + times * self.seconds // (60 * moves_a_period)

    def egf_class(self, *, online: bool) -> EgfClass | None:
        """The highest class whose minimum times are met. None for games too fast to be rated."""
        classes: list[EgfClass] = ["D"] if online else ["A", "B", "C"]
        for name in classes:
            main, main_with_fischer, adjusted = _LEAST_MINUTES[name]
            least = main_with_fischer if self.overtime == "fischer" else main
            if self.main_minutes >= least and self.adjusted_minutes >= adjusted:
                return name
        return None


class GoRules(Part):
    preset: Literal["standard", "opengotha"] = Field(
        "standard", description="How `mcmahon` pairs: by ordered criteria, or as OpenGotha does."
    )
    komi: Points = Field(Fraction(13, 2), description="Komi in an even game.")
    handicap: Handicap | None = Field(
        None, description="Left out: rank difference - 1 under `mcmahon`, none in other systems."
    )
    mcmahon: McMahon = Field(default_factory=McMahon)
    opengotha: OpenGothaRules = Field(default_factory=OpenGothaRules)
    categories: list[RankText] = Field(
        default_factory=list,
        max_length=38,
        description="The weakest rank of each category but the last, for the CAT criterion.",
    )
    unplayed_as_half: bool = Field(
        False, description="In SOS and SODOS, each round that an opponent did not play counts half."
    )
    board_size: int = Field(19, ge=2, le=99, description="Lines on the board.")
    online: bool = Field(False, description="Played over the internet.")
    clock: Clock | None = None
