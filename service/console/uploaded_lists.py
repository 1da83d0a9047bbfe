"""A file between its preview and its acceptance, and the choices for reading an entry list."""

import base64
import binascii
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pairwright.exports.files import ColumnUse
from pairwright.exports.languages import N_
from pairwright.exports.spreadsheets.columns import REPORT_CODES
from pairwright.exports.spreadsheets.entries import ListOptions, columns_in
from pairwright.model.field_words import FIELD_WORDS
from pairwright.model.notices import Notice, Refusal
from pairwright.service.console.forms import Field
from pairwright.service.console.sessions import FormExpired
from pairwright.service.console.visits import Visit

ENCODING = Field(
    "encoding",
    N_("Text encoding"),
    "choice",
    N_("Change this only if names look wrong."),
    {"": N_("Tell from the file")}
    | {
        name: name
        for name in ("UTF-8", "Windows-1252", "Windows-1250", "Windows-1251", "Big5", "GBK")
    }
    | {"Shift_JIS": "Shift JIS", "EUC-KR": "EUC-KR"},
)
_OF_A_PLAYER = (
    "rating",
    "club",
    "country",
    "title",
    "sex",
    "birth_date",
    "federation_id",
    "k_factor",
)
_USES = {
    "name": N_("Name"),
    "surname": N_("Surname"),
    "second_surname": N_("Second surname"),
    "first_name": N_("First name"),
    "rank": N_("Go rank"),
    **{name: FIELD_WORDS[name] for name in _OF_A_PLAYER},
    "id": N_("Your own id"),
    "seed": N_("Seed"),
    "section": N_("Section"),
    "team": N_("Team"),
    "board": N_("Board"),
    "byes": N_("Requested byes"),
    "status": N_("Whether withdrawn"),
    "label": N_("Only a label"),
    "ignore": N_("Leave it out"),
}


@dataclass(frozen=True)
class Upload:
    """It travels in the form, so nothing is left behind on the server."""

    name: str
    data: bytes

    @classmethod
    def of(cls, visit: Visit, field: Field) -> "Upload":
        """The file that the form carries, else the one that was just chosen."""
        if not visit.text("data"):
            return cls(*visit.uploads(field)[0])
        try:
            return cls(visit.text("file_name"), base64.b64decode(visit.text("data")))
        except (binascii.Error, ValueError):
            raise FormExpired from None

    @property
    def encoded(self) -> str:
        return base64.b64encode(self.data).decode()


def list_options(visit: Visit) -> ListOptions:
    """The encoding, and the columns whose use the user has changed."""
    rows = zip(*map(visit.texts, ("heading", "use", "usual_use")), strict=False)
    columns = {heading: use for heading, use, usual in rows if use != usual}
    return ListOptions(encoding=visit.read([ENCODING])["encoding"], columns=columns)


def column_form(visit: Visit, upload: Upload, read: list[ColumnUse] | None) -> dict[str, Any]:
    """What `columns.html` needs. Without `read`, the list was refused as it is."""
    options = list_options(visit)
    chosen = options["columns"] or {}
    usual = dict(zip(visit.texts("heading"), visit.texts("usual_use"), strict=False))
    if read is None:
        read = []
        with suppress(Refusal):
            read = visit.runner.call(columns_in, upload.data, options["encoding"])
    columns = [
        (
            column,
            chosen.get(column.heading, column.field),
            usual[column.heading] if column.heading in chosen else column.field,
        )
        for column in read
    ]
    return {"upload": upload, "columns": columns, "uses": _USES, "encoding": ENCODING}


def beside_columns(warnings: list[Notice]) -> list[Notice]:
    """Without those that the table of columns shows."""
    return [warning for warning in warnings if warning.code not in REPORT_CODES]
