"""Playing a game at the terminal: what the table and the plain prompt share, and the plain prompt itself."""
