"""The table of pairing systems. Code asks a row for a property, and never tests its name."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from pairwright.model.notices import N_

SystemName = Literal[
    "weighted",
    "dutch",
    "dutch-2017",
    "dubov",
    "burstein",
    "mcmahon",
    "team-swiss",
    "round-robin",
    "knockout",
    "double-elimination",
]
SeedingMethod = Literal["entry", "fide", "rating", "rank", "lot"]


@dataclass(frozen=True, kw_only=True)
class SystemInfo:
    name: SystemName
    title: str
    """What people call it, in English. Translate it where it is shown."""
    package: str
    """The module under `solver.systems` whose `SYSTEM` pairs it."""
    honours: frozenset[str]
    """The keys of `model.settings.SETTINGS` that it acts on. It refuses the others."""
    trf_description: str
    """Record 092 of a TRF."""
    trf_codes: tuple[str, ...] = ()
    """Record 192 of an individual Swiss: the code that we write, then others that we read."""
    edition: str = ""
    """The text that it follows, where that is one of FIDE's Swiss systems."""
    in_force_from: str = ""
    """The first day of that edition, as YYYY-MM-DD."""
    replaces: SystemName | None = None
    """The edition before it."""
    kind: Literal["swiss", "round-robin", "knockout"] = "swiss"
    losses_to_go_out: int = 0
    has_criteria: bool = False
    """It optimises the whole round at once, so an organiser can change what it seeks."""
    has_mcmahon_scores: bool = False
    needs_teams: bool = False
    seeding: SeedingMethod | None = None
    """Its own way to seed. Without one, entrants stand in the order of entry."""
    numbers_fixed_from: int | None = None
    """Once this round is paired, a correction no longer changes pairing numbers."""
    tiebreaks: str = "fide-swiss"
    team_tiebreaks: str = "fide-team-swiss"
    go_tiebreaks: str = "go-swiss"
    separations: tuple[Mapping[str, Any], ...] = ()
    """The fields of each separation that holds unless the organiser names its label."""
    exempts_leaders: bool = False
    """Whether two leaders are free of a separation that does not say."""
    team_bye_is_draw: bool = False

    @property
    def is_swiss(self) -> bool:
        return self.kind == "swiss"

    @property
    def is_round_robin(self) -> bool:
        return self.kind == "round-robin"

    @property
    def is_knockout(self) -> bool:
        return self.kind == "knockout"

    @property
    def is_fide(self) -> bool:
        """Whether it is one of FIDE's Swiss systems, whose rules leave exactly one round."""
        return bool(self.edition)


_SWISS = frozenset(
    {
        "pairing.separations",
        "pairing.rules.forbid",
        "pairing.pending_as_draw",
        "pairing.baku",
        "virtual_points",
    }
)
_WHOLE_ROUND = _SWISS | {
    "pairing.separations.up-to-gap",
    "pairing.rules",
    "pairing.colour_limits",
    "pairing.criteria",
    "pairing.weights",
    "pairing.limits",
    "pairing.within_group",
    "pairing.rematches",
}

_WEIGHTED = SystemInfo(
    name="weighted",
    title=N_("Club Swiss"),
    package="weighted",
    honours=_WHOLE_ROUND,
    trf_description="Swiss-System (weighted)",
    has_criteria=True,
    separations=({"label": "club", "strength": "never"},),
)
_DUTCH = SystemInfo(
    name="dutch",
    title=N_("FIDE Dutch Swiss"),
    package="dutch.system",
    honours=_SWISS,
    trf_description="Swiss-System (Dutch)",
    trf_codes=("FIDE_DUTCH", "FIDE_DUTCH_2025", "FIDE_DUTCH_2026"),
    edition=N_("FIDE Handbook C.04.3, in force from 1 February 2026"),
    in_force_from="2026-02-01",
    replaces="dutch-2017",
    seeding="fide",
    numbers_fixed_from=4,
)
_DUTCH_2017 = replace(
    _DUTCH,
    name="dutch-2017",
    title=N_("FIDE Dutch Swiss (2017 rules)"),
    package="dutch_2017.system",
    trf_description="Swiss-System (Dutch 2017)",
    trf_codes=("FIDE_DUTCH_2017",),
    edition=N_("FIDE Handbook C.04.3, in force from 1 July 2017 to 31 January 2026"),
    in_force_from="2017-07-01",
    replaces=None,
)
_DUBOV = replace(
    _DUTCH,
    name="dubov",
    title=N_("FIDE Dubov Swiss"),
    package="dubov.system",
    trf_description="Swiss-System (Dubov)",
    trf_codes=("FIDE_DUBOV",),
    edition=N_("FIDE Handbook C.04.4.1, in force from 1 February 2026"),
    replaces=None,
)
_BURSTEIN = replace(
    _DUBOV,
    name="burstein",
    title=N_("FIDE Burstein Swiss"),
    package="burstein.system",
    trf_description="Swiss-System (Burstein)",
    trf_codes=("FIDE_BURSTEIN",),
    edition=N_("FIDE Handbook C.04.4.2, in force from 1 February 2026"),
)
_MCMAHON = SystemInfo(
    name="mcmahon",
    title=N_("McMahon"),
    package="mcmahon.system",
    honours=_WHOLE_ROUND | {"go.preset", "go.opengotha", "go.mcmahon.seeding"},
    trf_description="Swiss-System (McMahon)",
    has_criteria=True,
    has_mcmahon_scores=True,
    seeding="rank",
    separations=(
        {"label": "club", "strength": "unless-impossible"},
        {"label": "country", "strength": "up-to-gap", "gap": 1},
    ),
    exempts_leaders=True,
)
_TEAM_SWISS = SystemInfo(
    name="team-swiss",
    title=N_("FIDE team Swiss"),
    package="team_swiss.system",
    honours=_SWISS | {"matches.colour_model", "matches.secondary_for_colours"},
    trf_description="Swiss-System (FIDE teams)",
    edition=N_("FIDE Handbook C.04.6, in force from 1 February 2026"),
    needs_teams=True,
    team_bye_is_draw=True,
)
_ROUND_ROBIN = SystemInfo(
    name="round-robin",
    title=N_("Round robin"),
    package="round_robin",
    honours=frozenset({"pairing.pending_as_draw", "schedule.cycles", "schedule.swap_last_rounds"}),
    trf_description="Round-Robin (Berger tables)",
    kind="round-robin",
    tiebreaks="fide-round-robin",
    team_tiebreaks="fide-team-round-robin",
    go_tiebreaks="go-round-robin",
)
_KNOCKOUT = SystemInfo(
    name="knockout",
    title=N_("Knockout"),
    package="knockout",
    honours=frozenset({"schedule.third_place"}),
    trf_description="Knockout (single elimination)",
    kind="knockout",
    losses_to_go_out=1,
    tiebreaks="none",
    team_tiebreaks="none",
    go_tiebreaks="none",
)
_DOUBLE_ELIMINATION = replace(
    _KNOCKOUT,
    name="double-elimination",
    title=N_("Double elimination"),
    honours=frozenset({"schedule.grand_final_reset"}),
    trf_description="Knockout (double elimination)",
    losses_to_go_out=2,
)

SYSTEMS: dict[SystemName, SystemInfo] = {
    system.name: system
    for system in (
        _DUTCH,
        _WEIGHTED,
        _MCMAHON,
        _TEAM_SWISS,
        _ROUND_ROBIN,
        _KNOCKOUT,
        _DOUBLE_ELIMINATION,
        _DUTCH_2017,
        _DUBOV,
        _BURSTEIN,
    )
}
