"""Round-robin schedules from the Berger tables (FIDE C.05, annex 1)."""

from dataclasses import dataclass

from pairwright.model.document import MAX_ROUNDS, Bye, Game, Round, Tournament
from pairwright.model.notices import Refusal
from pairwright.model.seeding import seeded


class ScheduleTooLong(Refusal):
    code = "schedule-too-long"
    message = (
        "This round robin needs {rounds} rounds, and the limit is {limit}. "
        "Split the field into groups, or play fewer cycles."
    )
    kind = "limit"


class NoSchedule(Refusal):
    code = "no-schedule"
    message = "Only a round robin has its rounds in advance, and this event is not one."


class OffSchedule(Refusal):
    code = "off-schedule"
    message = (
        "Round {round} has {first} against {second}, but the Berger table does not. Enter each "
        "game in the round for which it was scheduled, and check the number of cycles."
    )


def berger_round(size: int, round: int) -> list[tuple[int, int]]:
    """White's and Black's numbers, board by board, in a table of an even size."""

    def wrap(number: int) -> int:
        return (number - 1) % (size - 1) + 1

    pivot = wrap(1 + (round - 1) * size // 2)
    first = (pivot, size) if round % 2 else (size, pivot)
    return [first, *((wrap(pivot + step), wrap(pivot - step)) for step in range(1, size // 2))]


@dataclass(frozen=True)
class Schedule:
    """Every round of a round robin, played or not."""

    numbers: list[str]
    """Ids by their number in the table. In an odd field, whoever meets the missing one rests."""
    cycles: int
    swap_last_rounds: bool

    @property
    def size(self) -> int:
        return max(2, len(self.numbers) + len(self.numbers) % 2)

    @property
    def length(self) -> int:
        return self.cycles * (self.size - 1)

    def pairs(self, round: int) -> list[tuple[str, str]]:
        """White and Black in board order. Every second cycle reverses the colours.

        Swapping a cycle's last two rounds spares everyone a colour three times running as the
        next cycle begins.
        """
        last = self.size - 1
        cycle, step = divmod(round - 1, last)
        step += 1
        if self.swap_last_rounds and cycle < self.cycles - 1 and step >= last - 1 > 0:
            step = 2 * last - 1 - step
        boards = [(b, a) if cycle % 2 else (a, b) for a, b in berger_round(self.size, step)]
        ids = self.numbers
        return [(ids[a - 1], ids[b - 1]) for a, b in boards if max(a, b) <= len(ids)]

    def resting(self, round: int) -> list[str]:
        playing = {id for pair in self.pairs(round) for id in pair}
        return [id for id in self.numbers if id not in playing]

    def hosts(self, round: int) -> set[str]:
        """In a league the first-named team is at home, which alternates as evenly as can be."""
        return {first for first, _ in self.pairs(round)}

    def has_venues_of(self, rounds: list[Round]) -> bool:
        """Whether no venue of these rounds has been changed."""
        homes = ({game.home for game in round.games if game.home} for round in rounds)
        return all(teams <= self.hosts(number) for number, teams in enumerate(homes, 1))

    def rounds(self) -> list[Round]:
        """The whole schedule, without results."""
        return [
            Round(
                games=[Game(white=white, black=black) for white, black in self.pairs(round)],
                byes=[Bye(player=id, kind="zero") for id in self.resting(round)],
            )
            for round in range(1, self.length + 1)
        ]


def schedule_of(tournament: Tournament) -> Schedule:
    """The event's schedule. Before round 1 it follows the seeding; afterwards nothing moves it.

    Games already posted count for more than `swap_last_rounds`, so that a second cycle can be
    added once the first is played.
    """
    rules = tournament.schedule
    played = tournament.rounds[: tournament.rounds_paired]

    def agreement(schedule: Schedule) -> tuple[int, int]:
        """How many games it has with the right opponents, and with the right colours too."""
        met = exact = 0
        for number, round in enumerate(played[: schedule.length], 1):
            due = set(schedule.pairs(number))
            exact += sum((game.white, game.black) in due for game in round.games)
            met += sum((game.black, game.white) in due for game in round.games)
        return met + exact, exact

    schedules = [
        Schedule(ids, _cycles(tournament, len(ids)), swap)
        for ids in _draws(tournament)
        for swap in (rules.swap_last_rounds, not rules.swap_last_rounds)
    ]
    schedule = max(schedules, key=agreement)
    if schedule.length > MAX_ROUNDS:
        raise ScheduleTooLong(rounds=schedule.length, limit=MAX_ROUNDS)
    return schedule


def refuse_strays(tournament: Tournament, schedule: Schedule) -> None:
    """To go on after a game off the table would have some meet twice and others never."""
    for number, round in enumerate(tournament.rounds[: tournament.rounds_paired], 1):
        pairs = schedule.pairs(number) if number <= schedule.length else []
        due = {frozenset(pair) for pair in pairs}
        for board, game in enumerate(round.games):
            if frozenset((game.white, game.black)) not in due:
                raise OffSchedule(
                    field=f"rounds[{number - 1}].games[{board}]",
                    round=number,
                    first=tournament.names[game.white],
                    second=tournament.names[game.black],
                    ids=[game.white, game.black],
                )


def whole_schedule(tournament: Tournament) -> list[Round]:
    """Every round of a round robin, without results. In a league, with the venues yet known."""
    if not tournament.system_info.is_round_robin:
        raise NoSchedule(field="system", system=tournament.system)
    schedule = schedule_of(tournament)
    rounds = schedule.rounds()
    if not (tournament.teams and tournament.matches.league):
        return rounds
    posted = tournament.rounds[: tournament.rounds_paired]
    hosts = [{game.home for game in round.games if game.home} for round in posted]
    if schedule.has_venues_of(posted):
        hosts += [schedule.hosts(row + 1) for row in range(len(posted), len(rounds))]
    for row, (round, at_home) in enumerate(zip(rounds, hosts, strict=False)):
        games = [
            g.replace(home=min(at_home & {g.white, g.black}, default=None)) for g in round.games
        ]
        rounds[row] = round.replace(games=games)
    return rounds


def _cycles(tournament: Tournament, entrants: int) -> int:
    """A `total_rounds` of several whole cycles asks for them, unless `cycles` does."""
    cycles, rest = divmod(tournament.total_rounds or 0, max(1, entrants - 1 + entrants % 2))
    stated = tournament.schedule.cycles
    return stated if stated > 1 or rest else max(cycles, 1)


def _draws(tournament: Tournament) -> list[list[str]]:
    """The numberings that the event may have been drawn with, the likeliest first.

    Round 1 is 1 against n, 2 against n - 1 and so on, so in board order it records the numbers.
    A round without tables may have been typed in any order, and there the seeding is likelier.
    """
    by_seeding = [
        entrant.id
        for entrant in seeded(tournament)
        if not any(span.first_round == 1 and span.last_round is None for span in entrant.away)
    ]
    if not tournament.rounds_paired:
        return [by_seeding]
    games, byes = tournament.rounds[0].games, tournament.rounds[0].byes
    published = [game.white for game in games] + [game.black for game in reversed(games)]
    if resting := [bye.player for bye in byes if bye.player not in published][:1]:
        published = [*resting, *published]
        published += _taker_of_free_number(tournament, published)
    is_posted = all(game.table for game in games)
    return [published, by_seeding] if is_posted else [by_seeding, published]


def _taker_of_free_number(tournament: Tournament, drawn: list[str]) -> list[str]:
    """A late entry into an odd field: the one who has played already, else the first entered."""
    playing = [id for round in tournament.rounds for g in round.games for id in (g.white, g.black)]
    upcoming = tournament.rounds_paired + 1
    waiting = [entrant.id for entrant in tournament.entrants if not entrant.is_away(upcoming)]
    numbered = set(drawn)
    return [id for id in playing + waiting if id not in numbered][:1]
