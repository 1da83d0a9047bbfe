"""Refusals that more than one part of the product raises."""

from pairwright.model.notices import Refusal


class InvalidField(Refusal):
    code = "invalid-field"
    message = "{path}: {reason}."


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
    message = (
        "All {rounds} rounds are paired. Name a round to pair it afresh, or raise total_rounds."
    )


class RoundNotFinished(Refusal):
    code = "round-not-finished"
    message = "Round {round} lacks a result on table {table}. Enter it, then pair again."


class UnknownChoice(Refusal):
    code = "unknown-choice"
    message = "{value!r} is not a known {option}. Choose one of: {choices}."
