"""The prize list of an event: each award with its reasons, and what is left over."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from pairwright.model import course
from pairwright.model.ages import YEAR_ASSUMED, age_of, event_year, stated_year
from pairwright.model.document import Entrant, Tournament
from pairwright.model.document.awards import PrizeCategory
from pairwright.model.notices import Notice, Phrase, Refusal
from pairwright.model.prizes.allocation import Allocation, allocate
from pairwright.model.prizes.categories import is_eligible
from pairwright.model.prizes.sharing import Share
from pairwright.model.prizes.tables import Award, Prize, Prizes, show_money
from pairwright.model.standings import Row, standings


class NoPrizes(Refusal):
    code = "no-prizes"
    message = "This event has no prizes yet. Enter the amounts for its places or categories."


BY_PLACE = Phrase("prize-by-place", "The prize for place {position}.")
SHARED_EQUALLY = Phrase(
    "prize-shared-equally", "Places {first} to {last} are level, and share {pool} equally."
)
SHARED_BY_HORT = Phrase(
    "prize-shared-by-hort",
    "Places {first} to {last} are level, and share {pool} by the Hort system: half of the {own} "
    "for place {position}, and an equal part of the other halves.",
)
UNPAID_BY_HORT = Phrase(
    "prize-unpaid-place-by-hort",
    "Places {first} to {last} are level, and share {pool} by the Hort system. Place {position} "
    "has no prize of its own, and gets an equal part of the half that is pooled.",
)
MOVED_UP = Phrase("prize-moved-up", "It passes down from {players}, who took a category's prize.")
BEST_IN_CATEGORY = Phrase("prize-in-category", "No. {number} in “{category}”.")
PASSED_OVER = Phrase(
    "prize-passed-over", "Placed higher, with a prize at least as large: {players}."
)
LARGER = Phrase("prize-larger", "It is more than the {share} due by place, which passes down.")
TROPHY = Phrase("prize-trophy", "A trophy goes by the standings, and is never shared.")

NOT_OVER = Phrase("prizes-provisional", "The event is not over, so these prizes may still change.")
UNDECIDED = Phrase(
    "prize-undecided",
    "{players} share place {place}, and a prize that is not shared depends on their order. "
    "Add a tie-break or draw lots before handing it out.",
)
AGE_UNKNOWN = Phrase(
    "prize-age-unknown", "These have no year of birth, and so win no prize for an age: {players}."
)
NOBODY_ELIGIBLE = Phrase(
    "prize-category-empty", "Nobody who played meets the conditions of “{category}”. Check them."
)
OVERTAKEN = Phrase(
    "prize-overtaken",
    "{player} took {amount} in “{category}”. That raised the share of {other}, who is placed "
    "lower, to {share}. Decide whether this should stand.",
)


def prizes(tournament: Tournament, *, round: int | None = None) -> Prizes:
    """The prizes by the standings after a round, by default the last one paired."""
    rules = tournament.prizes
    if not (rules.places or rules.trophies or rules.categories):
        raise NoPrizes(field="prizes")
    table = standings(tournament, round=round)
    rows = [
        row
        for row in table.rows
        if row.wins + row.draws + row.losses
        if not row.withdrawn or rules.withdrawn == "eligible"
    ]
    entrants: dict[str, Entrant] = {entrant.id: entrant for entrant in tournament.entrants}
    year = event_year(tournament)
    eligible = [
        [row for row in rows if is_eligible(tournament, category, entrants[row.id], year)]
        for category in rules.categories
    ]
    allocation = allocate(rows, eligible, rules, by_score=not tournament.system_info.is_knockout)

    listing = _Listing(allocation)
    listing.add_places(tournament, rows)
    for number, category in enumerate(rules.categories):
        listing.add_category(number, category, eligible[number])
    is_over = not table.provisional and _is_last(tournament, table.round)
    warnings = [*table.warnings, *([] if is_over else [NOT_OVER()])]
    if rows:
        warnings += [
            *listing.undecided.values(),
            *_warnings(tournament, rows, eligible, allocation),
        ]
    amounts = [*rules.places, *(amount for each in rules.categories for amount in each.amounts)]
    return Prizes(
        round=table.round,
        provisional=not is_over or bool(listing.undecided),
        warnings=warnings,
        currency=rules.currency,
        sharing=rules.sharing,
        fund=sum(amounts, Fraction()),
        awards=listing.awards,
        unawarded=listing.unawarded,
    )


def _is_last(tournament: Tournament, round: int) -> bool:
    """An open-ended Swiss ends when its organiser says so."""
    is_open_ended = tournament.is_swiss and tournament.total_rounds is None
    is_latest = 0 < round == tournament.rounds_paired
    return is_latest and (is_open_ended or course.is_finished(tournament))


class _Listing:
    """Writes out an allocation, one category after another."""

    def __init__(self, allocation: Allocation) -> None:
        self.allocation = allocation
        self.awards: list[Award] = []
        self.unawarded: list[Prize] = []
        self.undecided: dict[int, Notice] = {}

    def add_places(self, tournament: Tournament, rows: Sequence[Row]) -> None:
        rules, allocation = tournament.prizes, self.allocation
        gone = [row for row in rows if row.id in allocation.given_up]
        won = {}
        for id, share in allocation.by_place.items():
            reasons = [_how_shared(share, is_hort=rules.sharing == "hort")]
            if above := [row.name for row in gone if row.place <= share.row.place]:
                reasons.append(MOVED_UP(players=above))
            won[id] = (share.position, share.amount, reasons)
        unpaid = list(enumerate(rules.places, 1))[len(rows) - len(gone) :]
        self._add(None, rows, won, unpaid, rules.trophies)

    def add_category(self, number: int, category: PrizeCategory, rows: Sequence[Row]) -> None:
        allocation = self.allocation
        holders = {o.position: id for id, o in allocation.held.items() if o.category == number}
        if category.on_top:
            holders = dict(enumerate(row.id for row in rows[: len(category.amounts)]))
        won = {}
        for position, id in holders.items():
            amount = category.amounts[position]
            above = rows[: [row.id for row in rows].index(id)]
            reasons = [BEST_IN_CATEGORY(number=len(above) + 1, category=category.name)]
            if passed := [row.name for row in above if row.id not in holders.values()]:
                reasons.append(PASSED_OVER(players=passed))
            if id in allocation.given_up and not category.on_top:
                reasons.append(LARGER(share=show_money(allocation.given_up[id])))
            won[id] = (position + 1, amount, reasons)
            rivals = [r for r in rows if category.on_top or allocation.amount(r.id) < amount]
            self._note_tie(rows[len(above)], rivals)
        unpaid = [(n + 1, amount) for n, amount in enumerate(category.amounts) if n not in holders]
        self._add(category.name, rows, won, unpaid, category.trophies)

    def _add(
        self,
        category: str | None,
        rows: Sequence[Row],
        won: dict[str, tuple[int, Fraction, list[Notice]]],
        unpaid: list[tuple[int, Fraction]],
        trophies: list[str],
    ) -> None:
        for number, row in enumerate(rows):
            trophy = trophies[number] if number < len(trophies) else None
            position, amount, reasons = won.get(row.id, (number + 1, Fraction(), [TROPHY()]))
            if trophy:
                self._note_tie(row, rows)
            if trophy or amount:
                self.awards.append(
                    Award(
                        category=category,
                        position=position,
                        amount=amount,
                        trophy=trophy or None,
                        id=row.id,
                        name=row.name,
                        place=row.place,
                        score=row.score,
                        reasons=reasons,
                    )
                )
        left = [(position, amount, None) for position, amount in unpaid]
        spare = [(n, Fraction(), name) for n, name in enumerate(trophies, 1) if n > len(rows)]
        self.unawarded += [
            Prize(category=category, position=position, amount=amount, trophy=trophy)
            for position, amount, trophy in (*left, *spare)
        ]

    def _note_tie(self, winner: Row, rivals: Sequence[Row]) -> None:
        tied = [row for row in rivals if row.place == winner.place and row is not winner]
        if tied:
            names, ids = ([getattr(r, key) for r in (winner, *tied)] for key in ("name", "id"))
            self.undecided.setdefault(
                winner.place, UNDECIDED(players=names, ids=ids, place=winner.place)
            )


def _how_shared(share: Share, *, is_hort: bool) -> Notice:
    if share.first == share.last:
        return BY_PLACE(position=share.position)
    pooled = {"first": share.first, "last": share.last, "pool": show_money(share.pool)}
    if is_hort and share.own * (share.last - share.first + 1) != share.pool:
        phrase = SHARED_BY_HORT if share.own else UNPAID_BY_HORT
        return phrase(**pooled, own=show_money(share.own), position=share.position)
    return SHARED_EQUALLY(**pooled)


def _warnings(
    tournament: Tournament, rows: list[Row], eligible: list[list[Row]], allocation: Allocation
) -> Iterator[Notice]:
    categories = tournament.prizes.categories
    for category, members in zip(categories, eligible, strict=True):
        if not members:
            yield NOBODY_ELIGIBLE(category=category.name)
    if any(category.min_age or category.max_age for category in categories):
        year, ranked = event_year(tournament), {row.id for row in rows}
        if stated_year(tournament) is None:
            yield YEAR_ASSUMED(year=year)
        if ageless := [p for p in tournament.players if p.id in ranked and age_of(p, year) is None]:
            yield AGE_UNKNOWN(players=[p.shown_name for p in ageless], ids=[p.id for p in ageless])
    for row in (row for row in rows if row.id in allocation.given_up):
        offer = allocation.held[row.id]
        lower = (share for share in allocation.by_place.values() if share.row.place > row.place)
        if share := next((share for share in lower if share.amount > offer.amount), None):
            yield OVERTAKEN(
                player=row.name,
                amount=show_money(offer.amount),
                category=categories[offer.category].name,
                other=share.row.name,
                share=show_money(share.amount),
            )
