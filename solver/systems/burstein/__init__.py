"""FIDE's Burstein system (C.04.4.2, in force from 1 February 2026).

Where the text is silent it is read as follows. Nothing confirms these readings.

- The first colour and the pairing bye are read as in the Dubov system.
- Without a number of rounds, there are four seeding rounds.
- C7 asks of the next bracket the best that it can reach on C5 and C6, as the Dutch system does.
- Zero-point byes count as draws for opponents (1.7.2) only while the player is also absent,
  without points, from the round being paired.
"""
