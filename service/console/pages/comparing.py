"""Ways to pair a round or a whole event, side by side; and the audit of an event."""

from typing import Any

from fastapi import Response

from pairwright.exports import Reading
from pairwright.exports.languages import N_
from pairwright.exports.pairing_list import text_of
from pairwright.exports.reports.whole_event import event_report
from pairwright.exports.tables.analysis import candidate_title, measure_title, value_cell
from pairwright.exports.tables.proof import proof
from pairwright.model.analysis import Candidate, Comparison
from pairwright.model.document import MAX_ROUNDS, Tournament
from pairwright.model.notices import Notice
from pairwright.model.whole_event import EventComparison
from pairwright.service.console.candidates import as_options, settings_for, solvers_for, systems_for
from pairwright.service.console.forms import Field
from pairwright.service.console.report_parts import shown_parts
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.score_groups import picture_of
from pairwright.service.console.visits import Visit
from pairwright.service.tasks import prepare, run_on
from pairwright.service.tasks.compare import compare_with
from pairwright.service.web.downloads import disposition

pages = Pages()

_FILE = Field(
    "file",
    N_("A pairing from elsewhere"),
    "file",
    N_("Another program's list of pairs, or a tournament file that holds the round."),
)


def _offers(visit: Visit) -> dict[str, Candidate]:
    _, event = visit.translate, visit.tournament
    return solvers_for(event) | systems_for(event, _, only_swiss=True) | settings_for(event, _)


def _round_field(visit: Visit) -> Field:
    _, tournament = visit.translate, visit.tournament
    last = min(tournament.rounds_paired + 1, tournament.total_rounds or MAX_ROUNDS)
    rounds: dict[int | str, str] = (
        {"all": _("Every round so far")} if tournament.rounds_paired else {}
    )
    rounds |= {round: _("Round {round}").format(round=round) for round in range(1, last + 1)}
    return Field("round", N_("Round"), "choice", choices=rounds, required=True)


@pages.at(f"{SECTION}/compare")
def comparison(visit: Visit) -> Response:
    return _page(visit)


def _page(visit: Visit, **found: Any) -> Response:
    tournament, offers = visit.tournament, _offers(visit)
    usual = list(solvers_for(tournament)) or list(offers)[:1]
    return visit.render(
        "compare.html",
        offers=offers,
        ticked=visit.texts("with") if visit.action else usual,
        round_field=_round_field(visit),
        values={"round": max(tournament.rounds_paired, 1)},
        file=_FILE,
        **{"compared": None, "parts": []} | found,
    )


def _options(visit: Visit) -> dict[str, Any]:
    round = visit.read([_round_field(visit)])["round"]
    ticked = [offer for name, offer in _offers(visit).items() if name in visit.texts("with")]
    return as_options(ticked) | {
        "solvers": [offer.solver for offer in ticked if offer.solver],
        "language": visit.language,
        **({"all_rounds": True} if round == "all" else {"round": round}),
    }


@comparison.action
def run(visit: Visit) -> Response:
    language, tournament = visit.language, visit.tournament
    if visit.text("print"):
        options = _options(visit) | {"format": "pdf"}
        return _pdf(
            visit, visit.runner.call(_printed, _reading(visit), options, visit.uploads(_FILE))
        )
    found = visit.runner.call(_compared, tournament, _options(visit), visit.uploads(_FILE))
    if isinstance(found, EventComparison):
        parts = shown_parts(event_report(found, language=language))
        return _page(visit, parts=parts, warnings=found.warnings)
    return _page(
        visit,
        compared=found,
        titled=lambda notice: _with_titles(notice, visit),
        title_of=lambda card: candidate_title(card.name, visit.translate),
        proof_of=lambda card: proof(card.status, card.method, language),
        measure_title=lambda measure: measure_title(measure, language),
        measures=[
            m for m in found.measures if any(c.criteria.get(m.name) for c in found.candidates)
        ],
        value_cell=value_cell,
        names=tournament.names,
        pictures=[picture_of(found, card) for card in found.candidates],
        differing={(board.white, board.black) for board in found.boards},
    )


@pages.at(f"{SECTION}/audit.pdf")
def audit(visit: Visit) -> Response:
    options = {"format": "pdf", "language": visit.language}
    return _pdf(visit, visit.runner.call(run_on, "check", _reading(visit), options).data)


def _reading(visit: Visit) -> Reading:
    return Reading(visit.tournament, "json", event=visit.stored.event.name)


def _pdf(visit: Visit, data: bytes) -> Response:
    headers = disposition(visit.section.name, ".pdf")
    return Response(data, media_type="application/pdf", headers=headers)


def _outside(files: list[tuple[str, bytes]]) -> dict[str, list[str]]:
    return {"pairing": [text_of(data) for _, data in files], "pairing_name": [n for n, _ in files]}


def _compared(
    tournament: Tournament, options: dict[str, Any], files: list[tuple[str, bytes]]
) -> Comparison | EventComparison:
    _, parsed = prepare("compare", Reading(tournament, "json"), options | _outside(files))
    return compare_with(tournament, parsed)


def _printed(reading: Reading, options: dict[str, Any], files: list[tuple[str, bytes]]) -> bytes:
    return run_on("compare", reading, options | _outside(files)).data


def _with_titles(notice: Notice, visit: Visit) -> Notice:
    """A verdict names the candidates as their columns do."""

    def titled(value: Any) -> Any:
        if isinstance(value, list):
            return [titled(item) for item in value]
        return candidate_title(value, visit.translate) if isinstance(value, str) else value

    names = {
        k: titled(v) for k, v in notice.params.items() if k in ("name", "names", "best", "others")
    }
    return notice.model_copy(update={"params": notice.params | names})
