"""What checking an event answers."""

from typing import Literal

from pydantic import Field

from pairwright.model.document import Part, SystemName
from pairwright.model.notices import Notice
from pairwright.model.version import Answer


class Measure(Part):
    """A criterion, as people read it."""

    name: str
    title: Notice = Field(description="Words that can stand in a sentence.")
    counts: Notice | None = Field(
        None, description="What its value counts, if the title does not say."
    )
    unit: int = Field(1, description="100 where the value is a score in hundredths of a point.")


class Verdict(Part):
    """How one round compares with the system's own."""

    round: int
    verdict: Literal["identical", "different", "illegal"]
    criterion: str | None = Field(
        None, description="If different, the first on which it is worse. Null: equally good."
    )
    rules: list[str] = Field(default_factory=list, description="If illegal, those it breaks.")
    titles: list[Notice] = Field(
        default_factory=list, description="That criterion, or those rules, in words."
    )
    reasons: list[Notice] = Field(default_factory=list)
    played: list[tuple[str, str | None]] = Field(
        default_factory=list, description="White and Black of the boards that differ; null: bye."
    )
    expected: list[tuple[str, str | None]] = Field(
        default_factory=list, description="The system's boards in their place."
    )

    @property
    def is_fault(self) -> bool:
        return self.verdict == "illegal" or self.criterion is not None


class Check(Answer):
    system: SystemName
    ok: bool = Field(description="No round is illegal, or worse than the system's own.")
    rounds: list[Verdict]
    warnings: list[Notice]
