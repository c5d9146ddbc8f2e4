"""Native forms of the library's functions: for those that are plain Python, and those that can be quicker here."""
