"""Write, test and play tabletop games as data."""
