"""Gives a command the options of its task, so that none is stated twice."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer
from pydantic.fields import FieldInfo

from pairwright.service.tasks.task import Task, choices_in, kinds_in

_ALSO_SPELT = {"k_factor": ["--k"], "locked": ["--lock"], "arrivals": ["--arrived"]}
# The command makes these from the files that it is given.
_NOT_TYPED = ("pairing", "pairing_name")
_LONGEST_METAVAR = 40


def with_options(function: Callable[..., None], task: Task) -> Callable[..., None]:
    """The function's own parameters, then each option of the task that it does not name.

    Values reach the task as they were typed, and the task checks them. None means left out.
    """
    own = [p for p in signature(function).parameters.values() if p.kind != p.VAR_KEYWORD]
    named = {*_NOT_TYPED, *(parameter.name for parameter in own)}
    fields = task.options.model_fields
    # The task's own options lead, and those that every task has come last.
    order = sorted(fields, key=lambda name: name not in task.options.__annotations__)
    parameters = own + [_parameter(name, fields[name]) for name in order if name not in named]

    def command(**given: Any) -> None:
        function(**given)

    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _parameter(name: str, field: FieldInfo) -> Parameter:
    kinds, flag = kinds_in(field.annotation), name.replace("_", "-")
    help = (field.description or "").replace("Left out:", "Default:").replace("`", "")
    kind: Any = list[str] if list in kinds else str
    metavar: str | None = "|".join(choices_in(field))
    if bool in kinds:
        kind, metavar = bool, None
    elif len(metavar or "") > _LONGEST_METAVAR:
        help, metavar = f"{', '.join(choices_in(field))}. {help}", "NAME"
    elif not metavar:
        metavar = "N" if kinds & {int, float} else "TEXT"
    if not field.is_required() and field.default and name != "format":
        help += f" Default: {field.default}."
    is_switch = kind is bool and field.default is not False
    flags = [f"--{flag}/--no-{flag}" if is_switch else f"--{flag}", *_ALSO_SPELT.get(name, ())]
    option = typer.Option(*flags, metavar=metavar, help=help.strip(), show_default=False)
    return Parameter(
        name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option]
    )
