"""Every change that an arbiter can make. The command line, the API and the console share them."""

from typing import Annotated

from pydantic import Field

from pairwright.model.edits.base import Edit
from pairwright.model.edits.decisions import (
    Adjust,
    BookBye,
    CancelDecision,
    ForbidPairs,
    ForcePair,
    SetLineUp,
)
from pairwright.model.edits.entries import (
    ChangeEntrant,
    EnterPlayer,
    EnterTeam,
    Reinstate,
    RemoveEntrant,
    Reseed,
    Withdraw,
)
from pairwright.model.edits.games import ChangeGame, EnterResult
from pairwright.model.edits.rounds import KeepRound, ReplaceRound, Swap, Unpair
from pairwright.model.edits.settings import ChangeSettings

AnyEdit = Annotated[
    Adjust
    | BookBye
    | CancelDecision
    | ChangeEntrant
    | ChangeGame
    | ChangeSettings
    | EnterPlayer
    | EnterResult
    | EnterTeam
    | ForbidPairs
    | ForcePair
    | KeepRound
    | Reinstate
    | RemoveEntrant
    | ReplaceRound
    | Reseed
    | SetLineUp
    | Swap
    | Unpair
    | Withdraw,
    Field(discriminator="op"),
]

__all__ = [
    "Adjust",
    "AnyEdit",
    "BookBye",
    "CancelDecision",
    "ChangeEntrant",
    "ChangeGame",
    "ChangeSettings",
    "Edit",
    "EnterPlayer",
    "EnterResult",
    "EnterTeam",
    "ForbidPairs",
    "ForcePair",
    "KeepRound",
    "Reinstate",
    "RemoveEntrant",
    "ReplaceRound",
    "Reseed",
    "SetLineUp",
    "Swap",
    "Unpair",
    "Withdraw",
]
