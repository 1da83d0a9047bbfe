"""The table of games. Code asks a row for a property, and never tests its name."""

from dataclasses import dataclass
from typing import Literal

from pairwright.model.notices import N_
from pairwright.model.systems import SystemName

GameName = Literal["chess", "go", "other"]
Sides = Literal["colours", "home-away", "none"]
RatingMethod = Literal["fide", "elo", "gor"]

# What people call a game's `white` and `black`.
SIDE_NAMES: dict[Sides, tuple[str, str]] = {
    "colours": (N_("White"), N_("Black")),
    "home-away": (N_("Home side"), N_("Away side")),
    "none": (N_("First named"), N_("Second named")),
}


@dataclass(frozen=True, kw_only=True)
class GameInfo:
    name: GameName
    title: str
    """What people call it, in English. Translate it where it is shown, as the other words."""
    sides: Sides
    usual_system: SystemName
    """What to offer for a new event of players."""
    rating_method: RatingMethod
    follows_fide: bool = False
    """It has titles, K factors, norms and time controls, and FIDE's rules for standings."""
    limits_colours: bool = False
    """By default, nobody has one colour three times running or three times too often."""
    has_ranks: bool = False
    """Players have kyu and dan ranks, a rating can be 0, and the crosstable is a wall list."""
    has_handicaps: bool = False
    """Games have handicap stones and komi."""
    counts_wins: bool = False
    """Standings count wins, and take the Go tie-breaks."""
    has_scores: bool = False
    """A typed result such as 2-1 or 1-1 is a score."""


GAMES: dict[GameName, GameInfo] = {
    "chess": GameInfo(
        name="chess",
        title=N_("Chess"),
        sides="colours",
        usual_system="dutch",
        rating_method="fide",
        follows_fide=True,
        limits_colours=True,
    ),
    "go": GameInfo(
        name="go",
        title=N_("Go"),
        sides="colours",
        usual_system="mcmahon",
        rating_method="gor",
        has_ranks=True,
        has_handicaps=True,
        counts_wins=True,
    ),
    "other": GameInfo(
        name="other",
        title=N_("Another game"),
        sides="none",
        usual_system="weighted",
        rating_method="elo",
        has_scores=True,
    ),
}
