"""The usual settings of games other than chess and Go. Whatever a document gives overrides them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from pydantic import BaseModel

from pairwright.model.notices import N_
from pairwright.model.systems import SystemInfo

PresetName = Literal["magic", "pokemon", "football", "football-head-to-head", "padel", "scrabble"]


@dataclass(frozen=True, kw_only=True)
class Preset:
    title: str
    """What people call it, in English. Translate it where it is shown, as the other words."""
    summary: str
    score_name: str
    """What a score counts."""
    example: str
    """A result, as it is typed."""
    has_drawn_games: bool = False
    has_sets: bool = False
    tiebreaks: str
    headings: Mapping[str, str] = field(default_factory=dict)
    """The game's own word for a tie-break's column."""
    sides: str = "none"
    scoring: Mapping[str, Any]
    standings: Mapping[str, Any] = field(default_factory=dict)
    within_group: str | None = None

    def settings(self, system: SystemInfo) -> dict[str, Any]:
        """Its part of a document, without what the system has no use for."""
        points = {key: self.scoring[key] for key in ("win", "draw", "loss")}
        settings: dict[str, Any] = {
            "game": "other",
            "sides": self.sides,
            "scoring": self.scoring,
            "matches": points,
        }
        if not system.is_knockout:
            settings["standings"] = self.standings
        if system.separations:
            # These games are mostly played within one club, and none keeps clubmates apart.
            apart = [{"label": each["label"], "strength": "off"} for each in system.separations]
            settings["pairing"] = {"separations": apart}
        if self.within_group and "pairing.within_group" in system.honours:
            settings.setdefault("pairing", {})["within_group"] = self.within_group
        return settings


_THREE_FOR_A_WIN = {"win": 3, "draw": 1, "loss": 0}
_ONE_FOR_A_WIN = {"win": 1, "draw": "1/2", "loss": 0}

_FOOTBALL = Preset(
    title=N_("Football"),
    summary=N_("3 points for a win. Goal difference breaks ties, then goals scored."),
    score_name=N_("Goals"),
    example="2-1",
    tiebreaks="GD GF GA DE",
    sides="home-away",
    scoring=_THREE_FOR_A_WIN | {"bye_score": [3, 0], "forfeit_score": [3, 0]},
)

PRESETS: dict[PresetName, Preset] = {
    "magic": Preset(
        title=N_("Magic: The Gathering"),
        summary=N_(
            "3 points for a win, pairs by lot within a score group, and Magic's tie-breaks."
        ),
        score_name=N_("Games won"),
        example="2-1",
        has_drawn_games=True,
        tiebreaks="OMW GW OGW",
        scoring=_THREE_FOR_A_WIN | {"bye_score": [2, 0], "forfeit_score": [2, 0]},
        within_group="random",
    ),
    "pokemon": Preset(
        title=N_("Pokémon"),
        summary=N_(
            "3 points for a win, pairs by lot within a score group, and opponents' win rates."
        ),
        score_name=N_("Games won"),
        example="2-1",
        has_drawn_games=True,
        tiebreaks="OMW OOMW H2H-PAIR",
        scoring=_THREE_FOR_A_WIN,
        standings={
            "ties": "lots",
            "win_rate": {"counts": "wins", "byes": False, "floor": "1/4", "dropped_ceiling": "3/4"},
        },
        within_group="random",
    ),
    "football": _FOOTBALL,
    "football-head-to-head": replace(
        _FOOTBALL,
        title=N_("Football, head to head first"),
        summary=N_("3 points for a win. The matches among those level on points break ties first."),
        tiebreaks="H2H-PTS H2H-GD GD GF GA",
        standings={"head_to_head": "when-complete"},
    ),
    "padel": Preset(
        title=N_("Padel"),
        summary=N_(
            "Results by sets. The matches among those level break ties, then sets and games."
        ),
        score_name=N_("Sets"),
        example="6-4 3-6 7-5",
        has_sets=True,
        tiebreaks="H2H-PAIR H2H-GD H2H-PAIR H2H-SGD H2H-PAIR GD SGD",
        headings={
            "H2H-GD": N_("Sets ±, head to head"),
            "H2H-SGD": N_("Games ±, head to head"),
            "GD": N_("Sets ±"),
            "SGD": N_("Games ±"),
        },
        scoring=_ONE_FOR_A_WIN | {"bye_score": [2, 0], "forfeit_score": [2, 0]},
        standings={"ties": "lots"},
    ),
    "scrabble": Preset(
        title=N_("Scrabble"),
        summary=N_("Ranked by wins, then by spread. A bye is a win by 50."),
        score_name=N_("Points"),
        example="412-378",
        tiebreaks="GD",
        headings={"GD": N_("Spread")},
        scoring=_ONE_FOR_A_WIN | {"bye_score": [50, 0], "forfeit_score": [50, 0]},
    ),
}


def with_defaults(given: Any, defaults: Mapping[str, Any]) -> Any:
    """The given fields, and a default for each that is left out or null."""
    if isinstance(given, BaseModel):
        given = {name: getattr(given, name) for name in given.model_fields_set}
    if not isinstance(given, dict):
        return given
    filled = dict(given)
    for name, default in defaults.items():
        if isinstance(default, Mapping):
            own = given.get(name)
            filled[name] = with_defaults({} if own is None else own, default)
        elif given.get(name) is None:
            filled[name] = default
    return filled


def differences(values: Mapping[str, Any], usual: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that `with_defaults` could not fill in again."""
    return {
        name: differences(value, usual[name]) if isinstance(value, dict) and usual[name] else value
        for name, value in values.items()
        if value != usual[name]
    }
