"""What people call the things that the document and the log name by code."""

from pairwright.exports.languages import N_
from pairwright.model import games, systems

GAMES = {name: game.title for name, game in games.GAMES.items()}
SYSTEMS = {name: system.title for name, system in systems.SYSTEMS.items()}

FORMATS = {
    "event": N_("Pairwright event"),
    "json": N_("Pairwright section"),
    "csv": N_("Entry list"),
    "xlsx": N_("Entry list"),
    "egd": N_("EGD table"),
    "opengotha": N_("OpenGotha file"),
}

# Those that the Rules page can reorder.
CRITERIA = {
    "rematch": N_("Rematches"),
    "same-club": N_("Games within a club"),
    "same-country": N_("Games within a country"),
    "bye": N_("Bye to the lowest score"),
    "score-gap": N_("Score gaps"),
    "floats": N_("Repeated floats"),
    "colours": N_("Colour preferences"),
    "seeding": N_("Top half against bottom half"),
}

OUTCOMES = {
    "win": N_("Won"),
    "draw": N_("Drew"),
    "loss": N_("Lost"),
    "pending": N_("No result yet"),
    "forfeit-win": N_("Won by forfeit"),
    "forfeit-draw": N_("Draw awarded"),
    "forfeit-loss": N_("Lost by forfeit"),
    "pairing-bye": N_("Bye"),
    "full-bye": N_("Full-point bye"),
    "half-bye": N_("Half-point bye"),
    "zero-bye": N_("Zero-point bye"),
    "away": N_("Away"),
    "not-entered": N_("Not yet entered"),
    "unpaired": N_("Not paired"),
}

BASES = {
    "adjusted": N_("adjusted for unplayed rounds"),
    "dummy": N_("stand-in for an opponent"),
}

# The changes of an event, then the edits of a section.
ACTIONS = {
    "create": N_("Event created"),
    "change-event": N_("Event changed"),
    "add-sections": N_("Sections added"),
    "remove-section": N_("Section removed"),
    "pair": N_("Round paired"),
    "publish": N_("Round published"),
    "move-player": N_("Player moved"),
    "repair": N_("Round repaired"),
    "next-phase": N_("Next phase started"),
    "groups": N_("Groups drawn"),
    "check-in": N_("Check-in"),
    "close-check-in": N_("Check-in closed"),
    "withdraw-forfeited": N_("Withdrawn after a forfeit"),
    "edit-entries": N_("Entries changed"),
    "undo": N_("Change undone"),
    "redo": N_("Change made again"),
    "away": N_("Marked as away"),
    "adjust": N_("Points adjusted"),
    "book-bye": N_("Bye booked"),
    "cancel": N_("Booking cancelled"),
    "change-player": N_("Entry changed"),
    "change-game": N_("Game changed"),
    "settings": N_("Rules changed"),
    "enter-player": N_("Player entered"),
    "enter-team": N_("Team entered"),
    "result": N_("Result entered"),
    "results": N_("Results entered"),
    "remove-adjustment": N_("Bonus or penalty removed"),
    "forbid": N_("Pair forbidden"),
    "force-pair": N_("Pair forced"),
    "keep-round": N_("Round made by hand"),
    "reinstate": N_("Entry reinstated"),
    "remove-player": N_("Entry removed"),
    "replace-round": N_("Round replaced"),
    "reseed": N_("Seeding changed"),
    "line-up": N_("Line-up set"),
    "swap": N_("Seats swapped"),
    "unpair": N_("Round un-paired"),
    "withdraw": N_("Entry withdrawn"),
}

JOB_STATES = {
    "queued": N_("Waiting"),
    "pending": N_("Waiting"),
    "running": N_("Running"),
    "done": N_("Done"),
    "failed": N_("Failed"),
    "cancelled": N_("Cancelled"),
}
