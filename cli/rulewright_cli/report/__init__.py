"""Runs playtests for the commands, and shows their results in the terminal and as a page."""
