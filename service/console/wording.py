"""Notices that name a field of the document or a command, reworded to name the console's forms."""

from pairwright.exports.languages import say
from pairwright.model.notices import Notice, Phrase

REWORDED = {
    code: Phrase(f"console-{code}".replace(".", "-").replace("_", "-"), template)
    for code, template in {
        "baku-needs-rounds": "Baku acceleration depends on the number of rounds. "
        "Set it under Rules.",
        "changed-meanwhile": "This was changed elsewhere after the page was opened. "
        "Check it as it now stands, then repeat your change.",
        "event-complete": "Every round is paired. To play on, add rounds under Rules.",
        "rating-tiebreaks-dropped": "{tiebreaks} cannot be used, as these have no rating: "
        "{players}. Under Rules, say what rating the unrated count as.",
        "too-few-tables": "Tables {first} to {last} are too few for {games} games. "
        "Widen the range of tables.",
        "too-many-rounds": "Rounds already paired: {paired}. Type at least that number.",
        "trf-no-round-count": "Other programs need the number of rounds to pair. "
        "Set it under Rules.",
        "winner-missing": "{first} and {second} finished level in round {round}. Open their table "
        "and say who goes on, then pair again.",
    }.items()
}


def said(notice: Notice, language: str) -> str:
    """A notice as the console says it."""
    phrase = REWORDED.get(notice.code)
    return say(phrase(**notice.params) if phrase else notice, language)
