"""No code, id or field path reaches a person, in any language."""

import re
from string import Formatter

import pytest

from pairwright.exports.languages import languages, translator
from pairwright.model.notices import TEMPLATES
from pairwright.model.systems import SYSTEMS
from tools.catalogues import extract

MESSAGES = extract()
# Placeholders that hold what programs call a thing. Its words come as `title` or `..._words`.
CODED = {"criterion", "rules", "system", "field", "setting", "code", "op"}
WORDS_OF_PROGRAMS = re.compile(r"`|(?<![\w-])[a-z]+_[a-z_]+|\b[a-z]{2,}\.[a-z_]{4,}\b")
# These are said to someone who runs a server or writes a request, about their own commands.
FOR_PROGRAMMERS = {"bad-webhook-address", "key-required", "no-keys", "no-such-key", "no-webhook"}
FILE_NAMES = re.compile(r"\w+\.(json|zip|txt|xml|html?)\b")


def codes_in(text, is_notice):
    parts = list(Formatter().parse(text))
    prose = FILE_NAMES.sub("", " ".join(literal for literal, *_ in parts))
    codes = {code for code in (*TEMPLATES, *SYSTEMS) if code.count("-") > 1 or code in SYSTEMS}
    return [
        *({name for _, name, *_ in parts} & CODED if is_notice else ()),
        *WORDS_OF_PROGRAMS.findall(prose),
        *(word for word in re.findall(r"(?<![\w-])[a-z]+(?:-[a-z0-9]+)+", prose) if word in codes),
    ]


@pytest.mark.parametrize("language", languages())
def test_every_message_is_in_plain_words(language):
    _, exempt = translator(language), {TEMPLATES[code] for code in FOR_PROGRAMMERS}
    notices = set(TEMPLATES.values())
    found = {
        message: codes_in(_(message), message in notices) for message in MESSAGES.keys() - exempt
    }
    assert {_(message): codes for message, codes in found.items() if codes} == {}
