"""Fault injection. Each module is a script that prints its counts and exits 1 on a violation."""
