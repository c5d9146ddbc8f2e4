"""Says that a house rule's base has changed, where that may be why the house rule has errors."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulewright.problems import Problem
from rulewright.source import catalog
from rulewright.source.assembly import Assembly, Layer
from rulewright.source.dependencies import Dependency, dependencies_under
from rulewright.source.receipts import read_receipt

_LEAST = re.compile(r"(?:>=|~=)\s*([0-9]+)(?:\.([0-9]+))?")


def changed_bases(assembly: Assembly, problems: Sequence[Problem]) -> Iterator[Problem]:
    """A warning at the `extends` of each such house rule."""
    at_fault = {problem.span.file.layer for problem in problems if problem.severity == "error" and problem.file}
    layers = {layer.id: layer for layer in assembly.layers}
    for number, layer in enumerate(assembly.layers):
        top = catalog.header(layer.path) if layer.path and layer.extends else None
        if top is None:
            continue
        dependencies = dependencies_under(top, "extends")
        messages = [(dependencies[0], _broken_by_install(layer, base)) for base in assembly.layers[:number]]
        if number in at_fault:
            named = zip(dependencies, layer.extends, strict=False)
            messages += ((dependency, _is_later(layer, layers[id_], dependency)) for dependency, id_ in named)
        for dependency, message in [pair for pair in messages if pair[1]][:1]:
            span = dependency.span._replace(file=replace(dependency.span.file, layer=number))
            hint = "Bring the house rule up to date, or go back to that version. `rulewright diff` compares two."
            yield Problem(span, "changed-base", message, hint, "warning")


def _broken_by_install(layer: Layer, base: Layer) -> str:
    shelf = catalog.installed_folder()
    if base.path is None or not base.path.is_relative_to(shelf):
        return ""
    before = read_receipt(catalog.shelved_as(base.path, shelf)).broke.get(layer.id)
    now = f"{base.version} was installed" if before != base.version else "other files were installed under that version"
    return f"`{base.id}` has changed: `{layer.id}` fitted version {before}, and then {now}." if before else ""


def _is_later(layer: Layer, base: Layer, dependency: Dependency) -> str:
    """A patch version only mends, so only the first two numbers count."""
    least, now = _LEAST.search(dependency.versions), _LEAST.match(f">={base.version}")
    if not (least and now) or [int(part or 0) for part in least.groups()] >= [int(part or 0) for part in now.groups()]:
        return ""
    written_for = f"{least[1]}.{least[2] or 0}"
    return f"`{base.id}` may have changed: `{layer.id}` is for {written_for} onwards, and this is {base.version}."
