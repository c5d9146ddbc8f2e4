"""Writes whole rulesets from a seed, aimed at what an optimiser gets wrong."""

import random

import yaml

from oracle.generator.definitions import Definitions
from oracle.generator.expressions import Writer
from oracle.generator.flow import flow
from oracle.generator.table import Table


def ruleset_text(seed):
    chance = random.Random(seed)
    table = Table(chance)
    definitions = Definitions(Writer(chance, table))
    document = {"format": 1, "id": "trial", "name": "Trial", "version": "1.0.0", **table.sections}
    document |= definitions.sections | flow(definitions)
    document = {key: value for key, value in document.items() if value}
    return yaml.dump(document, Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper), sort_keys=False, width=100_000)
