"""Lets `python -m rulewright_cli` stand for the `rulewright` command."""

from rulewright_cli.app import main

if __name__ == "__main__":
    main()
