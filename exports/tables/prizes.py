"""The prize list, and the sheet from which it is read out."""

from fractions import Fraction
from itertools import groupby

from pairwright.exports.languages import ENGLISH, N_, Translate, say, translator
from pairwright.exports.tables.standings import titled
from pairwright.exports.tables.table import Cell, Column, Table, Worded
from pairwright.model.document.awards import Sharing
from pairwright.model.prizes.tables import Award, Prize, Prizes, show_money

_SHARING: dict[Sharing, str] = {
    "equal": N_("Those level on points share their prizes equally"),
    "hort": N_("Those level on points share by the Hort system"),
    "none": N_("No sharing: tie-breaks decide"),
}


def prizes_table(prizes: Prizes, *, language: str = ENGLISH) -> Table:
    """Every award with its reasons, from first place down."""
    _ = translator(language)
    columns = [
        Column("category", _("Category")),
        *_award_columns(prizes, _),
        Column("reason", _("Reason")),
    ]
    rows: list[list[Cell]] = [
        [
            Worded(award.category, award.category or _("Overall")),
            *_award_cells(prizes, award),
            " ".join(say(reason, language) for reason in award.reasons),
        ]
        for award in prizes.awards
    ]
    return Table(titled(_("Prizes"), prizes, _), columns, rows, _notes(prizes, language))


def ceremony_tables(prizes: Prizes, *, language: str = ENGLISH) -> list[Table | str]:
    """In the order of calling: the categories, then the places, each ending with its winner."""
    _ = translator(language)
    columns = [*_award_columns(prizes, _), Column("signature", _("Received"), room=22)]
    tables: list[Table | str] = [
        Table(
            category or _("Overall"),
            columns,
            [[*_award_cells(prizes, award), None] for award in awards],
        )
        for category, awards in groupby(reversed(prizes.awards), lambda award: award.category)
    ]
    return [*tables, *_notes(prizes, language)]


def _award_columns(prizes: Prizes, _: Translate) -> list[Column]:
    amount = f"{_('Amount')} ({prizes.currency})" if prizes.currency else _("Amount")
    return [
        Column("position", _("Prize"), "code", strong=True),
        Column("id", "", only_for="programs"),
        Column("name", _("Name"), "name"),
        Column("place", _("Place"), "code"),
        Column("score", _("Pts"), "points"),
        Column("amount", amount, "number", optional=True, strong=True),
        Column("trophy", _("Trophy"), optional=True),
    ]


def _award_cells(prizes: Prizes, award: Award) -> list[Cell]:
    has_cents = any(each.amount.denominator > 1 for each in prizes.awards)
    text = show_money(award.amount) + ".00" * (has_cents and award.amount.denominator == 1)
    amount = Worded(award.amount, text if award.amount else "")
    return [award.position, award.id, award.name, award.place, award.score, amount, award.trophy]


def _notes(prizes: Prizes, language: str) -> list[str]:
    _ = translator(language)

    def money(amount: Fraction) -> str:
        return f"{show_money(amount)} {prizes.currency}".strip()

    def left(prize: Prize) -> str:
        category = prize.category or _("Overall")
        return f"{category} {prize.position} ({prize.trophy or money(prize.amount)})"

    paid = sum((award.amount for award in prizes.awards), Fraction())
    total = _("Awarded: {paid} of {fund}.").format(paid=money(paid), fund=money(prizes.fund))
    notes = [f"{total} {_(_SHARING[prizes.sharing])}."] if prizes.fund else []
    if prizes.unawarded:
        notes.append(
            _("Not awarded: {prizes}.").format(prizes="; ".join(map(left, prizes.unawarded)))
        )
    return notes
