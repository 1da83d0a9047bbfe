"""A simulation as a report: its verdict, a table, plots, and what it assumed."""

from pairwright.exports.languages import ENGLISH, N_, Translate, translator
from pairwright.exports.reports.parts import Heading, Part
from pairwright.exports.reports.plots import Plot, bar_plot, interval_plot
from pairwright.exports.tables.table import Column, Row, Table, plain_number
from pairwright.exports.tables.wording import for_sides
from pairwright.model.simulation import Estimate, SimulatedCandidate, Simulation
from pairwright.model.systems import SYSTEMS

# Each with its number of decimals. None is a percentage.
_MEASURES: dict[str, tuple[str, int | None]] = {
    "kendall": (N_("Final order against true strength (Kendall's τ)"), 3),
    "kendall_gain": (N_("Gain in τ over the first column"), 3),
    "strongest_wins": (N_("The strongest wins"), None),
    "tie_for_first": (N_("Tie for first, before tie-breaks"), None),
    "score_gap": (N_("Score gap in a game, in points"), 2),
    "floats": (N_("Games between unequal scores"), None),
    "colour_faults": (N_("Players without their due colour"), None),
    "rating_gap": (N_("Rating gap in a game"), 0),
    "dead_end": (N_("A round cannot be paired"), None),
}
_ASSUMED = N_(
    "Each player's true strength is drawn around their rating, with a standard deviation of "
    "{error} points. Results follow the rating's curve of expected scores, with {white} points "
    "added for White, and {draws}% of games between equals are drawn. Each player has the same "
    "good and bad rounds under every candidate. Seed: {seed}."
)
_ASSUMED_WITHOUT_COLOURS = N_(
    "Each player's true strength is drawn around their rating, with a standard deviation of "
    "{error} points. Results follow the rating's curve of expected scores, with {white} points "
    "added for the side named first, and {draws}% of games between equals are drawn. Each player "
    "has the same good and bad rounds under every candidate. Seed: {seed}."
)
_RULES = {
    "forbid": N_("“{rule}”: games in an event"),
    "count": N_("“{rule}”: games in an event"),
    "forbid_bye": N_("“{rule}”: byes in an event"),
    "minimise": N_("“{rule}”: sum over an event"),
    "minimise_bye": N_("“{rule}”: sum over an event"),
    "minimise_worst": N_("“{rule}”: largest in an event"),
}


def simulation_report(found: Simulation, *, language: str = ENGLISH) -> list[Part]:
    _ = translator(language)
    assumed = _(_ASSUMED if found.sides == "colours" else _ASSUMED_WITHOUT_COLOURS).format(
        error=plain_number(found.chance.rating_error),
        white=plain_number(found.chance.white_advantage),
        draws=plain_number(100 * found.chance.draws, 1),
        seed=found.seed,
    )
    verdict = [Heading(_verdict(found, _), is_verdict=True)] if found.candidates[1:] else []
    return [*verdict, _table(found, _), *_plots(found, _), assumed]


def estimates_table(found: Simulation) -> Table:
    """For spreadsheets: a row for each figure."""
    keys = ("candidate", "measure", "mean", "low", "high")
    rows: list[Row] = [
        [candidate.name, key, value.mean, value.low, value.high]
        for candidate in found.candidates
        for key, value in (
            *candidate.measures.items(),
            *((f"dead_end_by_round_{n}", each) for n, each in enumerate(candidate.dead_ends, 1)),
        )
    ]
    return Table("simulation", [Column(key, key) for key in keys], rows)


def _name(candidate: SimulatedCandidate, _: Translate) -> str:
    is_system = candidate.name == candidate.system
    return _(SYSTEMS[candidate.system].title) if is_system else candidate.name


