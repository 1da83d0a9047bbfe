"""What every part of the document shares: strictness, limits and small field types."""

import json
import re
import unicodedata
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from pairwright.model.faults import Fault
from pairwright.model.notices import N_, Phrase
from pairwright.ratings.rank import parse_rank

MAX_PLAYERS = 9_999
MAX_ROUNDS = 99
MAX_BOARDS = 32
MAX_TABLE = 99_999
MAX_METADATA_BYTES = 4_096
MAX_METADATA_DEPTH = 8

NOT_A_RANK = Phrase("not-a-rank", "“{text}” is not a Go rank. Use 30k to 1k, 1d to 9d or 1p to 9p")

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]+")


class Part(BaseModel):
    """A part of the document. It never changes: an edit makes a new one."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        allow_inf_nan=False,
    )

    def replace(self, **changes: Any) -> Self:
        """A validated copy with these fields changed."""
        kept = {name: getattr(self, name) for name in self.model_fields_set}
        return self.model_validate(kept | changes)


def _one_line(text: str) -> str:
    """Control characters would break fixed columns, terminals and XML."""
    if text.isascii() and text.isprintable():
        return text.strip()
    return unicodedata.normalize("NFC", _CONTROLS.sub(" ", text)).strip()


def _blank_if_null(value: object) -> object:
    return "" if value is None else value


def _rank(value: object) -> str:
    try:
        return str(parse_rank(str(value)))
    except ValueError:
        raise Fault(NOT_A_RANK(text=str(value)[:40].encode(errors="replace").decode())) from None


def _depth(value: object, most: int) -> int:
    """How deeply lists and objects are nested, counted no further than `most`."""
    if not most or not isinstance(value, dict | list):
        return 0
    inner = value.values() if isinstance(value, dict) else value
    return 1 + max((_depth(item, most - 1) for item in inner), default=0)


def _small_json(value: dict[str, Any]) -> dict[str, Any]:
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        is_small = len(text.encode()) <= MAX_METADATA_BYTES
    except (TypeError, ValueError, RecursionError):
        is_small = False
    if not is_small or _depth(value, MAX_METADATA_DEPTH + 1) > MAX_METADATA_DEPTH:
        raise ValueError(N_("metadata is plain JSON of at most 4,096 bytes, nested at most 8 deep"))
    return value


# Callers' ids are often database numbers; they come back as text.
Id = Annotated[
    str,
    StringConstraints(min_length=1, max_length=128, pattern=r"^[^\x00-\x1f\x7f]+$"),
    Field(coerce_numbers_to_str=True),
]
Text = Annotated[
    str,
    StringConstraints(max_length=200),
    Field(coerce_numbers_to_str=True),
    AfterValidator(_one_line),
]
# Callers' databases hold null where nothing is known.
OptionalText = Annotated[Text, BeforeValidator(_blank_if_null, json_schema_input_type=Text | None)]
RankText = Annotated[str, BeforeValidator(_rank), Field(examples=["5k", "1d", "3p"])]
RoundNumber = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
TableNumber = Annotated[int, Field(ge=1, le=MAX_TABLE)]
Metadata = Annotated[
    dict[str, Any],
    AfterValidator(_small_json),
    Field(description="The caller's own JSON, up to 4,096 bytes. Private, and never changed."),
]
Colour = Literal["white", "black"]


class RoundRange(Part):
    """Rounds `first_round` to `last_round`, both included."""

    first_round: RoundNumber = 1
    last_round: RoundNumber | None = Field(None, description="Left out: to the end.")

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if self.last_round is not None and self.last_round < self.first_round:
            raise ValueError(N_("the last round comes before the first. Swap them"))
        return self

    def covers(self, round: int) -> bool:
        return self.first_round <= round <= (self.last_round or MAX_ROUNDS)
