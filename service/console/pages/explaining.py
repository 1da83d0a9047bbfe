"""Why an entrant has the opponent that they have, why not another, and swapping them by hand."""

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.model.edits import ForcePair, Swap
from pairwright.model.edits.base import find, paired_round
from pairwright.model.notices import Refusal
from pairwright.service.console.forms import Field, entrant_field
from pairwright.service.console.routing import ROUND, Pages
from pairwright.service.console.visits import Visit, sentences
from pairwright.service.events.pairing import pair_sections
from pairwright.solver.analysis.explain import explain

pages = Pages()


@pages.at(f"{ROUND}/explain")
def explanation(visit: Visit) -> Response:
    tournament = visit.tournament
    round, entrant = paired_round(tournament, visit.path("round")), find(tournament, _id(visit))
    against = visit.query("against") or None
    explained, obstacle = None, None
    try:
        explained = visit.runner.call(
            explain, tournament, round=round, player=entrant.id, against=against
        )
    except Refusal as refusal:
        obstacle = refusal.notice
    return visit.render(
        "explain.html",
        round=round,
        entrant=entrant,
        explained=explained,
        obstacle=obstacle,
        against=against,
        names=tournament.names,
        against_field=_other(visit, "against", N_("Why not against")),
        swap_field=_swap_field(visit),
    )


@explanation.action
def swap(visit: Visit) -> str:
    _, other = visit.translate, visit.read([_swap_field(visit)])["players"]
    visit.edit(Swap(round=visit.path("round"), players=(_id(visit), other)))
    first, second = (find(visit.tournament, id).shown_name for id in (_id(visit), other))
    visit.tell(_("{first} and {second} have changed seats.").format(first=first, second=second))
    return _round_url(visit)


@explanation.action
def force(visit: Visit) -> str:
    """Make the two meet, and pair the rest of the draft around them."""
    _, round = visit.translate, visit.path("round")
    visit.edit(ForcePair(round=round, players=(_id(visit), visit.query("against"))))
    visit.flashes = []
    visit.tell(_("The pair is forced."))
    try:
        pair_sections(visit.events, visit.runner, visit.stored.id, visit.section.id, round=round)
    except Refusal as refusal:
        visit.warn(sentences(refusal))
    return _round_url(visit)


def _id(visit: Visit) -> str:
    return visit.query("id")


def _round_url(visit: Visit) -> str:
    return f"{visit.section_url}/rounds/{visit.path('round')}"


def _swap_field(visit: Visit) -> Field:
    return _other(visit, "players", N_("Change seats with"))


def _other(visit: Visit, name: str, label: str) -> Field:
    round = visit.path("round")
    others = [e for e in visit.tournament.entrants if e.id != _id(visit) and not e.is_away(round)]
    return entrant_field(name, label, others)
