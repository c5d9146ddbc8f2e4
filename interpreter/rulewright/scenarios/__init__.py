"""Scenario tests: a position, fixed chance, moves, and what must then be true."""
