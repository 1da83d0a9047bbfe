"""Templates in the visitor's language."""

import re
from functools import cache
from pathlib import Path

from fastapi import Request
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pairwright.exports.languages import ENGLISH, find_language, languages, say, translator
from pairwright.exports.tables.proof import proof
from pairwright.exports.tables.table import plain_number
from pairwright.exports.tables.wording import BYES
from pairwright.model.course import has_round_to_pair, planned_rounds
from pairwright.model.points import show_points
from pairwright.model.standings.tables import show_value
from pairwright.service.console import labels, menus
from pairwright.service.console.boards import strength
from pairwright.service.console.forms import value_at

LANGUAGE_COOKIE = "pairwright_language"

_WANTED = re.compile(r"([A-Za-z][\w-]*)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?")
# Each in its own words, so that a visitor can find theirs on a page that they cannot read.
_OWN_NAMES = {"en": "English", "es": "Español", "zh": "繁體中文"}


def language_of(request: Request) -> str:
    """The language chosen at the switch, else the best that the browser asks for."""
    wanted = _WANTED.findall(request.headers.get("accept-language", "")[:200])
    wanted.sort(key=lambda entry: -float(entry[1] or 1))
    tags = [tag for tag, quality in wanted if float(quality or 1)]
    found = map(find_language, [request.cookies.get(LANGUAGE_COOKIE, ""), *tags])
    return next(filter(None, found), ENGLISH)


@cache
def environment(language: str) -> Environment:
    """`_()` gives plain text, so translations are escaped like everything else."""
    made = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.globals |= {
        "gettext": translator(language),
        "language": language,
        "languages": {name: _OWN_NAMES.get(name[:2], name) for name in languages()},
        "labels": labels,
        "menus": menus,
        "byes": BYES,
        "value_at": value_at,
        "planned_rounds": planned_rounds,
        "has_round_to_pair": has_round_to_pair,
        "proof": lambda status, method: proof(status, method, language),
        "strength": strength,
    }
    made.filters |= {
        "said": lambda notice: say(notice, language),
        "points": show_points,
        "number": plain_number,
        "value": show_value,
    }
    return made
