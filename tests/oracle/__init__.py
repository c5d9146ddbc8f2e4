"""The guard of the compiler: a naive interpreter, a generator of rulesets, and a comparison of the two players.

The interpreter (`naive/`) walks the checked ruleset as docs/language.md and docs/evaluation.md describe it, and shares
no code with the compiler or the built-ins. `generator/` writes whole rulesets. `comparison.py` plays random games on
the interpreter and on the engine, which it reaches only through `adapter.py`. `run.py` is the long run.
"""
