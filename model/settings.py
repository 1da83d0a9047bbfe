"""Settings that only some systems act on. The others refuse them, and never pass them over."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pairwright.model.document import Part, Tournament
from pairwright.model.notices import N_, Notice, Phrase, Refusal
from pairwright.model.points import show_points
from pairwright.model.systems import SYSTEMS, SystemInfo


class SettingNotHonoured(Refusal):
    code = "setting-not-honoured"
    message = (
        "The system “{system_words}” cannot use {setting_words}. "
        "Remove that setting, or choose a system that can: {systems_words}."
    )


SETTING_LEFT_OUT = Phrase(
    "setting-left-out",
    "The system “{system_words}” cannot use {setting_words}, so it pairs without.",
)


class UnplayedAboveWin(Refusal):
    code = "unplayed-above-win"
    message = (
        "Under the system “{system_words}”, {what_words} cannot be worth more than a win. "
        "Lower it from {points} to {win} or less."
    )


ABOVE_WIN = Phrase(
    "scoring-above-win", "This event gives {points} for {what_words}, and only {win} for a win."
)
RULING_AS_SCORE = Phrase(
    "ruling-looks-like-score",
    "In round {round}, the result {result} of {first} against {second} counts as {ruling_words}. "
    "If it was the score of a draw, enter it again as a score.",
)

_UNPLAYED = {
    "pairing_bye": N_("the pairing bye"),
    "full_bye": N_("a full-point bye"),
    "half_bye": N_("a half-point bye"),
    "zero_bye": N_("a zero-point bye"),
    "forfeit_win": N_("a win by forfeit"),
    "forfeit_loss": N_("a loss by forfeit"),
    "absence": N_("an absence"),
    "late_entry": N_("a round missed before a late entry"),
}
_RULINGS_SHOWN = 5
_RULINGS = {"1-1": N_("a win for both"), "0-0": N_("a loss for both")}


@dataclass(frozen=True)
class Setting:
    words: str
    items: Callable[[Any], bool] | None = None
    """For a list: which of its items are meant."""
    path: str = ""
    """Its place in the document, where that is not its key."""


SETTINGS = {
    "pairing.separations": Setting(
        N_("separations of clubs, countries or other labels"), lambda s: s.strength != "off"
    ),
    "pairing.separations.up-to-gap": Setting(
        N_("a separation that is traded against score gaps"),
        lambda s: s.strength == "up-to-gap",
        "pairing.separations",
    ),
    "pairing.rules.forbid": Setting(
        N_("your own rules that forbid games"), lambda r: r.forbid is not None, "pairing.rules"
    ),
    "pairing.rules": Setting(
        N_("your own rules on costs, counts or the bye"), lambda r: r.forbid is None
    ),
    "pairing.colour_limits": Setting(N_("colour limits of your choice")),
    "pairing.criteria": Setting(N_("another order of criteria")),
    "pairing.weights": Setting(N_("weights for criteria")),
    "pairing.limits": Setting(N_("limits on games within a club or other label")),
    "pairing.within_group": Setting(N_("another way to pair within a score group")),
    "pairing.rematches": Setting(N_("rematches where nothing else is possible")),
    "pairing.pending_as_draw": Setting(N_("unfinished games counted as draws")),
    "pairing.baku": Setting(N_("Baku acceleration")),
    "virtual_points": Setting(N_("virtual points")),
    "go.preset": Setting(N_("OpenGotha's way of pairing")),
    "go.opengotha": Setting(N_("OpenGotha's weights")),
    "go.mcmahon.seeding": Setting(N_("McMahon seeding within a score group")),
    "matches.colour_model": Setting(N_("FIDE's types of colour preference for teams")),
    "matches.secondary_for_colours": Setting(N_("a choice of which scores decide colours")),
    "schedule.cycles": Setting(N_("more than one cycle")),
    "schedule.swap_last_rounds": Setting(N_("another order of a cycle's last two rounds")),
    "schedule.third_place": Setting(N_("a match for third place")),
    "schedule.grand_final_reset": Setting(N_("a grand final without a second match")),
}


def refuse_unhonoured_settings(tournament: Tournament, before: Tournament | None = None) -> None:
    """Refuse a setting that the event's system would not act on.

    Opening a document never calls this, so that whatever was stored still opens. An edit gives
    the event as it was `before`, and is then refused only for what it brings in.
    """
    known = set(_unhonoured(before)) if before and before.system == tournament.system else set()
    faults = [
        SettingNotHonoured(
            field=SETTINGS[key].path or key,
            systems_words=[system.title for system in SYSTEMS.values() if key in system.honours],
            **_about(key, tournament.system_info),
        )
        for key in _unhonoured(tournament)
        if key not in known
    ]
    if faults:
        faults[0].details = [fault.notice for fault in faults[1:]]
        raise faults[0]
    if tournament.system_info.is_fide:
        old = _above_win(before) if before and before.system == tournament.system else {}
        for field, about in _above_win(tournament).items():
            if field not in old:
                raise UnplayedAboveWin(
                    field=field, system_words=tournament.system_info.title, **about
                )


def scoring_warnings(tournament: Tournament, rounds: int) -> list[Notice]:
    """Points that are probably not what the organiser meant."""
    warnings = [ABOVE_WIN(**about) for about in _above_win(tournament).values()]
    if tournament.game_info.has_scores:
        rulings = (
            RULING_AS_SCORE(
                round=number,
                result=game.result,
                first=tournament.names[game.white],
                second=tournament.names[game.black],
                ruling_words=_RULINGS[game.result],
            )
            for number, round in enumerate(tournament.rounds[:rounds], 1)
            for game in round.games
            if game.result in _RULINGS
        )
        warnings += islice(rulings, _RULINGS_SHOWN)
    return warnings


def _above_win(tournament: Tournament) -> dict[str, dict[str, Any]]:
    """By field: each round without a game that is worth more than any game won."""
    scoring = tournament.scoring
    win = max(scoring.win, scoring.black_win or scoring.win)
    values = [(f"scoring.{key}", _UNPLAYED[key], getattr(scoring, key), win) for key in _UNPLAYED]
    if tournament.teams:
        rules, bye = tournament.matches, _UNPLAYED["pairing_bye"]
        values.append(("matches.bye_match_points", bye, rules.bye_match_points, rules.win))
    return {
        field: {"what_words": words, "points": show_points(points), "win": show_points(most)}
        for field, words, points, most in values
        if points is not None and points > most
    }


def without_unhonoured_settings(tournament: Tournament) -> tuple[Tournament, list[Notice]]:
    """The event as its system can pair it, with a warning for each setting that had to go.

    It is for trying an event under another system than its own.
    """
    warnings = []
    for key in list(_unhonoured(tournament)):
        setting = SETTINGS[key]
        tournament = _without(tournament, (setting.path or key).split("."), setting)
        warnings.append(SETTING_LEFT_OUT(**_about(key, tournament.system_info)))
    return tournament, warnings


def _about(key: str, system: SystemInfo) -> dict[str, Any]:
    setting = SETTINGS[key]
    return {
        "system": system.name,
        "setting": setting.path or key,
        "system_words": system.title,
        "setting_words": setting.words,
    }


def _unhonoured(tournament: Tournament) -> Iterator[str]:
    for key, setting in SETTINGS.items():
        if key in tournament.system_info.honours:
            continue
        *parents, name = (setting.path or key).split(".")
        part: Part = tournament
        for parent in parents:
            part = getattr(part, parent)
        if name in part.model_fields_set:
            value = getattr(part, name)
            if any(map(setting.items, value)) if setting.items else value != _default(part, name):
                yield key


def _without(part: Any, path: list[str], setting: Setting) -> Any:
    name, *rest = path
    if rest:
        value = _without(getattr(part, name), rest, setting)
    elif setting.items:
        value = [item for item in getattr(part, name) if not setting.items(item)]
    else:
        value = _default(part, name)
    return part.model_copy(update={name: value})


def _default(part: Part, name: str) -> Any:
    return type(part).model_fields[name].get_default(call_default_factory=True)
