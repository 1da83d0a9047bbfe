"""Every task, and what it does. This imports nothing, so that `pairwright --help` is quick.

A task is a module of `service/tasks/` with a `TASK`. Its line here makes it a command, a route
and a kind of batch or job, each with the task's own options.
"""

TASKS = {
    "pair": "Pair a round.",
    "check": "Audit every round: identical, different or illegal.",
    "compare": "Put ways to pair a round, or a whole event, side by side.",
    "explain": "Say why a player has this opponent, and why not another.",
    "repair": "Mend the last round, changing as few boards as possible.",
    "simulate": "Play many events, to see which system suits a field.",
    "export-model": "Write the model of a round, to audit it with another solver.",
    "pairings": "Show a round as it stands, with its results.",
    "standings": "Rank the players or teams.",
    "ratings": "Work out rating changes, in Elo or GoR.",
    "prizes": "Award the prizes, with the reason for each.",
    "norms": "Check title norms, and what the last round must bring.",
    "schedule": "List every round of a round robin.",
    "convert": "Write an event in another format.",
    "print": "Make a PDF for the wall or the tables.",
}
