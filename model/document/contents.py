"""The fields of the tournament document, and what follows from them at a glance."""

from typing import Annotated, Literal

from pydantic import Field

from pairwright.model.document.awards import NormRules, PrizeRules
from pairwright.model.document.base import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    Colour,
    Metadata,
    Part,
    RoundNumber,
    Text,
)
from pairwright.model.document.decisions import (
    Adjustment,
    BookedBye,
    ForbiddenGroup,
    ForcedPair,
    LineUp,
    VirtualPoints,
)
from pairwright.model.document.entrants import Player, Team
from pairwright.model.document.entry_limits import EntryLimits
from pairwright.model.document.go_rules import GoRules
from pairwright.model.document.lists import (
    MAX_DECISIONS,
    MAX_FORBIDDEN_GROUPS,
    SeveralFaults,
    listed,
)
from pairwright.model.document.pairing_rules import PairingRules
from pairwright.model.document.rounds import Bye, Game, Round
from pairwright.model.document.schedule_rules import ScheduleRules
from pairwright.model.document.scoring import Scoring
from pairwright.model.document.standings_rules import RatingRules, StandingsRules
from pairwright.model.document.team_rules import TeamRules
from pairwright.model.document.venue import Details, TablePlan
from pairwright.model.games import GAMES, SIDE_NAMES, GameInfo, GameName, Sides
from pairwright.model.presets import PRESETS, Preset, PresetName
from pairwright.model.systems import SYSTEMS, SeedingMethod, SystemInfo, SystemName


class Contents(Part):
    """A `Tournament` before its fields are checked against each other."""

    format: Literal[1] = 1
    name: Text = ""
    preset: PresetName | None = Field(
        None, description="A game's usual settings. Any setting that is given overrides it."
    )
    game: GameName = "chess"
    sides: Sides | None = Field(
        None, description="Left out: `colours` in chess and Go, and `none` in another game."
    )
    system: SystemName = "weighted"
    total_rounds: RoundNumber | None = Field(None, description="Left out: open-ended.")
    players: Annotated[list[Player], Field(max_length=MAX_PLAYERS, fail_fast=True), SeveralFaults]
    teams: list[Team] = listed(MAX_PLAYERS, "If any, teams are paired.")
    rounds: list[Round] = listed(
        MAX_ROUNDS, "Byes in closing rounds that have no games yet count as booked byes."
    )

    booked_byes: list[BookedBye] = listed(MAX_DECISIONS)
    forced_pairs: list[ForcedPair] = listed(MAX_DECISIONS)
    forbidden_pairs: list[ForbiddenGroup] = listed(MAX_FORBIDDEN_GROUPS)
    virtual_points: list[VirtualPoints] = listed(MAX_DECISIONS)
    adjustments: list[Adjustment] = listed(MAX_DECISIONS)
    line_ups: list[LineUp] = listed(MAX_DECISIONS)

    seeding: SeedingMethod | None = Field(
        None,
        description="Left out: `fide` in FIDE's systems for players, `rank` for `mcmahon`, "
        "else `entry`.",
    )
    lot_seed: int = Field(0, ge=0, lt=2**53, description="Every drawing of lots follows from it.")
    initial_colour: Colour | None = Field(
        None, description="The top seed's in round 1. Left out: as played, else White."
    )
    scoring: Scoring = Field(default_factory=Scoring)
    pairing: PairingRules = Field(default_factory=PairingRules)
    go: GoRules = Field(default_factory=GoRules)
    matches: TeamRules = Field(default_factory=TeamRules)
    schedule: ScheduleRules = Field(default_factory=ScheduleRules)
    standings: StandingsRules = Field(default_factory=StandingsRules)
    ratings: RatingRules = Field(default_factory=RatingRules)
    entry_limits: EntryLimits = Field(default_factory=EntryLimits)
    prizes: PrizeRules = Field(default_factory=PrizeRules)
    norms: NormRules = Field(default_factory=NormRules)
    tables: TablePlan = Field(default_factory=TablePlan)
    details: Details = Field(default_factory=Details)
    metadata: Metadata = Field(default_factory=dict)

    @property
    def system_info(self) -> SystemInfo:
        return SYSTEMS[self.system]

    @property
    def game_info(self) -> GameInfo:
        return GAMES[self.game]

    @property
    def preset_info(self) -> Preset | None:
        return PRESETS[self.preset] if self.preset else None

    @property
    def sides_in_force(self) -> Sides:
        return self.sides or self.game_info.sides

    @property
    def has_colours(self) -> bool:
        """Whether `white` and `black` may be called colours."""
        return self.sides_in_force == "colours"

    @property
    def has_sides(self) -> bool:
        """Whether it matters who is named first, so that pairing should even it out."""
        return self.sides_in_force != "none"

    @property
    def side_names(self) -> tuple[str, str]:
        """What people call `white` and `black`, in English."""
        return SIDE_NAMES[self.sides_in_force]

    @property
    def board_colours(self) -> str:
        """Without colours nothing alternates: the home team is at home on every board."""
        return self.matches.colours if self.has_colours else "W"

    @property
    def pairs_by_mcmahon(self) -> bool:
        """Whether McMahon scores form the score groups and lead the standings."""
        return self.system_info.has_mcmahon_scores and self.go.mcmahon.pair_by == "mcmahon"

    @property
    def entrants(self) -> list[Player] | list[Team]:
        """Whoever is paired."""
        return self.teams or self.players

    @property
    def names(self) -> dict[str, str]:
        """Each entrant's name as it is shown, by id."""
        return {entrant.id: entrant.shown_name for entrant in self.entrants}

    @property
    def is_swiss(self) -> bool:
        """False for a fixed schedule: a round robin or a knockout."""
        return self.system_info.is_swiss

    @property
    def rounds_paired(self) -> int:
        """How many rounds are paired. Any after them hold only byes booked in advance."""
        paired = len(self.rounds)
        while paired and not self._is_paired(paired):
            paired -= 1
        return paired

    def bookings(self, round: int) -> list[BookedBye]:
        """The byes booked for a round, in `booked_byes` or in that round while it has no games."""
        booked = {bye.player: bye for bye in self.booked_byes if bye.round == round}
        if self.rounds_paired < round <= len(self.rounds):
            for bye in self.rounds[round - 1].byes:
                booked[bye.player] = BookedBye(round=round, **dict(bye))
        return list(booked.values())

    def _is_paired(self, number: int) -> bool:
        round = self.rounds[number - 1]
        if round.games:
            return True
        # A round for one lone entrant has no game either.
        listed = {bye.player for bye in round.byes}
        return any(bye.kind == "pairing" for bye in round.byes) and all(
            entrant.id in listed or entrant.is_away(number) for entrant in self.entrants
        )


def _build_defaults(part: type[Part]) -> None:
    for field in part.model_fields.values():
        if isinstance(default := field.default_factory, type) and issubclass(default, Part):
            _build_defaults(default)
            default.model_rebuild()


# These are needed on their own too. Built before the document, each schema is made only once.
_build_defaults(Contents)
for _part in (Game, Bye, Round):
    _part.model_rebuild()
