"""An event's log in words: what was done, where, and each value before and after."""

import re
from dataclasses import astuple, dataclass
from typing import Any

from pairwright.exports.languages import N_, Translate
from pairwright.exports.tables.wording import BYES, worded_result
from pairwright.model.field_words import FIELD_WORDS
from pairwright.model.seeding import alphabetical
from pairwright.service.console.labels import ACTIONS, CRITERIA
from pairwright.service.console.rule_fields import FIELDS
from pairwright.service.events.event import Event
from pairwright.service.events.history import Line
from pairwright.service.events.log import Logged

_LINES_SHOWN = 200
_NOTHING = "—"

# Where a change needs other words than the Rules page or the document has for the field.
_LABELS = {
    "section": N_("Section"),
    "name": N_("Name"),
    "public": N_("Public"),
    "entry": N_("Entry"),
    "round": N_("Games"),
    "game": N_("Pair"),
    "bye": N_("Bye"),
    "draft": N_("Draft"),
    "home": N_("At home"),
    "rated": N_("Counts for ratings"),
    "table": N_("Fixed table"),
    "mcmahon_correction": N_("McMahon correction"),
    "checked_in": N_("Checked in"),
    "first_round": N_("First round"),
    "booked_byes": N_("Booked bye"),
    "forced_pairs": N_("Forced pair"),
    "forbidden_pairs": N_("Forbidden pair"),
    "adjustments": N_("Bonus or penalty"),
    "line_ups": N_("Line-up"),
    "entry_limits.min_rating": N_("Lowest rating"),
    "entry_limits.max_rating": N_("Highest rating"),
    "entry_limits.min_age": N_("Lowest age"),
    "entry_limits.max_age": N_("Highest age"),
    "standings.tiebreaks": N_("Tie-breaks"),
    "pairing.separations": N_("Keeping apart"),
    "pairing.criteria": N_("What matters most"),
    "pairing.weights": N_("Weights"),
    "pairing.limits": N_("Limits on club games"),
    "pairing.rules": N_("Your own rules"),
}
# What a list's item shows of itself. The line gives its round and whom it is about.
_PARTICULARS = ("name", "label", "points", "reason", "players", "at_most", "forbid", "minimise")


@dataclass(frozen=True)
class Altered:
    where: str
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class WordedChange:
    logged: Logged
    what: str
    lines: list[Altered]
    more: int
    """Lines left out."""
    about: str
    """For a change that was logged without lines: what was asked."""

    @property
    def summary(self) -> str:
        first = self.lines[0] if self.lines else None
        parts = [first.where, f"{first.label}: {first.before} → {first.after}"] if first else []
        return " · ".join(filter(None, [self.what, self.about, *parts]))

    def mentions(self, text: str) -> bool:
        """Whatever the accents. `Table 1` is not found in `Table 12`."""
        parts = [self.what, self.about, *(part for line in self.lines for part in astuple(line))]
        pattern = re.escape(alphabetical(text)) + ("(?![0-9])" if text[-1:].isdigit() else "")
        return not text or bool(re.search(pattern, alphabetical("\n".join(parts))))


def in_words(logged: Logged, event: Event, _: Translate) -> WordedChange:
    edit: dict[str, Any] = next(iter(logged.detail.get("edits", ())), {})
    code = edit.get("op", logged.action)
    code = "away" if code == "withdraw" and edit.get("until") else code
    # A score says all that the result beside it would.
    scored = {_place(line) for line in logged.lines if line.field == "score"}
    lines = [line for line in logged.lines if line.field != "result" or _place(line) not in scored]
    return WordedChange(
        logged,
        _(ACTIONS.get(code, ACTIONS["change-event"])),
        [_altered(line, _) for line in lines[:_LINES_SHOWN]],
        len(lines[_LINES_SHOWN:]),
        "" if lines else _asked(logged, edit, event, _),
    )


def _place(line: Line) -> tuple[object, ...]:
    return line.section_id, line.round, line.table, line.board, None in (line.before, line.after)


def _asked(logged: Logged, edit: dict[str, Any], event: Event, _: Translate) -> str:
    ids = [logged.detail["section"]] if "section" in logged.detail else logged.detail.get("rounds")
    sections = [section for section in event.sections if section.id in (ids or ())]
    names = {id: name for section in sections for id, name in section.tournament.names.items()}
    who = edit.get("player") or edit.get("team") or ""
    line = Line(
        section=", ".join(section.name for section in sections),
        who=[who.get("name", "") if isinstance(who, dict) else names.get(who, who)],
        field="",
        **{name: edit.get(name) for name in ("round", "table", "board")},
    )
    return " · ".join(filter(None, [_where(line, _), worded_result(edit.get("result")).text]))


def _where(line: Line, _: Translate) -> str:
    parts = [
        line.section,
        line.round and _("Round {round}").format(round=line.round),
        line.table and _("Table {table}").format(table=line.table),
        line.board and _("Board {board}").format(board=line.board),
        line.field != "entry" and " – ".join(line.who),
    ]
    return " · ".join(str(part) for part in parts if part)


def _altered(line: Line, _: Translate) -> Altered:
    field = FIELDS.get(line.field)
    usual = field.label if field else FIELD_WORDS.get(line.field, N_("Another setting"))
    label = _LABELS.get(line.field, usual)
    before, after = (_shown(line.field, value, _) for value in (line.before, line.after))
    return Altered(_where(line, _), _(label), before or _NOTHING, after or _NOTHING)


def _shown(field: str, value: Any, _: Translate) -> str:
    match field, value:
        case _, None:
            return ""
        case _, bool():
            return _("Yes") if value else _("No")
        case "result", _:
            return worded_result(value).text
        case "score" | "game", _:
            return " – ".join(map(str, value))
        case "sets", _:
            return " ".join(f"{first}–{second}" for first, second in value)
        case ("bye", str(kind)) | ("booked_byes", {"kind": kind}):
            return _(BYES[kind])  # type: ignore[index]
        case "away", {"first_round": first, "last_round": last}:
            return _away(first, last, _)
        case "pairing.criteria", str():
            return _(CRITERIA.get(value, value))
        case "labels" | "pairing.weights", dict():
            return ", ".join(f"{name}: {item}" for name, item in value.items())
        case _, dict():
            shown = (_shown(name, value.get(name), _) for name in _PARTICULARS)
            return " ".join(filter(None, shown)) or _("Yes")
        case _, list():
            return "; ".join(_shown(field, item, _) or _NOTHING for item in value)
    choices = FIELDS[field].choices if field in FIELDS else {}
    return _(choices[value]) if value in choices else str(value)


def _away(first: int, last: int | None, _: Translate) -> str:
    if last is None:
        return _("Withdrawn from round {round}").format(round=first)
    text = _("Away in round {round}") if first == last else _("Away in rounds {first} to {last}")
    return text.format(round=first, first=first, last=last)
