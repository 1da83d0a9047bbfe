"""`pairwright-engine`: the command line of JaVaFo and bbpPairings, for programs that call them."""
