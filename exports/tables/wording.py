"""How entrants, results and byes are worded in every table."""

from pairwright.exports.languages import N_
from pairwright.exports.tables.table import Worded
from pairwright.model.document import ByeKind, Colour, Entrant, Result

BYES: dict[ByeKind, str] = {
    "pairing": N_("Bye"),
    "full": N_("Full-point bye"),
    "half": N_("Half-point bye"),
    "zero": N_("Zero-point bye"),
}
COLOURS: dict[Colour, str] = {"white": N_("White"), "black": N_("Black")}

_SIGNS = {"1/2": "½", "-": "−"}


def worded_result(result: Result | None, *, reversed: bool = False) -> Worded:
    """White's result, then Black's, or the other way round."""
    if result is None:
        return Worded(None, "")
    is_awarded = len(result) == 2
    sides = list(result) if is_awarded else result.split("-")
    if reversed:
        sides.reverse()
    shown = (" : " if is_awarded else " – ").join(_SIGNS.get(side, side) for side in sides)
    return Worded(("" if is_awarded else "-").join(sides), shown)


def titled_name(entrant: Entrant) -> Worded:
    """People see a chess title before the name."""
    return Worded(entrant.shown_name, f"{entrant.label('title')} {entrant.shown_name}".lstrip())
