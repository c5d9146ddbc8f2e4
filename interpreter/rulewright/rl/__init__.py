"""Any ruleset as a PettingZoo environment, for reinforcement learning."""

try:
    from rulewright.rl.environment import GameEnv, env
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium", "numpy"):
        raise
    raise ModuleNotFoundError(
        'rulewright.rl needs the extra `rl`. Install it with: pip install "rulewright[rl]"', name=error.name
    ) from None

__all__ = ["GameEnv", "env"]
