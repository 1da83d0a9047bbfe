"""Ways to pair one round, side by side: solvers, other settings, or a pairing from a file."""

from typing import Any

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.exports.outside import read_round
from pairwright.model.analysis import Candidate, Comparison
from pairwright.model.document import Tournament
from pairwright.service.console.forms import Field
from pairwright.service.console.labels import SOLVERS, SYSTEMS
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.score_groups import picture_of
from pairwright.service.console.visits import Visit
from pairwright.solver.analysis.compare import PLAYED, compare

pages = Pages()

_FILE = Field(
    "file",
    N_("A pairing from elsewhere"),
    "file",
    N_("Another program's list of pairs, or a tournament file that holds the round."),
)


def _clubs(strength: str) -> dict[str, Any]:
    return {"pairing": {"separations": [{"label": "club", "strength": strength}]}}


def _offers(visit: Visit) -> dict[str, Candidate]:
    """What may be ticked."""
    _, tournament = visit.translate, visit.tournament
    offers = {name: Candidate(name=title, solver=name) for name, title in SOLVERS.items()}
    others = ["weighted", "mcmahon" if tournament.game == "go" else "dutch"]
    for system in ["weighted", "team-swiss"] if tournament.teams else others:
        if system != tournament.system:
            offers[system] = Candidate(name=_(SYSTEMS[system]), system=system)
    is_baku = tournament.pairing.baku
    settings = {
        "clubs-apart": (_("Clubs kept apart"), _clubs("unless-impossible")),
        "clubs-free": (_("Clubs ignored"), _clubs("off")),
        "baku": (
            _("Without acceleration") if is_baku else _("Baku acceleration"),
            {"pairing": {"baku": not is_baku}},
        ),
    }
    if tournament.system in ("weighted", "mcmahon"):
        settings["colours"] = (_("Colours first"), {"pairing": {"criteria": ["colours"]}})
    return offers | {
        name: Candidate(name=title, settings=patch) for name, (title, patch) in settings.items()
    }


def _round_field(visit: Visit) -> Field:
    _, tournament = visit.translate, visit.tournament
    last = min(tournament.rounds_paired + 1, tournament.total_rounds or 99)
    rounds = {round: _("Round {round}").format(round=round) for round in range(1, last + 1)}
    return Field("round", N_("Round"), "choice", choices=rounds, required=True)


@pages.at(f"{SECTION}/compare")
def comparison(visit: Visit) -> Response:
    return _page(visit, None)


def _page(visit: Visit, compared: Comparison | None) -> Response:
    tournament = visit.tournament
    return visit.render(
        "compare.html",
        offers=_offers(visit),
        ticked=visit.texts("with") if visit.action else list(SOLVERS),
        round_field=_round_field(visit),
        values={"round": compared.round if compared else max(tournament.rounds_paired, 1)},
        file=_FILE,
        compared=compared,
        names=tournament.names,
        pictures=[picture_of(compared, card) for card in compared.candidates] if compared else [],
        differing=_differing(compared) if compared else set(),
    )


@comparison.action
def run(visit: Visit) -> Response:
    _, tournament = visit.translate, visit.tournament
    round = visit.read([_round_field(visit)])["round"]
    candidates = [offer for name, offer in _offers(visit).items() if name in visit.texts("with")]
    if not SOLVERS.keys() & visit.texts("with"):
        candidates.append(Candidate(name=_(SYSTEMS[tournament.system])))
    files = visit.uploads(_FILE)
    compared = visit.runner.call(_compare, tournament, round, candidates, files)
    return _page(visit, _with_played_named(compared, _("As it stands")))


def _compare(
    tournament: Tournament, round: int, candidates: list[Candidate], files: list[tuple[str, bytes]]
) -> Comparison:
    outside = [
        Candidate(name=name[:150], pairing=read_round(data, tournament, round))
        for name, data in files
    ]
    return compare(tournament, [*candidates, *outside], round=round)


def _with_played_named(compared: Comparison, name: str) -> Comparison:
    """The round as played joins every comparison by itself, under a name meant for programs."""

    def named(value: Any) -> Any:
        if isinstance(value, list):
            return [named(item) for item in value]
        return name if value == PLAYED else value

    params = {key: named(value) for key, value in compared.verdict.params.items()}
    return compared.replace(
        verdict=compared.verdict.model_copy(update={"params": params}),
        candidates=[card.replace(name=named(card.name)) for card in compared.candidates],
    )


def _differing(compared: Comparison) -> set[tuple[str, str | None]]:
    return {(board.white, board.black) for board in compared.boards}
