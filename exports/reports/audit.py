"""The audit of an event, for an appeals committee or a rating officer, and of many in one table."""

from collections.abc import Sequence
from itertools import zip_longest

from pairwright.exports.languages import ENGLISH, Translate, say, translator
from pairwright.exports.reports.parts import Heading, Part
from pairwright.exports.tables.table import Column, Row, Table, Worded
from pairwright.exports.tables.wording import BYES
from pairwright.model.document import Tournament
from pairwright.model.notices import Notice
from pairwright.model.verdicts import Verdict
from pairwright.model.whole_event import Audit, AuditCounts, AuditSummary

_LINES_SHOWN = 12
_WARNINGS_ON_FIRST_PAGE = 12


def audit_report(
    tournament: Tournament,
    audit: Audit,
    *,
    version: str,
    assumed: Sequence[Notice],
    rules: Sequence[str],
    language: str = ENGLISH,
) -> list[Part]:
    """`assumed` is what reading the file had to assume. `rules` are sentences on what applied."""
    _ = translator(language)
    said = [f"• {say(notice, language)}" for notice in assumed]
    first, rest = said[:_WARNINGS_ON_FIRST_PAGE], said[_WARNINGS_ON_FIRST_PAGE:]
    parts: list[Part] = [
        Heading(verdict_sentence(audit, _), is_verdict=True),
        _counts(AuditCounts.of(audit), _),
        *reported_sentences(audit, _),
        Heading(_("Rules applied")),
        *rules,
        _(
            "Each round was paired afresh from the rounds before it, and compared with the round "
            "as played. The order of the boards is not judged."
        ),
        _("Checked by Pairwright {version}.").format(version=version),
        Heading(_("Assumed in reading the file")),
        *(first or [_("Nothing had to be assumed.")]),
        *([_("{count} more are at the end.").format(count=len(rest))] if rest else []),
        Heading(_("Round by round"), starts_page=True),
    ]
    for verdict in audit.rounds:
        heading = round_heading(verdict, language)
        parts += [heading if verdict.verdict == "identical" else Heading(heading)]
        parts += [say(reason, language) for reason in verdict.reasons]
        if verdict.played or verdict.expected:
            parts.append(_boards(tournament, verdict, _))
    parts += [say(warning, language) for warning in audit.warnings]
    if audit.reported:
        parts.append(reported_table(audit, _))
    return parts + ([Heading(_("Assumed in reading the file")), *rest] if rest else [])


def audit_text(tournament: Tournament, audit: Audit, language: str = ENGLISH) -> str:
    """A line for each round, with the first few details below it."""
    _ = translator(language)
    lines = []
    for verdict in audit.rounds:
        details = _first_few([say(reason, language) for reason in verdict.reasons])
        for label, boards in ((_("played"), verdict.played), (_("expected"), verdict.expected)):
            details += _first_few([f"{label}: {b}" for b in _named(tournament, boards, _)])
        lines += [round_heading(verdict, language), *(f"  {line}" for line in details)]
    return "".join(f"{line}\n" for line in lines or [_("No round is paired yet.")])


def _first_few(lines: list[str]) -> list[str]:
    hidden = len(lines) - _LINES_SHOWN
    return lines if hidden <= 0 else [*lines[:_LINES_SHOWN], f"… (+{hidden})"]


def round_heading(verdict: Verdict, language: str) -> str:
    _ = translator(language)
    if verdict.verdict == "identical":
        heading = _("Round {round}: identical")
    elif verdict.verdict == "illegal":
        heading = _("Round {round}: illegal, as it breaks: {rules}")
    elif verdict.criterion:
        heading = _("Round {round}: legal but different, worse on {criterion}")
    else:
        heading = _("Round {round}: legal but different")
    titles = "; ".join(say(title, language) for title in verdict.titles)
    return heading.format(round=verdict.round, rules=titles, criterion=titles)


def verdict_sentence(audit: Audit, _: Translate) -> str:
    def about(rounds: list[int], one: str, several: str) -> str:
        return (several if rounds[1:] else one).format(rounds=", ".join(map(str, rounds)))

    if illegal := [v.round for v in audit.rounds if v.verdict == "illegal"]:
        return about(
            illegal, _("Round {rounds} breaks a rule."), _("Rounds {rounds} break a rule.")
        )
    if worse := [v.round for v in audit.rounds if v.is_fault]:
        return about(
            worse,
            _("Round {rounds} is legal, but worse than the system's own."),
            _("Rounds {rounds} are legal, but worse than the system's own."),
        )
    if any(verdict.verdict == "different" for verdict in audit.rounds):
        return _("Every round checked is legal, and as good as the system's own.")
    if not audit.rounds:
        return _("No round is paired yet.")
    return _("Every round checked is the one that the system gives.")


