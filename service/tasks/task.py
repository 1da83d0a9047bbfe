"""What a task is: options, a function of a tournament, and the bytes that it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from types import UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.fields import FieldInfo

from pairwright.exports.files import Reading, Written
from pairwright.exports.tables import Table
from pairwright.model.document import Part, SystemName
from pairwright.model.document.base import RoundNumber
from pairwright.model.notices import Notice, Refusal
from pairwright.model.pairing import SolverName

if TYPE_CHECKING:
    from pairwright.model.whole_event import AuditCounts

# A query string sends each of these as a list, the command line and jobs as text or a list.
Codes = Annotated[list[str], BeforeValidator(lambda given: split_at_commas(given))]
# For values that may hold commas. Each is given on its own: a query repeats the parameter.
Texts = Annotated[
    list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
]
Seconds = Annotated[float, Field(gt=0, le=86_400)]
TableFormat = Literal["json", "table", "csv", "xlsx", "pdf"]
Paper = Annotated[Literal["a4", "letter"], BeforeValidator(lambda given: str(given).lower())]


def split_at_commas(given: Any) -> Any:
    given = [given] if isinstance(given, str) else given
    if not isinstance(given, list):
        return given
    return [part.strip() for item in given for part in str(item).split(",") if part.strip()]


class SeveralTables(Refusal):
    code = "several-tables"
    message = "This gives {count} tables, and a CSV file holds one. Ask for xlsx or json."


class Parameters(Part):
    """What a caller sends. FastAPI cannot take a model that is only built on first use."""

    model_config = ConfigDict(defer_build=False)


class Options(Parameters):
    language: str = Field("en", max_length=35, description="Of tables and sheets: en, es, zh-TW.")


class SolvingOptions(Options):
    system: SystemName | None = Field(None, description="Left out: the file's.")
    solver: SolverName = Field("auto", description="`auto` takes the quickest way to a proof.")
    time_limit: Seconds | None = Field(None, description="Seconds to search for a round.")
    total_rounds: RoundNumber | None = Field(None, description="Left out: the file's.")


@dataclass(frozen=True)
class Output(Written):
    ok: bool = True
    """False where a check found a fault."""
    counts: "AuditCounts | None" = None
    """What a check found, for a table of many."""


@dataclass(frozen=True)
class Task:
    summary: str
    options: type[Options]
    run: Callable[[Reading, Any], Output]
    result: type[BaseModel] | UnionType | None = None
    """The shape of its JSON, if it has one."""
    needs_file: bool = True

    @property
    def format_option(self) -> str | None:
        """The option that chooses what kind of file it gives."""
        return next((name for name in ("format", "to") if name in self.options.model_fields), None)

    @property
    def formats(self) -> list[str]:
        option = self.format_option
        return choices_in(self.options.model_fields[option]) if option else []


def kinds_in(annotation: Any) -> set[Any]:
    """The types that an annotation mentions, such as `list` and `int`."""
    origin = get_origin(annotation)
    return {origin or annotation}.union(*map(kinds_in, _inner(annotation)))


def choices_in(field: FieldInfo) -> list[str]:
    """The values that an option is limited to, if it is."""

    def listed(annotation: Any) -> list[Any]:
        if get_origin(annotation) is Literal:
            return list(get_args(annotation))
        return [value for inner in _inner(annotation) for value in listed(inner)]

    extra: Any = field.json_schema_extra or {}
    return [str(value) for value in extra.get("enum") or listed(field.annotation)]


def _inner(annotation: Any) -> tuple[Any, ...]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    return () if origin is Literal else arguments[:1] if origin is Annotated else arguments


def as_output(written: Written, warnings: Sequence[Notice] = ()) -> Output:
    return Output(written.data, written.media_type, written.suffix, [*warnings, *written.warnings])


def as_text(text: str, warnings: Sequence[Notice], suffix: str = ".txt") -> Output:
    return Output(text.encode(), "text/plain; charset=utf-8", suffix, list(warnings))


def rendered(
    reading: Reading,
    result: BaseModel,
    format: TableFormat,
    tables: Callable[[], Sequence[Table]],
    *,
    ok: bool = True,
    language: str = "en",
    paper: str = "a4",
) -> Output:
    """A result in the format asked for. The file's repairs come first among its warnings."""
    warnings = [*reading.warnings, *getattr(result, "warnings", ())]
    if format == "json":
        text = result.model_copy(update={"warnings": warnings}).model_dump_json()
        return Output(f"{text}\n".encode(), "application/json", ".json", warnings, ok)
    if format == "table":
        from pairwright.exports.plain_text import plain_text

        return replace(as_text("\n".join(map(plain_text, tables())), warnings), ok=ok)
    if format == "pdf":
        from pairwright.exports.pdf import print_document

        name, last = reading.titled.name, reading.tournament.rounds_paired
        draft = reading.is_draft and getattr(result, "round", None) == last
        printed = print_document(name, tables(), paper=paper, language=language, draft=draft)
        return replace(as_output(printed, warnings), ok=ok)
    from pairwright.exports.spreadsheets.writing import write_csv, write_xlsx

    written = write_csv(_only(tables())) if format == "csv" else write_xlsx(*tables())
    return replace(as_output(written, warnings), ok=ok)


def _only(tables: Sequence[Table]) -> Table:
    if len(tables) > 1:
        raise SeveralTables(field="format", count=len(tables))
    return tables[0]
