"""Comparisons, explanations and repairs as tables, with their sentences as notes."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from pairwright.exports.languages import ENGLISH, N_, Translate, say, translator
from pairwright.exports.tables.pairings import pairing_table
from pairwright.exports.tables.proof import methods
from pairwright.exports.tables.table import Cell, Column, Row, Table, Worded
from pairwright.exports.tables.wording import BYES, side_keys, side_word
from pairwright.model.analysis import (
    CANDIDATE_TITLES,
    Account,
    Comparison,
    Explanation,
    Repair,
    Scorecard,
    Seat,
    Standing,
    Survey,
)
from pairwright.model.document import Tournament
from pairwright.model.notices import Notice
from pairwright.model.pairing import Pairing
from pairwright.model.points import show_points
from pairwright.model.systems import SYSTEMS
from pairwright.model.verdicts import Measure

VERDICTS = {
    "best": N_("best"),
    "identical": N_("identical"),
    "equal": N_("equally good"),
    "worse": N_("worse"),
    "illegal": N_("illegal"),
    "refused": N_("no round"),
}
PROOFS = {"optimal": N_("proved optimal"), "feasible": N_("not proved")}

_ARROWS = {"up": "↑", "down": "↓", None: "·"}
_LETTERS = {"white": N_("W"), "black": N_("B"), None: "·"}
_VENUES = {"white": "⌂", "black": "→", None: "·"}
_STRENGTHS = {"mild": N_("mild"), "strong": N_("strong"), "absolute": N_("absolute")}
_REASONS_SHOWN = 6


def scorecard_table(comparison: Comparison, *, language: str = ENGLISH) -> Table:
    """A column for each candidate, a row for each criterion, and the verdict in the notes."""
    _, cards = translator(language), comparison.candidates
    measures = [m for m in comparison.measures if any(m.name in card.criteria for card in cards)]
    rows: list[Row] = [
        [_("Verdict"), *(Worded(card.verdict, _(VERDICTS[card.verdict])) for card in cards)],
        [_("Legal"), *(_legality(card, _) for card in cards)],
        [_("Proof"), *(Worded(card.status, _(proof_word(card))) for card in cards)],
        [_("Method"), *(methods(card.method, language) or "–" for card in cards)],
        [_("Time"), *(_time(card.seconds) for card in cards)],
        *(
            [
                Worded(m.name, measure_title(m, language)),
                *(value_cell(m, c.criteria.get(m.name)) for c in cards),
            ]
            for m in measures
        ),
    ]
    notes = [say(comparison.verdict, language)]
    notes += [
        _sentences([card.summary, *card.reasons], language, 1 + _REASONS_SHOWN)
        for card in cards
        if card.verdict not in ("best", "identical")
    ]
    notes += [
        f"{measure_title(m, language)}: {say(m.counts, language)}" for m in measures if m.counts
    ]
    title = _("Round {round}, judged as {system}").format(
        round=comparison.round, system=_(SYSTEMS[comparison.system].title)
    )
    columns = [
        Column("measure", ""),
        *(Column(card.name, candidate_title(card.name, _), "number") for card in cards),
    ]
    return Table(title, columns, rows, notes, leading_rows=frozenset({0}))


def proof_word(card: Scorecard) -> str:
    """In English. A rulebook's procedure is followed, and no solver proves anything of it."""
    if card.status == "optimal" and "brackets" in card.method:
        return N_("by the rules")
    return PROOFS.get(card.status, "–")


def candidate_title(name: str, _: Translate) -> str:
    return _(CANDIDATE_TITLES[name]) if name in CANDIDATE_TITLES else name


def measure_title(measure: Measure, language: str = ENGLISH) -> str:
    title = say(measure.title, language)
    return title[:1].upper() + title[1:]


def value_cell(measure: Measure, value: float | None) -> Worded:
    """People read a score in points, where programs get its hundredths."""
    if value is None or measure.unit == 1:
        return Worded(value, "" if value is None else str(value))
    return Worded(value, show_points(Fraction(round(value), measure.unit)))


def differences_table(
    tournament: Tournament, comparison: Comparison, *, language: str = ENGLISH
) -> Table:
    """The boards that not every candidate has, with a mark for those that do."""
    _, names, cards = translator(language), tournament.names, comparison.candidates
    rows: list[Row] = [
        [
            names[board.white],
            comparison.scores.get(board.white),
            names[board.black] if board.black else _(BYES["pairing"]),
            comparison.scores.get(board.black or ""),
            *(_("yes") * (number in board.candidates) for number in range(len(cards))),
        ]
        for board in comparison.boards
    ]
    first, second = side_keys(tournament)
    columns = [
        Column(first, _(tournament.side_names[0]), "name"),
        Column(f"{first}_score", _("Score"), "points"),
        Column(second, _(tournament.side_names[1]), "name"),
        Column(f"{second}_score", _("Score"), "points"),
        *(Column(card.name, candidate_title(card.name, _), "code") for card in cards),
    ]
    return Table(_("Boards that differ"), columns, rows)


