"""What every reader and writer hands back."""

from dataclasses import dataclass, field

from pairwright.model.document import Tournament
from pairwright.model.notices import Notice


@dataclass(frozen=True)
class Reading:
    """A file as a document, with each repair that reading it needed."""

    tournament: Tournament
    format: str
    warnings: list[Notice] = field(default_factory=list)


@dataclass(frozen=True)
class Written:
    """A file's bytes, with a warning for whatever its format could not hold."""

    data: bytes
    media_type: str
    suffix: str
    warnings: list[Notice] = field(default_factory=list)
