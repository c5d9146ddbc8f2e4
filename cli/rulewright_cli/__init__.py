"""The command line: thin commands over the rulewright library."""

import gc

# Starting up makes many objects and little garbage. At Python's usual pace, collecting is a quarter of a short run.
gc.set_threshold(250_000, 20, 100)