def _verdict(found: Simulation, _: Translate) -> str:
    """A lead counts only where the intervals show it."""
    first, *others = found.candidates
    best = max(others, key=lambda each: each.measures["kendall"].mean)
    gain = best.measures["kendall_gain"]
    names = {"best": _name(best, _), "first": _name(first, _)}
    if gain.low > 0 and best.rounds != first.rounds:
        sentence = _(
            "“{best}” ranks the players better in {more} rounds than “{first}” in {rounds}."
        )
        return sentence.format(**names, more=best.rounds, rounds=first.rounds)
    if gain.low > 0:
        return _("“{best}” ranks the players better than “{first}”.").format(**names)
    if all(other.measures["kendall_gain"].high < 0 for other in others):
        return _("“{first}” ranks the players best.").format(**names)
    return _("No candidate clearly ranks the players better than “{first}”.").format(**names)


def _table(found: Simulation, _: Translate) -> Table:
    cards = found.candidates

    def lines(title: str, values: list[Estimate | None], decimals: int | None) -> list[Row]:
        means, intervals = zip(*(_cells(value, decimals) for value in values), strict=True)
        return [[title, *means], ["", *intervals]]

    rows: list[Row] = [[_("Rounds"), *(card.rounds for card in cards)]]
    titles = {key: title for key, (title, _decimals) in _MEASURES.items()}
    for key, title in for_sides(titles, found.sides).items():
        values: list[Estimate | None] = [card.measures[key] for card in cards]
        if key == "kendall_gain":
            values[0] = None
        if any(values):
            rows += lines(_(title), values, _MEASURES[key][1])
    for number in _risky_rounds(found):
        by_then = [card.dead_ends[:number][-1] if card.dead_ends else None for card in cards]
        rows += lines(_("… by round {round}").format(round=number), by_then, None)
    for name, kind in found.rules.items():
        rows += lines(_(_RULES[kind]).format(rule=name), [c.measures[name] for c in cards], 1)
    title = _("{events} events of {entrants} entrants").format(
        events=found.events, entrants=found.entrants
    )
    columns = [Column("measure", ""), *(Column(c.name, _name(c, _), "number") for c in cards)]
    notes = [
        _("Each figure is an average, above its 95% interval. A τ of 1 is the true order."),
        *([_("An event that cannot go on ends where it stands.")] if _risky_rounds(found) else []),
    ]
    return Table(title, columns, rows, notes, frozenset(range(1, len(rows), 2)))


def _cells(value: Estimate | None, decimals: int | None) -> tuple[str, str]:
    if value is None:
        return "–", ""
    scale, sign, places = (100, "%", 1) if decimals is None else (1, "", decimals)
    mean, low, high = (f"{scale * x:z.{places}f}" for x in (value.mean, value.low, value.high))
    return f"{mean}{sign}", f"{low} … {high}"


def _risky_rounds(found: Simulation) -> list[int]:
    """Those in which some event came to a dead end."""
    return sorted(
        {
            number
            for card in found.candidates
            for number, chance in enumerate(card.dead_ends, 1)
            if chance.mean > (card.dead_ends[number - 2].mean + 1e-9 if number > 1 else 0)
        }
    )


def _plots(found: Simulation, _: Translate) -> list[Plot]:
    def intervals(key: str) -> Plot:
        title, decimals = _MEASURES[key]
        scale, unit = (100, " (%)") if decimals is None else (1, "")
        rows = [
            (_name(card, _), scale * value.low, scale * value.mean, scale * value.high)
            for card in found.candidates
            for value in [card.measures[key]]
        ]
        return interval_plot(_(title) + unit, rows)

    plots = [intervals(key) for key in ("kendall", "strongest_wins", "tie_for_first")]
    if risky := _risky_rounds(found):
        rounds = range(risky[-1])
        series: list[tuple[str, list[float | None]]] = [
            (_name(c, _), [100 * c.dead_ends[n].mean if c.dead_ends[n:] else None for n in rounds])
            for c in found.candidates
        ]
        title = _("Events that cannot go on, by round (%)")
        plots.append(bar_plot(title, _("Round"), [str(n + 1) for n in rounds], series))
    return plots
