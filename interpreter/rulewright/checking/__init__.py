"""What only play can show about a ruleset: faults, leaks, what tests leave out, and why things happened."""
