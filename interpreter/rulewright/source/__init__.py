"""Files to positioned data: YAML and CSV are read, checked against the schemas, and merged."""

from rulewright.source.assemble import assemble
from rulewright.source.assembly import Assembly, Change, Layer
from rulewright.source.frozen import freeze, thaw
from rulewright.source.shapes import check_schema
from rulewright.source.yaml_reader import parse_text, read_documents

__all__ = [
    "Assembly",
    "Change",
    "Layer",
    "assemble",
    "check_schema",
    "freeze",
    "parse_text",
    "read_documents",
    "thaw",
]