def survey_tables(survey: Survey, *, language: str = ENGLISH) -> list[Table]:
    """Each section's verdict, then each candidate's totals. The best counts as identical."""
    _ = translator(language)
    sections = Table(
        _("Sections"),
        [
            Column("file", _("File")),
            Column("round", _("Round"), "number"),
            Column("verdict", _("Verdict")),
        ],
        [[found.file, found.round, say(found.verdict, language)] for found in survey.sections],
    )
    verdicts: tuple[Standing, ...] = ("equal", "worse", "illegal", "refused")
    columns = [
        Column("name", _("Candidate"), "name"),
        Column("best", _("best"), "number"),
        *(Column(verdict, _(VERDICTS[verdict]), "number") for verdict in verdicts),
        Column("proved", _(PROOFS["optimal"]), "number"),
        Column("seconds", _("Time"), "number"),
    ]
    rows: list[Row] = [
        [
            Worded(tally.name, candidate_title(tally.name, _)),
            tally.sections.get("best", 0) + tally.sections.get("identical", 0),
            *(tally.sections.get(verdict, 0) for verdict in verdicts),
            tally.proved,
            _time(tally.seconds),
        ]
        for tally in survey.candidates
    ]
    return [sections, Table(_("Sections by candidate"), columns, rows)] if rows else [sections]


def accounts_table(
    tournament: Tournament, explanation: Explanation, *, language: str = ENGLISH
) -> Table:
    """A row for each entrant. The notes are the sentences, a paragraph for each."""
    _ = translator(language)
    columns = [
        Column("id", "", only_for="programs"),
        Column("name", _("Name"), "name", strong=True),
        Column("score", _("Score"), "points"),
        Column("colours", _("Colours") if tournament.has_colours else _("Side"), optional=True),
        Column("due", _("Due"), optional=True),
        Column("floats", _("Floats"), optional=True),
        Column("bracket", _("Bracket"), "points", optional=True),
        Column("seat", _("This round")),
        Column("float", _("Float"), "code", optional=True),
    ]
    names = tournament.names
    rows = [_account_row(tournament, account, names, _) for account in explanation.players]
    paragraphs = [account.sentences for account in explanation.players]
    if why := explanation.why_not:
        # The question that was asked is answered first.
        rest = [[said for said in paragraphs[0] if said not in why.sentences]]
        paragraphs = [said for said in (why.sentences, why.working, *rest) if said]
    elif explanation.departure and len(paragraphs) > 1:
        paragraphs.insert(0, [explanation.departure])
    notes = [line for said in paragraphs for line in ("", *(say(s, language) for s in said))]
    title = _("Round {round}, as played") if explanation.as_played else _("Round {round}")
    return Table(title.format(round=explanation.round), columns, rows, notes[1:])


def moves_table(tournament: Tournament, repair: Repair, *, language: str = ENGLISH) -> Table:
    """Who has to be told."""
    _, names = translator(language), tournament.names
    columns = [
        Column("id", "", only_for="programs"),
        Column("name", _("Name"), "name", strong=True),
        Column("before", _("Was")),
        Column("after", _("Now")),
    ]
    rows: list[Row] = [
        [
            move.player,
            names[move.player],
            *(_seat(tournament, seat, names, _) for seat in (move.before, move.after)),
        ]
        for move in repair.tell
    ]
    title = _("Who has to be told in round {round}").format(round=repair.round)
    return Table(title, columns, rows, [say(repair.summary, language)])


def new_boards_table(tournament: Tournament, repair: Repair, *, language: str = ENGLISH) -> Table:
    """The games that a repair brings, as they would be posted: ranks, scores and handicaps."""
    moved = {move.player for move in repair.tell}
    games = [game for game in repair.games if game.white in moved]
    new = Pairing(
        round=repair.round,
        system=tournament.system,
        solver="auto",
        method=[],
        status="feasible",
        games=games,
        byes=[],
        criteria={},
        warnings=[],
    )
    title = translator(language)("New games")
    return replace(pairing_table(tournament, new, language=language), title=title)


def _account_row(
    tournament: Tournament, account: Account, names: dict[str, str], _: Translate
) -> Row:
    due, letters = "", _LETTERS if tournament.has_colours else _VENUES
    if account.preference and account.strength:
        due = f"{_(side_word(tournament, account.preference))}, {_(_STRENGTHS[account.strength])}"
    return [
        account.id,
        account.name,
        account.score,
        "".join(_(letters[colour]) for colour in account.colours) * tournament.has_sides,
        due,
        "".join(_ARROWS[direction] for direction in account.floats),
        account.bracket,
        _seat(tournament, account.seat, names, _),
        Worded(account.float, _ARROWS[account.float] if account.float else ""),
    ]


def _seat(tournament: Tournament, seat: Seat, names: dict[str, str], _: Translate) -> str:
    if seat.opponent is None:
        return _(BYES[seat.bye]) if seat.bye else "–"
    wording = {
        "white": _("Table {table}, White against {opponent}"),
        "black": _("Table {table}, Black against {opponent}"),
        None: _("Table {table}, against {opponent}"),
    }
    if not tournament.has_colours:
        wording["white"] = _("Table {table}, at home to {opponent}")
        wording["black"] = _("Table {table}, away to {opponent}")
    return wording[seat.colour].format(table=seat.table, opponent=names[seat.opponent])


def _legality(card: Scorecard, _: Translate) -> str:
    return "–" if card.verdict == "refused" else _("yes") if card.legal else _("no")


def _time(seconds: float | None) -> Cell:
    if seconds is None:
        return Worded(None, "–")
    return Worded(seconds, f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s")


def _sentences(notices: Sequence[Notice], language: str, most: int) -> str:
    more = [f"… (+{len(notices) - most})"] if len(notices) > most else []
    return " ".join([*(say(notice, language) for notice in notices[:most]), *more])
