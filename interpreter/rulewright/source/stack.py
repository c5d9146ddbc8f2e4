"""Works out which files make up a game, and their order: the base, then each house rule after its bases."""

import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import NoReturn

from rulewright import limits
from rulewright.problems import NOWHERE, Problem, Problems, Span, suggest
from rulewright.source import archive, catalog
from rulewright.source.dependencies import Dependency, dependencies_under, is_path
from rulewright.source.files import entries, give_up, is_inside, start_of
from rulewright.source.formats import if_newer
from rulewright.source.includes import is_house_rule, read_top
from rulewright.source.nodes import Map
from rulewright.source.receipts import read_receipt
from rulewright.source.workbooks import WORKBOOK_SUFFIXES
from rulewright.spelling import nearest

Given = str | os.PathLike[str]


@dataclass(eq=False)
class StackedRules:
    """A ruleset or house rule that is part of the game."""

    path: Path
    top: Map
    bases: list["StackedRules"] = field(default_factory=list)
    preferred_to: list["StackedRules"] = field(default_factory=list)  # those whose rules its own must follow

    @property
    def id(self) -> str:
        return self.top.text("id")

    def builds_on(self, other: "StackedRules") -> bool:
        waiting, seen = list(self.bases), set()
        while waiting:
            if (base := waiting.pop()) not in seen:
                seen.add(base)
                waiting.extend(base.bases)
        return other in seen

    def overrides(self, other: "StackedRules") -> bool:
        return any(dependency.name == other.id for dependency in dependencies_under(self.top, "overrides"))

    def follows(self, other: "StackedRules") -> bool:
        """Whether it says that it is applied after another, or is preferred to it."""
        return other in self.bases or other in self.preferred_to or self.overrides(other)


def locate(ruleset: Given) -> Path:
    """The main file of a ruleset or house rule."""
    return _Stacker(Problems()).locate(ruleset, "ruleset")


def stack(ruleset: Given, house_rules: Sequence[Given], problems: Problems) -> tuple[StackedRules, list[StackedRules]]:
    """What was asked for by name, and every member in the order in which they apply."""
    return _Stacker(problems).run(ruleset, house_rules)


def in_order(members: Sequence[StackedRules], problems: Problems) -> list[StackedRules]:
    """As given, but with each after those that it follows."""
    order: list[StackedRules] = []
    waiting = list(members)
    while waiting:
        for member in waiting:
            if not any(member.follows(other) for other in waiting if other is not member):
                break
        else:
            member = next(member for member in waiting if "overrides" in member.top)
            message = f"`{member.id}` overrides a house rule that must itself come after it."
            problems.error(
                member.top.keys["overrides"].span, "conflict", message, "Take `overrides` out of one of them."
            )
            give_up(problems)
        waiting.remove(member)
        order.append(member)
    return order


def _is_only_mended(base: StackedRules, dependency: Dependency) -> bool:
    """Whether a bundled ruleset was in the range at an earlier patch version, which users can't go back to."""
    from packaging.specifiers import SpecifierSet
    from packaging.version import Version

    if not base.path.resolve().is_relative_to(catalog.bundled_folder().resolve()):
        return False
    now, versions = Version(base.top.text("version")), SpecifierSet(dependency.versions)
    return any(versions.contains(f"{now.major}.{now.minor}.{patch}") for patch in range(now.micro))


