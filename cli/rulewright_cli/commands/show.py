"""`rulewright show`: the merged rules, with each part's origin."""

from rulewright_cli import output
from rulewright_cli.options import HouseRules, Players, Ruleset, Settings, load_assembly


def run(ruleset: Ruleset, house_rules: HouseRules = None, settings: Settings = None, players: Players = None) -> None:
    """Print the merged rules as one YAML file, with each part's origin."""
    from rulewright.source.writer import write_assembly

    for line in write_assembly(load_assembly(ruleset, house_rules, settings, players)).split("\n"):
        output.say(line)
