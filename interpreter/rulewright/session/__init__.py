"""People and bots at a game. It knows no terminal and no transport: each front end is a view of it."""
