"""A game in play: states, moves, chance, knowledge, views and logs."""
