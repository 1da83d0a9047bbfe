"""Write the model of a round for another solver."""

from typing import Literal

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.model.document.base import RoundNumber, Text
from pairwright.service.tasks.task import Output, SolvingOptions, Task
from pairwright.solver.analysis.export import export_model

_FILES = {
    "lp": ("text/plain; charset=utf-8", ".lp"),
    "mps": ("text/plain; charset=utf-8", ".mps"),
    "cpsat": ("application/x-protobuf", ".pb"),
}


class ModelOptions(SolvingOptions):
    to: Literal["lp", "mps", "cpsat"] = Field("lp", description="`cpsat` is a CpModelProto.")
    round: RoundNumber | None = Field(None, description="Left out: the next.")
    criterion: Text | None = Field(
        None, description="To minimise, with those before it at their best. Left out: the last."
    )


def _run(reading: Reading, options: ModelOptions) -> Output:
    data = export_model(
        reading.tournament,
        options.to,
        round=options.round,
        criterion=options.criterion,
        time_limit=options.time_limit,
    )
    return Output(data, *_FILES[options.to], reading.warnings)


TASK = Task("Export the model of a round", ModelOptions, _run)
