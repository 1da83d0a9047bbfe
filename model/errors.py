"""Refusals that more than one part of the product raises."""

from pairwright.model.faults import WORDS, place_of, steps_of
from pairwright.model.notices import Notice, Refusal


class InvalidField(Refusal):
    code = "invalid-field"
    message = "{place}: {fault}."

    def __init__(
        self, *, field: str, path: str, reason: str | Notice, place: list[Notice] | None = None
    ) -> None:
        """A `reason` in plain text is marked with `N_`. `path` and `reason` stay for programs."""
        fault = WORDS(plain_words=reason) if isinstance(reason, str) else reason
        place = place or place_of(steps_of(path))
        super().__init__(field=field, path=path, reason=fault.message, place=place, fault=fault)


class LimitExceeded(Refusal):
    code = "limit-exceeded"
    message = "The limit is {limit} {things}. Split the input into smaller parts."
    kind = "limit"


class UnknownPlayer(Refusal):
    code = "unknown-player"
    message = "There is no player or team with the id {id!r}. Check it against the entry list."


class NoRoundPaired(Refusal):
    code = "no-round-paired"
    message = "No round is paired yet. Pair one first."
    kind = "conflict"


class NoSuchRound(Refusal):
    code = "no-such-round"
    message = "There is no round {round} to use here. Choose one from {first} to {last}."


class EventComplete(Refusal):
    code = "event-complete"
    message = "All {rounds} rounds are paired. Name a round to pair it afresh, or add a round."


class RoundNotFinished(Refusal):
    code = "round-not-finished"
    message = "Round {round} lacks results at these tables: {tables}. Enter them, then pair again."


class UnknownChoice(Refusal):
    code = "unknown-choice"
    message = "{value!r} is not a known {option}. Choose one of: {choices}."
