"""The tournament document as a JSON file."""

import json
import re
from collections import Counter
from typing import Any

from pairwright.exports.files import Reading, Written
from pairwright.exports.text import ascii_view, decode, guess_shown, split_lines
from pairwright.model.document import Tournament
from pairwright.model.notices import Refusal
from pairwright.model.validation import parse_tournament

_ALWAYS_WRITTEN = {"format", "game", "system"}
_OBJECT_ON_A_LINE = re.compile(rb'[\r\n][ \t]*\{\s*"\w+"\s*:')


class InvalidJson(Refusal):
    code = "invalid-json"
    message = "The JSON breaks off at line {line}, column {column} ({reason}). Correct it there."


class JsonTooDeep(Refusal):
    code = "json-too-deep"
    message = "The JSON is nested too deeply, or has too long a number, to be a tournament."


class DuplicateKey(Refusal):
    code = "duplicate-key"
    message = "One JSON object has the field {key!r} twice. Keep one and remove the other."


def recognises(data: bytes) -> bool:
    """Also below a stray line or two, or its `"name"` would pass for an entry list's heading."""
    text = ascii_view(data).lstrip()
    return text.startswith((b"{", b"[")) or bool(_OBJECT_ON_A_LINE.search(text[:1000]))


def read(data: bytes) -> Reading:
    text, encoding = decode(data)
    return Reading(parse_tournament(_loaded(text)), "json", guess_shown(text, encoding))


def load(data: bytes) -> Any:
    """Plain data from JSON in any encoding. A repeated key is refused: a value would be lost."""
    return _loaded(decode(data)[0])


def _loaded(text: str) -> Any:
    try:
        return json.loads("\n".join(split_lines(text)), object_pairs_hook=_without_duplicates)
    except json.JSONDecodeError as error:
        raise InvalidJson(line=error.lineno, column=error.colno, reason=error.msg) from None
    except (RecursionError, ValueError):
        raise JsonTooDeep from None


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise DuplicateKey(key=key.encode(errors="replace").decode()[:60])
    return fields


def write(tournament: Tournament) -> Written:
    text = _laid_out(stored_form(tournament))
    return Written(f"{text}\n".encode(), "application/json", ".json")


def stored_form(tournament: Tournament) -> dict[str, Any]:
    """Plain data without defaults, except the basic settings and the results still to fill in."""
    fields = tournament.model_dump(mode="json", exclude_defaults=True)
    fields |= tournament.model_dump(include=_ALWAYS_WRITTEN)
    for round in fields.get("rounds", ()):
        for game in round.get("games", ()):
            for contest in game.get("boards", [game]):
                contest["result"] = contest.pop("result", None)
    return {name: fields[name] for name in Tournament.model_fields if name in fields}


_compact = json.JSONEncoder(ensure_ascii=False).encode


def _laid_out(value: Any, indent: str = "") -> str:
    """A player or a game to a line, so that the file is easy to edit and to compare."""
    inner = indent + "  "
    if isinstance(value, dict) and (not indent or "games" in value or "boards" in value):
        lines = [f"{_compact(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
        brackets = "{}"
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        lines = [_laid_out(item, inner) for item in value]
        brackets = "[]"
    else:
        return _compact(value)
    body = f",\n{inner}".join(lines)
    return f"{brackets[0]}\n{inner}{body}\n{indent}{brackets[1]}"
