"""How a round was found, and what was proved about it, in a sentence."""

from collections.abc import Sequence

from pairwright.exports.languages import ENGLISH, N_, translator
from pairwright.model.pairing import Method

METHODS: dict[Method, str] = {
    "assignment": N_("assignment relaxation"),
    "cpsat": "CP-SAT",
    "cbc": "CBC",
    "blossom": N_("blossom matching"),
    "brackets": N_("bracket by bracket"),
    "schedule": N_("fixed schedule"),
}


def methods(method: Sequence[Method], language: str = ENGLISH) -> str:
    """What ran, in order."""
    _ = translator(language)
    return ", ".join(_(METHODS[name]) for name in method)


def proof(status: str, method: Sequence[Method], language: str = ENGLISH) -> str:
    """A schedule or a rulebook's procedure is followed: no solver has proved anything of it."""
    _ = translator(language)
    if status != "optimal":
        sentence = _("Legal, but not proved optimal.")
    elif "schedule" in method:
        return _("Taken from the fixed schedule.")
    elif "brackets" in method:
        return _("Paired bracket by bracket, by the system's own procedure.")
    else:
        sentence = _("Proved optimal.")
    if not method:
        return sentence
    ran = _("Method: {methods}.").format(methods=methods(method, language))
    return f"{sentence} {ran}"
