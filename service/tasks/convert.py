"""Write an event in another format."""

from typing import Literal

from pairwright.exports import write
from pairwright.exports.files import Reading
from pairwright.service.tasks.task import Options, Output, Task, as_output


class ConvertOptions(Options):
    to: Literal["json", "trf16", "trf26", "egd", "opengotha"] = "json"


def _run(reading: Reading, options: ConvertOptions) -> Output:
    return as_output(write(reading.tournament, options.to), reading.warnings)


TASK = Task("Convert to another format", ConvertOptions, _run)
