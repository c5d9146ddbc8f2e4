"""Any ruleset as a PettingZoo environment, for reinforcement learning."""

try:
    from rulewright.rl.environment import GameEnv, env
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium", "numpy"):
        raise
    raise ModuleNotFoundError(
        "rulewright.rl needs the extra `rl`. Install that, or: pip install pettingzoo", name=error.name
    ) from None

__all__ = ["GameEnv", "env"]