def _counts(counts: AuditCounts, _: Translate) -> str:
    sentence = _(
        "Identical rounds: {identical}. Different but as good: {equal}. "
        "Legal but worse: {worse}. Illegal: {illegal}."
    )
    return sentence.format_map(dict(counts))


def reported_sentences(audit: Audit, _: Translate) -> list[str]:
    counts = AuditCounts.of(audit)
    sentences = {
        _("Reported points that differ from ours: {count}."): counts.points_differ,
        _("Reported places that differ from ours: {count}."): counts.places_differ,
    }
    said = [text.format(count=count) for text, count in sentences.items() if count is not None]
    return said or [_("The file reports no points or places to compare with ours.")]


def _named(
    tournament: Tournament, boards: Sequence[tuple[str, str | None]], _: Translate
) -> list[str]:
    names = tournament.names
    return [f"{names[a]} – {names[b] if b else _(BYES['pairing'])}" for a, b in boards]


def _boards(tournament: Tournament, verdict: Verdict, _: Translate) -> Table:
    round = tournament.rounds[verdict.round - 1]
    tables = {game.white: table for game, table in zip(round.games, round.tables, strict=True)}
    columns = [
        Column("table", _("Table"), "code"),
        Column("played", _("As played")),
        Column("expected", _("The system's boards in their place")),
    ]
    numbers = [tables.get(white) or tables.get(black or "") for white, black in verdict.played]
    played, expected = (_named(tournament, each, _) for each in (verdict.played, verdict.expected))
    return Table("", columns, list(zip_longest(numbers, played, expected)))


def rounds_table(tournament: Tournament, audit: Audit, language: str) -> Table:
    """For spreadsheets: a row for each round."""
    _ = translator(language)
    keys = ("round", "verdict", "criterion", "rules", "reasons", "played", "expected")
    rows: list[Row] = [
        [
            *(each.round, each.verdict, each.criterion, ", ".join(each.rules)),
            " ".join(say(reason, language) for reason in each.reasons),
            *("; ".join(_named(tournament, boards, _)) for boards in (each.played, each.expected)),
        ]
        for each in audit.rounds
    ]
    return Table(_("Round by round"), [Column(key, key) for key in keys], rows)


def reported_table(audit: Audit, _: Translate) -> Table:
    columns = [
        Column("name", _("Name"), "name"),
        Column("reported_points", _("Reported points"), "points", optional=True),
        Column("points", _("Our points"), "points"),
        Column("reported_place", _("Reported place"), "number", optional=True),
        Column("place", _("Our place"), "number"),
        Column("differs", _("Differs in"), optional=True),
    ]
    rows: list[Row] = [
        [
            *(row.name, row.reported_points, row.points, row.reported_place, row.place),
            ", ".join([_("points")] * row.points_differ + [_("place")] * row.place_differs),
        ]
        for row in audit.reported
    ]
    differing = frozenset(number for number, row in enumerate(rows) if row[-1])
    notes = [_("Among equal points, places depend on the tie-breaks named on the first page.")]
    if any(
        r.reported_points not in (None, r.points) and not r.points_differ for r in audit.reported
    ):
        notes.append(_("Reported points that include a bye booked for a later round are accepted."))
    return Table(_("Reported points and places against ours"), columns, rows, notes, differing)


def summary_table(summary: AuditSummary, language: str = ENGLISH) -> Table:
    """A row for each file."""
    _ = translator(language)
    headings = {
        "identical": _("Identical rounds"),
        "equal": _("As good"),
        "worse": _("Worse"),
        "illegal": _("Illegal"),
        "points_differ": _("Points differ"),
        "places_differ": _("Places differ"),
    }
    words = {"ok": _("No fault"), "fault": _("Fault"), "failed": _("Not checked")}
    rows: list[Row] = [
        [
            section.file,
            Worded(
                key := "failed" if section.error else "ok" if section.ok else "fault", words[key]
            ),
            *(getattr(section.counts, name, None) for name in headings),
            section.warnings,
            say(section.error, language) if section.error else None,
        ]
        for section in summary.sections
    ]
    columns = [
        Column("file", _("File"), "name"),
        Column("verdict", _("Verdict")),
        *(Column(key, heading, "number", optional=True) for key, heading in headings.items()),
        Column("warnings", _("Warnings"), "number"),
        Column("error", _("Why"), optional=True),
    ]
    failed = sum(bool(section.error) for section in summary.sections)
    good = sum(section.ok for section in summary.sections)
    note = _("Without a fault: {good}. With a fault: {faulty}. Not checked: {failed}.").format(
        good=good, faulty=len(rows) - good - failed, failed=failed
    )
    return Table(_("Events checked"), columns, rows, [note])
