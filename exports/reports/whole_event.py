"""A whole event against each candidate: one scorecard, the verdicts by round, and plots."""

from pairwright.exports.languages import ENGLISH, N_, say, translator
from pairwright.exports.reports.parts import Heading, Part
from pairwright.exports.reports.plots import bar_plot
from pairwright.exports.tables.analysis import VERDICTS, candidate_title, measure_title
from pairwright.exports.tables.table import Column, Row, Table, Worded
from pairwright.exports.tables.wording import for_sides
from pairwright.model.analysis import Comparison, Scorecard, Standing
from pairwright.model.systems import SYSTEMS
from pairwright.model.whole_event import EventComparison

_FIGURES = {
    "boards_changed": N_("Boards that differ from those played"),
    "score_gap": N_("Score gaps, in points"),
    "floats": N_("Games between unequal scores"),
    "colour_faults": N_("Players without their due colour"),
}
_COUNTED: dict[str, tuple[Standing, ...]] = {
    N_("Rounds that no candidate betters"): ("best", "identical", "equal"),
    N_("Rounds that are worse"): ("worse",),
    N_("Illegal rounds"): ("illegal",),
    N_("Rounds not paired"): ("refused",),
}


def event_report(found: EventComparison, *, language: str = ENGLISH) -> list[Part]:
    _ = translator(language)
    names = [candidate_title(card.name, _) for card in found.candidates]
    plots = [
        bar_plot(
            _(title),
            _("Round"),
            [str(each.round) for each in found.rounds],
            [
                (name, [getattr(figures, key, None) for figures in card.by_round])
                for name, card in zip(names, found.candidates, strict=True)
            ],
        )
        for key, title in for_sides(_FIGURES, found.sides).items()
    ]
    verdict = Heading(say(found.verdict, language), is_verdict=True)
    return [verdict, _totals(found, names, language), _by_round(found, names, language), *plots]


def totals_table(found: EventComparison) -> Table:
    """For spreadsheets: a row for each round and candidate."""
    criteria = [measure.name for measure in found.measures]
    keys = ["round", "candidate", "verdict", "criterion", *_FIGURES]
    rows: list[Row] = [
        [
            *(each.round, card.name, card.verdict, card.criterion),
            *(getattr(whole.by_round[row], key, None) for key in _FIGURES),
            *map(card.criteria.get, criteria),
        ]
        for row, each in enumerate(found.rounds)
        for card, whole in zip(each.candidates, found.candidates, strict=True)
    ]
    keys += [f"criteria.{name}" for name in criteria]
    return Table("rounds", [Column(key, key) for key in keys], rows)


def _totals(found: EventComparison, names: list[str], language: str) -> Table:
    _, cards = translator(language), found.candidates
    counts: list[Row] = [
        [_(title), *(sum(card.rounds.get(each, 0) for each in standings) for card in cards)]
        for title, standings in _COUNTED.items()
    ]
    figures: list[Row] = [
        [_(title), *(getattr(card.totals, key) for card in cards)]
        for key, title in for_sides(_FIGURES, found.sides).items()
    ]
    criteria: list[Row] = [
        [
            measure_title(measure, language),
            *(card.criteria.get(measure.name, 0) / measure.unit for card in cards),
        ]
        for measure in found.measures
    ]
    rows = [counts[0], *(row for row in counts[1:] if any(row[1:])), *figures]
    if criteria := [row for row in criteria if any(row[1:])]:
        rows += [[_("The system's criteria, in order"), *[None] * len(cards)], *criteria]
    title = _("Totals over {count} rounds, judged as {system}").format(
        count=len(found.rounds), system=_(SYSTEMS[found.system].title)
    )
    columns = [Column("measure", ""), *(Column(name, name, "number") for name in names)]
    notes = [_("Each round starts from the real results of the rounds before it.")]
    leading = frozenset({0, len(rows) - len(criteria) - 1} if criteria else {0})
    return Table(title, columns, rows, notes, leading)


def _by_round(found: EventComparison, names: list[str], language: str) -> Table:
    _ = translator(language)
    rows: list[Row] = [
        [each.round, *(_verdict(each, card, language) for card in each.candidates)]
        for each in found.rounds
    ]
    columns = [Column("round", _("Round"), "code"), *(Column(name, name) for name in names)]
    return Table(_("Round by round"), columns, rows)


def _verdict(found: Comparison, card: Scorecard, language: str) -> Worded:
    _ = translator(language)
    word = _(VERDICTS["best" if card.verdict == "identical" else card.verdict])
    deciding = [say(m.title, language) for m in found.measures if m.name == card.criterion]
    return Worded(card.verdict, ": ".join([word, *deciding]))
