"""The seeding: by a method, by lot, or in the order that the arbiter drags it into."""

import secrets

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.model.edits import ChangeSettings, Reseed
from pairwright.model.seeding import seeded
from pairwright.service.console.forms import Field
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.visits import Visit

pages = Pages()

_METHOD = Field(
    "seeding",
    N_("Order by"),
    "choice",
    N_("This replaces any order set by hand."),
    {
        "": N_("The system's default"),
        "fide": N_("Rating, title, then name (FIDE)"),
        "rating": N_("Rating"),
        "rank": N_("Go rank"),
        "entry": N_("Order of entry"),
        "lot": N_("Lot"),
    },
)


@pages.at(f"{SECTION}/seeding")
def seeding(visit: Visit) -> Response:
    entrants = seeded(visit.tournament)
    return visit.render(
        "seeding.html",
        entrants=entrants,
        is_by_hand=any(entrant.seed for entrant in entrants),
        fields=[_METHOD],
    )


@seeding.action
def reorder(visit: Visit) -> None:
    _ = visit.translate
    visit.edit(Reseed(order=visit.texts("order")))
    visit.tell(_("The seeding is saved."))


@seeding.action
def by_method(visit: Visit) -> None:
    _ = visit.translate
    visit.edit(Reseed(order=[]), ChangeSettings(settings=visit.read([_METHOD])))
    visit.tell(_("The seeding is saved."))


@seeding.action
def draw_lots(visit: Visit) -> None:
    """The seed of the lots is stored, so that anyone can draw the same order again."""
    _ = visit.translate
    settings = {"seeding": "lot", "lot_seed": secrets.randbelow(10**9)}
    visit.edit(Reseed(order=[]), ChangeSettings(settings=settings))
    visit.tell(_("Lots are drawn."))
