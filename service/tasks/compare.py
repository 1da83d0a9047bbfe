"""Put candidates side by side, for one round or for every round that was played."""

from collections.abc import Callable

from pydantic import Field

from pairwright.exports.files import Reading
from pairwright.exports.languages import N_
from pairwright.exports.outside import read_round, read_rounds
from pairwright.exports.reports.whole_event import event_report, totals_table
from pairwright.exports.tables import Table
from pairwright.exports.tables.analysis import differences_table, scorecard_table
from pairwright.model.analysis import Candidate, Comparison
from pairwright.model.document import Tournament
from pairwright.model.document.base import RoundNumber
from pairwright.model.notices import Phrase, Refusal
from pairwright.model.validation import refusing_invalid
from pairwright.model.whole_event import EventComparison
from pairwright.service.tasks.reports import MAX_OF_A_KIND, CandidateOptions, Files, reported
from pairwright.service.tasks.task import Codes, Output, SolvingOptions, Task, Texts, rendered
from pairwright.solver import compare
from pairwright.solver.analysis.rounds import round_in_question
from pairwright.solver.analysis.whole_event import compare_event

NO_SOLVER = Phrase(
    "solvers-not-used",
    "The system “{system_words}” pairs by a procedure of its own, which no solver changes. "
    "So it is shown once.",
)


class OneRoundOrAll(Refusal):
    code = "one-round-or-all"
    message = "Ask for one round, or for all rounds, but not for both."


class CompareOptions(CandidateOptions, SolvingOptions):
    round: RoundNumber | None = Field(
        None, description="Left out: the next, or the last while it is played or ends the event."
    )
    all_rounds: bool = Field(False, description="Every round as played, on one scorecard.")
    solvers: Codes = Field([], max_length=MAX_OF_A_KIND, description="Solvers to compare.")
    pairing: Files = Field(
        [],
        max_length=MAX_OF_A_KIND,
        description="Rounds from outside, each as the text of a file: pairs, a list, JSON, TRF.",
    )
    pairing_name: Texts = Field([], max_length=MAX_OF_A_KIND, description="One for each pairing.")


def _candidates(
    tournament: Tournament, options: CompareOptions
) -> Callable[[int], list[Candidate]]:
    with refusing_invalid():
        own = [
            Candidate.model_validate({"solver": name}) for name in dict.fromkeys(options.solvers)
        ]
    if not tournament.system_info.has_criteria:
        own = []
    own += options.candidates(**({} if options.solver == "auto" else {"solver": options.solver}))
    files, names = (
        [text.encode() for text in options.pairing],
        dict(enumerate(options.pairing_name)),
    )
    events = [read_rounds(data, tournament) for data in files] if options.all_rounds else []

    def of_round(round: int) -> list[Candidate]:
        given = [e[round - 1] for e in events] or [read_round(f, tournament, round) for f in files]
        with refusing_invalid():
            named = [Candidate(name=names.get(n, "")[-80:], pairing=r) for n, r in enumerate(given)]
        return own + named

    return of_round


def compare_with(tournament: Tournament, options: CompareOptions) -> Comparison | EventComparison:
    if options.all_rounds and options.round:
        raise OneRoundOrAll(field="round")
    round = round_in_question(tournament, options.round)
    candidates, limit = _candidates(tournament, options), options.time_limit
    found: Comparison | EventComparison
    if options.all_rounds:
        found = compare_event(tournament, candidates, time_limit=limit)
    else:
        found = compare(tournament, candidates(round), round=round, time_limit=limit)
    if options.solvers and not (system := tournament.system_info).has_criteria:
        warning = NO_SOLVER(system=system.name, system_words=system.title)
        return found.model_copy(update={"warnings": [warning, *found.warnings]})
    return found


def _run(reading: Reading, options: CompareOptions) -> Output:
    tournament, language = reading.tournament, options.language
    found = compare_with(tournament, options)
    if isinstance(found, EventComparison):
        if options.format in ("csv", "xlsx"):
            return rendered(reading, found, options.format, lambda: [totals_table(found)])
        title = N_("Comparison of the whole event")
        return reported(
            reading, found, options, title, lambda: event_report(found, language=language)
        )

    def tables() -> list[Table]:
        has_boards = found.boards and options.format != "csv"
        boards = [differences_table(tournament, found, language=language)] if has_boards else []
        return [scorecard_table(found, language=language), *boards]

    return rendered(reading, found, options.format, tables, language=language, paper=options.paper)


TASK = Task("Compare candidates", CompareOptions, _run, Comparison | EventComparison)
