"""The verdict table and the scores. Pure: no I/O, clock, model or randomness."""
