"""Small points of English grammar."""

import re
from collections.abc import Sequence

from rulewright import spelling
from rulewright.runtime.wording import spaced
from rulewright.spelling import capital, with_article

ACTIVE_PLAYER = "the player whose turn it is"
_PLURAL_VERBS = {"is": "are", "has": "have", "counts": "count", "does": "do"}
_PREPOSITION = re.compile(r"_(of|at|by|for|to|in|on|with|from|around)$")


def sentence(text: str) -> str:
    text = capital(text.strip())
    is_ended = not text or text.rstrip('"”’)').endswith((".", "!", "?", ":", "。"))
    return text if is_ended else f"{text}."


def title(name: str) -> str:
    return capital(spaced(name))


def heading(field: str) -> str:
    return title(field.removeprefix("is_"))


def quoted(name: str) -> str:
    return f"“{spaced(name)}”"


def cited(rule: str) -> str:
    return quoted(title(rule))


def moment(target: str) -> str:
    """What a rule comes before, after or instead of."""
    return "each turn" if target == "turn" else quoted(target.removeprefix("phases."))


def looks_plural(noun: str) -> bool:
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is"))


def plural(noun: str) -> str:
    return spaced(noun) if looks_plural(noun) else spelling.plural(spaced(noun))


def inflected(noun: str, count: int) -> str:
    return spaced(noun) if count == 1 else plural(noun)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {inflected(noun, count)}"


def times(count: str) -> str:
    return {"1": "once", "2": "twice"}.get(count, f"{count} times")


def a(phrase: str) -> str:
    return with_article(spaced(phrase))


def ends_in_preposition(name: str) -> bool:
    return bool(_PREPOSITION.search(name))


def definite(name: str) -> str:
    return spaced(name) if name.startswith(("the_", "all_", "my_")) else f"the {spaced(name)}"


def possessive(owner: str, thing: str) -> str:
    if owner in ("you", "it"):
        return f"{'your' if owner == 'you' else 'its'} {thing}"
    is_awkward = owner.endswith("s") or re.search(
        r" (of|in|on|at|to|from|and|after|around|whose|if|with|among) ", owner
    )
    return f"the {thing} of {owner}" if is_awkward else f"{owner}'s {thing}"


def agreeing(subject: str, is_plural: bool, predicate: str) -> str:
    verb, _, rest = predicate.partition(" ")
    return f"{subject} {_PLURAL_VERBS.get(verb, verb) if is_plural else verb} {rest}"


def has_quality(subject: str, is_plural: bool, flag: str, true: bool) -> str:
    """A flag's name is taken for an adjective, unless it starts with a verb."""
    verb, _, rest = spaced(flag).partition(" ")
    if verb == "is" and rest:  # what follows may be a noun or an adjective, and this suits both
        yes, no = "counts as", "does not count as"
    elif verb == "has" and rest:
        yes, no = "has", "has not" if rest.endswith("ed") else "has no"
    elif verb == "can" and rest:
        yes, no = "can", "cannot"
    else:
        yes, no, rest = "is", "is not", spaced(flag)
    return agreeing(subject, is_plural, f"{yes if true else no} {rest}")


def relative(clause: str, subjects: Sequence[str], many: bool) -> str:
    """A clause about an item, made to follow its noun. `subjects` are the words for it, such as `it` and `the card`."""
    subject = "|".join(map(re.escape, subjects))
    its = "|".join("its" if words == "it" else f"{re.escape(words)}'s" for words in subjects)
    if found := re.fullmatch(rf"(?:{its}) (.*)", clause):
        return f"whose {found[1]}"
    if found := re.fullmatch(rf"(?:{subject}) ((?:is|has|counts|does|can|cannot) .*)", clause):
        return agreeing("that", many, found[1])
    return "for which " + re.sub(rf"^(“[^”]*” (?:holds|does not hold)) for (?:{subject})$", r"\1", clause)
