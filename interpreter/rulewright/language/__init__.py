"""The expression language: grammar, syntax tree, types and built-in functions."""
