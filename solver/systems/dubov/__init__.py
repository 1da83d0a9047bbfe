"""FIDE's Dubov system (C.04.4.1, in force from 1 February 2026).

Where the text is silent it is read as follows. Nothing confirms these readings.

- For a first colour (5.2.1), odd and even go by the plain seed, which counts absent players too.
- A full-point bye bars the pairing bye. Article 3.1.1 does not name it, but refers to C2.
- Without a number of rounds, the event is taken to be as long as it has got.
- An upfloat is a game played against a higher score, as the scores stood then.
- C9 adds up the earlier upfloats, and does not compare them as a list.
- A player who has changed sides (3.2.4) is left out of the list for the second change.
"""
