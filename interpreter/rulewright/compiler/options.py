"""What a program is compiled for."""

from typing import NamedTuple


class CompileOptions(NamedTuple):
    """One way of compiling a ruleset."""

    probes: frozenset[str]  # the kinds that are kept
    is_watching: bool  # the code notes the faces and secrets that it reads
    is_optimised: bool
    is_native: bool = False
    is_thorough: bool = False  # native code gets the passes that are slow to run too
