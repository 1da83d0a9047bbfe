"""The organiser's settings for pairing."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from pairwright.model.document.base import MAX_PLAYERS, Id, Part, RoundRange, Text
from pairwright.model.document.own_rules import MAX_RULES, OwnRule, check_rules

Strength = Literal["never", "unless-impossible", "up-to-gap", "off"]
WithinGroup = Literal["slide", "fold", "adjacent", "random"]
MAX_WEIGHT = 10**14


class Separation(RoundRange):
    """Keeps apart those who share the value of a label. A blank label is no label."""

    label: Text = Field("club", description="`club`, `country` or any further label.")
    strength: Strength = "never"
    gap: int = Field(
        1, ge=0, le=99, description="For `up-to-gap`: the gap, in wins, accepted to avoid it."
    )
    exempt_leaders: bool | None = Field(
        None, description="Two leaders may meet. Left out: only under `mcmahon`."
    )
    exempt_tail: bool = Field(False, description="Two entrants on the lowest score may meet.")


class RoundLimit(Part):
    """A limit over the whole round on games between those who share a label."""

    label: Text = "club"
    at_most: int | None = Field(None, ge=0, le=MAX_PLAYERS, description="So many such games.")
    not_on_top_boards: int = Field(
        0, ge=0, le=MAX_PLAYERS, description="None on the first so many boards."
    )
    spread: bool = Field(
        False, description="Nobody meets a second clubmate while a clubmate has met none."
    )


class PairingRules(Part):
    colour_limits: Literal["on", "off", "except-last-round"] | None = Field(
        None,
        description="Colour difference within ±2, and no colour three times running. "
        "Left out: on between chess players, off otherwise. FIDE's systems have their own rule.",
    )
    separations: list[Separation] = Field(
        default_factory=list,
        max_length=32,
        description="Each replaces the system's default for its label.",
    )
    criteria: list[Text] = Field(
        default_factory=list,
        max_length=32,
        description="Criteria to put first, in this order. The others keep theirs.",
    )
    weights: dict[Text, Annotated[int, Field(ge=0, le=MAX_WEIGHT)]] = Field(
        default_factory=dict, max_length=32, description="Criteria to trade as one weighted sum."
    )
    limits: list[RoundLimit] = Field(default_factory=list, max_length=8)
    rules: Annotated[list[OwnRule], AfterValidator(check_rules)] = Field(
        default_factory=list, max_length=MAX_RULES, description="The caller's own rules."
    )
    within_group: WithinGroup = Field(
        "slide",
        description="Who meets whom among equal scores: top half against bottom half in order, "
        "first against last, first against second, or by lot.",
    )
    rematches: Literal["never", "unless-impossible"] = Field(
        "never", description="With `unless-impossible`, two may meet again as a last resort."
    )
    look_ahead: bool = Field(False, description="Keep the remaining rounds pairable.")
    pending_as_draw: bool = Field(
        False, description="Pair although games are pending, counting them as draws."
    )
    baku: bool = Field(False, description="Baku acceleration (FIDE C.04.7).")
    baku_last_in_group_a: Id | None = Field(
        None,
        description="The last player who is accelerated. Left out: the first half of those "
        "entered for round 1 are, rounded up to an even number.",
    )

    @property
    def put_first(self) -> list[str]:
        """`criteria`, with the caller's other criteria before seeding, which leaves no ties."""
        own = [rule.name for rule in self.rules if rule.kind.startswith("minimise")]
        unnamed = [name for name in own if name not in (*self.criteria, *self.weights)]
        return [n for name in self.criteria for n in (*unnamed * (name == "seeding"), name)]
