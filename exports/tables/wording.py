"""How entrants, results and byes are worded in every table."""

from collections.abc import Mapping

from pairwright.exports.languages import N_
from pairwright.exports.tables.table import Worded
from pairwright.model.document import ByeKind, Colour, Entrant, Result, Tournament
from pairwright.model.document.rounds import Contest
from pairwright.model.games import Sides
from pairwright.model.outcomes import OUTCOMES_OF_RESULT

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


def worded_score(game: Contest, *, reversed: bool = False) -> Worded:
    """`2-1`, `1-1-1` with a drawn game, or each set. Nothing for a game that was not played."""
    if game.score is None or not OUTCOMES_OF_RESULT[game.result][0].was_played:
        return Worded(None, "")
    parts = [[*part[:: -1 if reversed else 1]] for part in game.sets or [game.score]]
    parts[0] += [game.drawn_games] if game.drawn_games and not game.sets else []
    dash = "–" if len(parts) > 1 else " – "
    return Worded(
        " ".join("-".join(map(str, part)) for part in parts),
        "  ".join(dash.join(str(side).replace("-", "−") for side in part) for part in parts),
    )


def worded_game(game: Contest, *, reversed: bool = False) -> Worded:
    """Programs read the result. People read the score, where the game has one."""
    result = worded_result(game.result, reversed=reversed)
    return Worded(result.value, worded_score(game, reversed=reversed).text or result.text)


def side_keys(tournament: Tournament) -> tuple[str, str]:
    """What a spreadsheet calls the two sides."""
    return ("white", "black") if tournament.has_colours else ("first", "second")


def side_word(tournament: Tournament, side: Colour) -> str:
    """White or Black, home or away, in English. Blank where the sides do not differ."""
    return tournament.side_names[side == "black"] if tournament.has_sides else ""


def titled_name(entrant: Entrant) -> Worded:
    """People see a chess title before the name."""
    return Worded(entrant.shown_name, f"{entrant.label('title')} {entrant.shown_name}".lstrip())


def for_sides(titles: Mapping[str, str], sides: Sides) -> dict[str, str]:
    """Titles of figures. That of `colour_faults` is about home and away, or is left out."""
    found = dict(titles)
    if sides == "none":
        del found["colour_faults"]
    elif sides == "home-away":
        found["colour_faults"] = N_("Players without their turn at home or away")
    return found
