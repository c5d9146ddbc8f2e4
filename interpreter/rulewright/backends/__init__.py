"""Each back end turns the low IR into code that runs."""
