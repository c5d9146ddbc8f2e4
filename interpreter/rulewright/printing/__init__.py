"""Print files, from the same data as the game: its pieces and boards as a PDF or as pictures, and its rulebook.

`kit` decides what to print and `sheets` where it goes, as plain data. Only `typesetting` needs the extra `print`.
"""
