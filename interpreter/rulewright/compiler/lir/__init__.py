"""The low IR: its instructions, a verifier, a text form, an evaluator, and a front end for the subset of Python."""
