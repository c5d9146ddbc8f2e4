"""From files to data that remembers where each value was written."""
