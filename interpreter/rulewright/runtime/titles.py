"""A row's title in place of its label, in all that names it to people, and the label again in what they type."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from functools import cached_property

from rulewright.model.names import Names
from rulewright.model.ruleset import Ruleset

_LONGEST = 16  # words in a title that can be typed
_AROUND = re.compile(r"(\[*)(.*?)((?:@\S*)?[],]*)")  # a move's own punctuation


def _folded(text: str) -> str:
    """However it was typed."""
    return unicodedata.normalize("NFC", text).casefold().replace("’", "'")


class Titles:
    """Each row has a name of its own here: if its title would mean another row, its label follows in brackets."""

    def __init__(self, ruleset: Ruleset, names: Names) -> None:
        self._ruleset, self._names = ruleset, names

    @cached_property
    def by_label(self) -> dict[str, str]:
        """Only those that aren't just the label."""
        titles = {label: title for label, title in self._ruleset.titles.items() if title != label}
        labels = {_folded(label): label for label in self._ruleset.titles}
        return {
            label: title if labels.setdefault(_folded(title), label) == label else f"{title} ({label})"
            for label, title in titles.items()
        }

    @cached_property
    def has_one_word_label(self) -> bool:
        """Such as `Stop` for `Stop!`. Once a text is filled in, that can't be told from its other words."""
        return any("_" not in label for label in self.by_label)

    def of(self, label: str) -> str:
        return self.by_label.get(label, label)

    def in_quotes(self, sentence: str) -> str:
        """For the labels between backticks. One that also names something else needs its noun: "the card `pass`"."""
        ruleset = self._ruleset
        others = (ruleset.actions, ruleset.endings, ruleset.rules, ruleset.measures)

        def titled(quote: re.Match[str]) -> str:
            first, *rest = quote[1].split(" ")
            noun = "".join(sentence[: quote.start()].split()[-1:])
            may_be_other = rest or noun == "deck" or any(first in names for names in others)
            is_other = may_be_other and noun not in ruleset.components
            return f"`{' '.join([first if is_other else self.of(first), *map(self.of, rest)])}`"

        return re.sub("`([^`]*)`", titled, sentence)

    def as_labels(self, text: str, is_on_offer: Callable[[str], bool]) -> str:
        """`Miller's Cart` as `Millers_Cart`. Of two titles that start alike, the longer is meant."""
        words, at = text.split(), 0
        while at < len(words) and self.by_label:
            for end in range(min(len(words), at + _LONGEST), at, -1):
                if label := self._label_in(" ".join(words[at:end]), not at, is_on_offer):
                    words[at:end] = [label]
                    break
            at += 1
        return text if words == text.split() else " ".join(words)

    def _label_in(self, typed: str, is_first: bool, is_on_offer: Callable[[str], bool]) -> str:
        """Words that could each be a name or a number, as in `Red 7`, are a title only while its row can be chosen."""
        around = _AROUND.fullmatch(typed)
        assert around
        for before, title, after in (("", typed, ""), around.groups()):
            if label := self._by_title.get(_folded(title)):
                words = _folded(title).split()
                starts_with_action = is_first and words[0] in self._actions
                could_be_others = all(self._is_value(word) for word in words[starts_with_action:])
                if not could_be_others or (not starts_with_action and is_on_offer(label)):
                    return before + label + after
        return ""

    def _is_value(self, word: str) -> bool:
        return word in self._values or word.removeprefix("-").isdigit()

    @cached_property
    def _by_title(self) -> dict[str, str]:
        return {_folded(title): label for label, title in self.by_label.items()}

    @cached_property
    def _values(self) -> set[str]:
        return {_folded(label) for domain in self._names.domains.values() for label in domain.labels.values()}

    @cached_property
    def _actions(self) -> set[str]:
        return set(map(_folded, self._ruleset.actions))