class _Stacker:
    """Finds each ruleset and house rule that is asked for, and all that they extend."""

    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.members: list[StackedRules] = []
        self.resolved: list[StackedRules] = []

    def fail(self, span: Span, code: str, message: str, hint: str) -> NoReturn:
        self.problems.error(span, code, message, hint)
        give_up(self.problems)

    def run(self, ruleset: Given, house_rules: Sequence[Given]) -> tuple[StackedRules, list[StackedRules]]:
        first = self.member(self.locate(ruleset, "ruleset"))
        self.resolve(first, ())
        # All are read before any is resolved, since one may extend another that is given by its path.
        laid_on = [self.member(self.locate(given, "house rule")) for given in house_rules]
        for member in laid_on:
            if not is_house_rule(member.top):
                message = f"`{member.id}` is a whole game, not a house rule."
                hint = "A house rule has `extends`. Give a game as the first argument."
                self.fail(member.top.entries["id"].span, "not-a-house-rule", message, hint)
            self.resolve(member, ())
        self.check_conflicts()
        return first, in_order(self.resolved, self.problems)

    def nearby(self) -> list[Path]:
        return [path for member in self.members for path in catalog.house_rules_of(member.path)]

    def locate(self, given: Given, what: str) -> Path:
        name = os.fspath(given)
        if os.path.isfile(name) and name.lower().endswith((".csv", *WORKBOOK_SUFFIXES)):
            hint = "Give the game's folder. To start a game from a card list: `rulewright new FOLDER --cards FILE`."
            self.fail(NOWHERE, "no-rules", f"`{name}` is a spreadsheet, and not a {what}.", hint)
        if archive.is_package(Path(name)):
            package = archive.unpack(Path(name))
            self.problems.explain(*if_newer(package.facts.get("release"), f"`{name}`"))
            return package.folder / "rules.yaml"
        if name and (main := catalog.main_file(Path(name))):
            return main
        composed = unicodedata.normalize("NFC", name)
        if main := catalog.pick(composed, self.nearby()) or catalog.find(composed):
            return main
        if os.path.isdir(name):
            others = [path.name for path in entries(Path(name)) if path.suffix in catalog.SUFFIXES]
            hint = f"Name the main file `rules.yaml`, or give its path. Found: {', '.join(others[:8])}."
            hint = hint if others else "`rulewright new FOLDER` makes a small game to start from."
            self.fail(start_of(name), "no-rules", f"The folder `{name}` holds no `rules.yaml`.", hint)
        folder = Path(name).parent
        beside = nearest(Path(name).name, (path.name for path in entries(folder)))
        hint = f"Did you mean `{folder / beside}`?" if beside else "`rulewright list` shows those that have an id."
        hint = suggest(name, self.known_ids(), hint)
        if whole := next((path for path in entries(folder) if path.name.startswith(f"{Path(name).name} ")), None):
            hint = f'Put a name that has spaces in quotes: `"{whole}"`.'
        self.fail(NOWHERE, "not-found", f"There is no {what}, file or folder called `{name}`.", hint)

    def known_ids(self) -> list[str]:
        return [*map(catalog.id_of, self.nearby()), *(entry.id for entry in catalog.listing())]

    def member(self, path: Path) -> StackedRules:
        for member in self.members:
            if os.path.samefile(member.path, path):
                return member
        if read_receipt(path.parent).is_newer:
            message = f"`{path.parent.name}` was installed by a newer Rulewright, in a way that this one can't read."
            self.fail(NOWHERE, "newer-format", message, "Upgrade Rulewright, or install it again with `--replace`.")
        # Files are read again once their layer is known, so problems found now count only if they are fatal.
        found = Problems()
        top = read_top(path, 0, found)
        if is_house_rule(top) and not (top.text("id") and dependencies_under(top, "extends")):
            give_up(found)
        member = StackedRules(path, top)
        for other in self.members:
            if other.id == member.id and is_house_rule(top):
                if other.top.span.file.text == top.span.file.text:
                    return other
                message = f"`{member.id}` is also the id of {other.path}."
                self.fail(top.entries["id"].span, "duplicate-id", message, "Give each an id of its own.")
        if len(self.members) > limits.HOUSE_RULES:
            message = f"This is more than the limit of {limits.HOUSE_RULES} house rules."
            self.fail(start_of(str(path)), "too-large", message, "Join some of them into one.")
        self.members.append(member)
        return member

    def resolve(self, member: StackedRules, waiting: tuple[StackedRules, ...]) -> None:
        if member in self.resolved:
            return
        for dependency in dependencies_under(member.top, "extends"):
            base = self.base(member, dependency)
            if base is member or base in waiting:
                message = f"`{member.id}` ends up extending itself."
                hint = "Extend the game, or a house rule that does not extend this one."
                self.fail(dependency.span, "extends-itself", message, hint)
            game = self.resolved[0] if self.resolved else base
            if not is_house_rule(base.top) and base is not game:
                if base.id != game.id:
                    self.wrong_game(member, dependency, game)
                self.members.remove(base)  # another copy of the game that is being played
                base = game
            self.resolve(base, (*waiting, member))
            member.bases.append(base)
            if self.in_range(base, dependency) is False:
                version = base.top.text("version")
                message = f"`{member.id}` needs `{base.id}` {dependency.versions}, and this is version {version}."
                hint = "Use a version in that range, or widen the range if the house rule still fits."
                if not _is_only_mended(base, dependency):
                    self.fail(dependency.span, "wrong-version", message, hint)
                hint = "It has only been mended since, so it is used all the same. Widen the range to take it in."
                self.problems.warning(dependency.span, "wrong-version", message, hint)
        self.resolved.append(member)

    def wrong_game(self, member: StackedRules, dependency: Dependency, game: StackedRules) -> NoReturn:
        message = f"`{member.id}` is a house rule for `{dependency.name}`, not for `{game.id}`."
        hint = f"Play it with its own game, or make it extend `{game.id}`."
        self.fail(dependency.span, "wrong-game", message, hint)

    def base(self, member: StackedRules, dependency: Dependency) -> StackedRules:
        name = dependency.name
        if is_path(name):
            return self.member(self.base_by_path(member, dependency))
        if known := next((other for other in self.members if other.id == name), None):
            return known
        own = catalog.folder_of(member.path) or member.path
        if main := next(catalog.bases_called(name, own, self.nearby()), None):
            self.explain_choice(dependency, main)
            return self.member(main)
        ids = [*(other.id for other in self.members if other is not member), *self.known_ids()]
        hint = suggest(name, ids, "Install it with `rulewright install`, or put it beside this house rule.")
        if match := re.fullmatch(r"(\S+)\s+v?([0-9][0-9.]*)", name):
            hint = f"A range starts with a sign: `{match[1]} >= {match[2]}`."
        self.fail(dependency.span, "not-found", f"There is no ruleset called `{name}` to extend.", hint)

    def explain_choice(self, dependency: Dependency, main: Path) -> None:
        """A designer's working copy wins over a shelved game of its id, which is a surprise if it is a stray one."""
        hidden = catalog.find_folder(dependency.name)
        if hidden and not os.path.samefile(hidden, main):
            origin = "bundled" if hidden.is_relative_to(catalog.bundled_folder()) else "installed"
            message = f"`{dependency.name}` here means `{main}`, which is nearer than the {origin} ruleset of that id."
            hint = f"To extend the {origin} one, move the nearer one away, or give it an `id` of its own."
            self.problems.explain(Problem(dependency.span, "nearer-base", message, hint, "warning"))

    def base_by_path(self, member: StackedRules, dependency: Dependency) -> Path:
        name = dependency.name.replace("\\", "/")
        path = member.path.parent / name
        shelf = Path(os.path.realpath(catalog.installed_folder()))
        allowed = not PureWindowsPath(name).anchor
        if allowed and is_inside(member.path, shelf):
            allowed = is_inside(path, shelf / member.path.resolve().relative_to(shelf).parts[0])
        elif allowed and (package := archive.unpacked_folder(member.path)):
            allowed = is_inside(path, package)
        if not allowed:
            message = f"`{name}` leads outside the ruleset's folder."
            hint = "Name the base by its id. A path must be relative, and is for files of your own."
            self.fail(dependency.span, "outside-folder", message, hint)
        main = catalog.main_file(path)
        # Nothing of a file that is not a ruleset may be shown, so its own problems are never reported.
        top = catalog.header(main) if main and main.suffix in catalog.SUFFIXES else None
        if main is None or top is None or "format" not in top:
            hint = "The path starts from this file's folder. If it is right, validate that ruleset by itself."
            self.fail(dependency.span, "not-found", f"There is no ruleset to extend at `{name}`.", hint)
        tidy = Path(os.path.normpath(main))
        return tidy if tidy.resolve() == main.resolve() else main

    def in_range(self, member: StackedRules, dependency: Dependency) -> bool | None:
        """None if the range or the version can't be read, which is reported."""
        if not dependency.versions:
            return True
        from packaging.specifiers import SpecifierSet
        from packaging.version import Version

        try:
            versions = SpecifierSet(dependency.versions)
        except ValueError:
            message = f"`{dependency.versions}` is not a range of versions."
            hint = f"Write it like `{dependency.name} >= 1.0, < 2`, or leave the range out."
            self.problems.error(dependency.span, "bad-range", message, hint)
            return None
        version = member.top.text("version")
        return versions.contains(Version(version), prereleases=True) if version else None

    def check_conflicts(self) -> None:
        for member in self.resolved:
            for dependency in dependencies_under(member.top, "conflicts"):
                for other in self.resolved:
                    if other.id == dependency.name and other is not member and self.in_range(other, dependency):
                        message = f"`{member.id}` can't be played with `{other.id}` ({other.path})."
                        self.fail(dependency.span, "conflict", message, "Leave one of them out.")
