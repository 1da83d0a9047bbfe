"""Notices that name a field of the document or a command, reworded to name the console's forms."""

from pairwright.exports.languages import ENGLISH, say, translator
from pairwright.model.notices import Notice, Phrase
from pairwright.service.console import labels

REWORDED = {
    code: Phrase(f"console-{code}".replace(".", "-").replace("_", "-"), template)
    for code, template in {
        "baku-needs-rounds": "Baku acceleration depends on the number of rounds. "
        "Set it under Rules.",
        "changed-meanwhile": "This was changed elsewhere after the page was opened. "
        "Check it as it now stands, then repeat your change.",
        "dead-end-ahead": "This pairing leads to a dead end: by round {dead_end} no legal pairing "
        "is left. Under Rules, tick Look ahead, then pair this round again.",
        "dead-end-unavoidable": "However this round is paired, the event reaches a dead end: after "
        "this pairing, by round {dead_end}. Plan fewer rounds under Rules, enter more players, or "
        "expect to force a pair.",
        "event-complete": "Every round is paired. To play on, add rounds under Rules.",
        "fixed-schedule": "This section follows a fixed schedule, so there is no choice of pairs "
        "to compare, explain or repair. Enter a forfeit for whoever is absent.",
        "no-mcmahon-bar": "No bar is set, so only {count} start on the top score. For this field, "
        "set the bar to {bar} under Rules.",
        "rating-tiebreaks-dropped": "{tiebreaks} cannot be used, as these have no rating: "
        "{players}. Under Rules, say what rating the unrated count as.",
        "remedy-ease-limit.at_most": "Raise the limit on games within one {label} to {value}.",
        "remedy-ease-limit.not_on_top_boards": "Lower the number of top boards without a game "
        "within one {label} to {value}.",
        "remedy-ease-limit.spread": "Stop spreading the games within one {label}.",
        "remedy-soften": "Let those of the same {label} meet, but only if there is no other way: "
        "the round then has as few such games as it can.",
        "repaired": "Repair of round {round}. Posted boards that change: {changed} of {boards}. "
        "No legal round changes fewer.",
        "seed-bands-assumed": "There are no ranks, so the seeds start in bands of {size}, a win "
        "apart. Under Rules, set other bands, or pair by the number of wins.",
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
    """A notice as the console says it. One that names a `setting` has a sentence for each."""
    setting = notice.params.get("setting")
    phrase = REWORDED.get(f"{notice.code}.{setting}") or REWORDED.get(notice.code)
    return say(_codes_named(phrase(**notice.params) if phrase else notice, language), language)


def _codes_named(notice: Notice, language: str) -> Notice:
    """Codes such as `score-gap` read well enough in an English sentence, but in no other."""
    if language == ENGLISH:
        return notice
    _, params = translator(language), dict(notice.params)
    for name, titles in (("criterion", labels.CRITERIA), ("system", labels.SYSTEMS)):
        if params.get(name) in titles:
            params[name] = _(titles[params[name]])
    return notice.model_copy(update={"params": params})
