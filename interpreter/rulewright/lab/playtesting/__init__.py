"""The check-up of `rulewright playtest`: it asks a designer's questions, and spends its games on those still open."""
