"""Prizes, with the forms that set them up, and title norms."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from fastapi import Response

from pairwright.exports.languages import N_
from pairwright.exports.tables.norms import norms_table, working_tables
from pairwright.exports.tables.prizes import prizes_table
from pairwright.model.document import Tournament
from pairwright.model.document.awards import parse_money
from pairwright.model.edits import ChangeSettings
from pairwright.model.norms import norms as check_norms
from pairwright.model.notices import Refusal
from pairwright.model.points import as_number
from pairwright.model.prizes import prizes as award_prizes
from pairwright.service.console.forms import Field, filled, nested
from pairwright.service.console.routing import SECTION, Pages
from pairwright.service.console.sessions import FormExpired
from pairwright.service.console.visits import Visit

pages = Pages()


class NotAmounts(Refusal):
    code = "form-not-amounts"
    message = (
        "Type the amounts from first place down, with spaces between them, such as 1000 500 62.50."
    )


class Amounts(Field):
    def read(self, typed: str) -> list[int | float]:
        """A comma inside a figure is refused: 100,50 could be two prizes or one."""
        words = unicodedata.normalize("NFKC", typed).replace(";", " ").replace("、", " ").split()
        words = [word.removesuffix(",") for word in words]
        try:
            amounts = [as_number(parse_money(word)) for word in words if "," not in word]
        except ValueError:
            raise NotAmounts(field=self.name) from None
        if len(amounts) < len(words) or amounts != sorted(amounts, reverse=True):
            raise NotAmounts(field=self.name)
        return amounts

    def show(self, value: Any) -> str:
        return " ".join(map(str, value or ()))


_FROM_FIRST = N_("From first place down, such as 500 300 200.")
_TROPHIES = Field("trophies", N_("Trophies"), "lines", N_("One a line, from first place down."))
_PLACES = [
    Amounts("places", N_("Amounts"), help=_FROM_FIRST),
    Field(
        "sharing",
        N_("Sharing"),
        "choice",
        N_("Among those level on points."),
        {"equal": N_("Equal shares"), "hort": N_("Hort system"), "none": N_("No sharing")},
        required=True,
    ),
    Field("currency", N_("Currency")),
    Field("unit", N_("Smallest amount paid"), "points", required=True),
    Field(
        "withdrawn",
        N_("Those who withdrew"),
        "choice",
        choices={"eligible": N_("Can win a prize"), "passed-over": N_("Are passed over")},
        required=True,
    ),
    _TROPHIES,
]
_RATINGS = [
    Field("min_rating", N_("Lowest rating"), "rating"),
    Field("max_rating", N_("Highest rating"), "rating", N_("For “under 2000”, type 1999.")),
    Field(
        "unrated",
        N_("Unrated players"),
        "choice",
        choices={
            "included": N_("Count as below every rating"),
            "excluded": N_("Are passed over"),
            "only": N_("Only they can win it"),
        },
    ),
]
_RANKS = [
    Field("min_rank", N_("Weakest rank"), "rank"),
    Field("max_rank", N_("Strongest rank"), "rank"),
]
_PERSON = [
    Field("min_age", N_("Lowest age"), "whole", most=120),
    Field("max_age", N_("Highest age"), "whole", N_("Reached in the year of the event."), most=120),
    Field("sex", N_("Sex"), "choice", choices={"": "—", "female": N_("Women"), "male": N_("Men")}),
]
_LABELS = [
    Field("labels.club", N_("Club")),
    Field("labels.country", N_("Country")),
    Field("labels.category", N_("Category in the entry list")),
]
_KIND_OF_EVENT = Field(
    "event",
    N_("Kind of event"),
    "choice",
    N_("Some championships are exempt from the rules on federations, or need fewer games."),
    {
        "ordinary": N_("An ordinary event"),
        "national-final": N_("Final of a national championship"),
        "national-teams": N_("National team championship"),
        "zonal": N_("Zonal or sub-zonal"),
        "world-teams": N_("World or continental team championship"),
        "world-cup": N_("World Cup"),
    },
    required=True,
)


@pages.at(f"{SECTION}/prizes")
def prizes(visit: Visit) -> Response:
    published, rules = visit.section.published, _rules(visit)
    awarded = None
    if published.rounds_paired and (rules["places"] or rules["trophies"] or rules["categories"]):
        awarded = visit.runner.call(award_prizes, published)
    return visit.render(
        "prizes.html",
        awarded=awarded,
        table=awarded and prizes_table(awarded, language=visit.language),
        rules=rules,
        place_fields=_PLACES,
        category_fields=_category_fields(visit.tournament),
    )


@prizes.action
def save_places(visit: Visit) -> None:
    _save(visit, visit.read(_PLACES))


@prizes.action
def save_category(visit: Visit) -> None:
    """Its form is named for its place in the list. One past the end is a new category."""
    categories = _rules(visit)["categories"]
    number = _category_number(visit.text("form").removeprefix("category-"), len(categories) + 1)
    before = categories[number] if number < len(categories) else {}
    typed = nested(visit.read(_category_fields(visit.tournament)))
    labels = filled(before.get("labels", {}) | typed["labels"])
    categories[number : number + 1] = [filled(before | typed) | {"labels": labels}]
    _save(visit, {"categories": categories})


@prizes.action
def remove_category(visit: Visit) -> None:
    categories = _rules(visit)["categories"]
    del categories[_category_number(visit.text("number"), len(categories))]
    _save(visit, {"categories": categories})


@pages.at(f"{SECTION}/norms")
def norms(visit: Visit) -> Response:
    published, player = visit.section.published, visit.query("id") or None
    everyone = bool(visit.query("everyone"))
    found = visit.runner.call(check_norms, published, player=player, everyone=everyone)
    return visit.render(
        "norms.html",
        found=found,
        player=player,
        everyone=everyone,
        table=norms_table(found, language=visit.language),
        ids=[each.id for each in found.players for _norm in each.norms],
        working=working_tables(found, language=visit.language) if player else [],
        fields=[_KIND_OF_EVENT],
    )


@norms.action
def save_kind(visit: Visit) -> None:
    visit.edit(ChangeSettings(settings={"norms": visit.read([_KIND_OF_EVENT])}))
    _ = visit.translate
    visit.tell(_("Saved."))


def _category_fields(tournament: Tournament) -> list[Field]:
    return [
        Field("name", N_("Name"), required=True),
        Amounts("amounts", N_("Amounts"), help=_FROM_FIRST),
        *(_RANKS if tournament.game_info.has_ranks else []),
        *_RATINGS,
        *([] if tournament.teams else _PERSON),
        *_LABELS,
        _TROPHIES,
        Field("on_top", N_("Can be won as well as another prize"), "tick"),
    ]


def _category_number(text: str, count: int) -> int:
    if text not in map(str, range(count)):
        raise FormExpired
    return int(text)


def _rules(visit: Visit) -> dict[str, Any]:
    return visit.tournament.prizes.model_dump(mode="json")


def _save(visit: Visit, rules: Mapping[str, Any]) -> None:
    visit.edit(ChangeSettings(settings={"prizes": dict(rules)}))
    _ = visit.translate
    visit.tell(_("Saved."))
