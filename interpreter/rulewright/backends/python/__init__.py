"""Prints the low IR as Python. It plays every game that keeps a log, knowledge or a trace."""
