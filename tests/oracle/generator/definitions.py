"""Writes formulas, effects, actions and the rules on them. Each uses only earlier ones, or itself with care."""

from oracle.generator.expressions import Callable, Scope
from oracle.generator.steps import StepWriter

_TAKEN = ["number", "number", "card", "card", "player", "cell", "flag", "numbers", "cards"]
_GIVEN = ["number"] * 4 + ["flag"] * 3 + ["numbers", "cards", "cards", "flags", "players", "cells", "card", "cardss"]
_WEIGHT = {
    "number": "{}",
    "card": "{}.rank",
    "player": "{}.number",
    "cell": "position({}, board)",
    "flag": "count([{}])",
    "numbers": "count({})",
    "cards": "count({})",
}
_WRITTEN = {"cell": "board"}
IN_AN_ACTION = frozenset(["me", "chance", "can"])


def _written(type_):
    return f"list of {_written(type_[:-1])}" if type_.endswith("s") else _WRITTEN.get(type_, type_)


class Definitions:
    def __init__(self, writer):
        self.writer, self.chance, self.step_writer = writer, writer.chance, StepWriter(writer)
        self.sections = {"formulas": {}, "effects": {}, "groups": {}, "actions": {"wait": {}}, "rules": {}}
        self.rule_share = self.chance.choice([0, 0.3, 0.6])
        self.leaves, self.waits = writer.sometimes(0.4), writer.sometimes(0.5)
        early = [self._formula] * self.chance.randint(1, 4) + [self._plain_effect] * self.chance.randint(0, 2)
        late = [self._action] * self.chance.randint(2, 3) + [self._effect] * self.chance.randint(0, 2)
        late += [self._group] * writer.sometimes(0.3) + [self._formula] * writer.sometimes(0.5)
        for makers in (early, [self._card_steps], late):
            for make in self.chance.sample(makers, len(makers)):
                make()

    def extras(self):
        """What else some steps may do."""
        return {"asking"} if self.writer.sometimes(0.3) else {"leaving"} if self.leaves else set()

    def _takes(self, may, most=2):
        takes = {self.writer.fresh("p"): self.chance.choice(_TAKEN) for _ in range(self.chance.randint(0, most))}
        keys = {"takes": {name: _written(type_) for name, type_ in takes.items()}} if takes else {}
        return keys, Scope(frozenset(may), tuple(takes.items()))

    def _formula(self):
        writer, name, gives = self.writer, self.writer.fresh("f"), self.chance.choice(_GIVEN)
        body, scope = self._takes(word for word, share in (("me", 0.4), ("chance", 0.1)) if writer.sometimes(share))
        inside = scope
        if writer.sometimes(0.2):
            local, type_ = writer.fresh("l"), self.chance.choice(_TAKEN)
            body["let"], inside = {local: writer.expression(type_, scope)}, scope.bind(local, type_)
        is_a_loop = gives.endswith("s") and writer.sometimes(0.6)
        forms = ["{Ts} where {flag it T}", "{T x U} for {x} in {Us}"] if is_a_loop else [f"{{{gives}}}"]
        body["is"] = writer.fill(self.chance.choice(forms), inside, item=gives[:-1] if is_a_loop else None)
        if gives == "number" and writer.sometimes(0.5):  # costly, and sure to hang on all that it takes
            weights = [_WEIGHT[type_].format(local) for local, type_ in inside.names]
            body["is"] = " + ".join([body["is"], *weights, "count(deck where it.rank > pot)"])
        if gives in ("number", "flag", "numbers") and writer.sometimes(0.25):
            scope = self._recursive(name, gives, body, scope, inside)
        body["gives"] = _written(gives)
        self.sections["formulas"][name] = body
        while writer.sometimes(self.rule_share * 0.7):
            seen = scope.bind("so_far", gives) if writer.sometimes(0.6) else scope
            self.rule({"adjusts": name, "to": writer.expression(gives, seen)}, seen)
        writer.formulas.append(Callable(name, tuple(type_ for _, type_ in scope.names), scope.may, gives))

    def _recursive(self, name, gives, body, scope, inside):
        left = self.writer.fresh("p")
        again = f"{name}({', '.join([*body.get('takes', ()), f'{left} - 1'])})"
        body["takes"] = body.get("takes", {}) | {left: "number"}
        more = self.writer.expression(gives, inside.bind(left, "number"), 1)
        sides = self.chance.sample([again, more], 2)
        joined = f" {self.chance.choice(['and', 'or']) if gives == 'flag' else '+'} ".join(sides)
        body["is"] = f"({body['is']}) if {left} <= 0 or {left} > 4 else {joined}"
        return scope.bind(left, "number")

    def _plain_effect(self):
        self._effect({"me"} if self.writer.sometimes(0.5) else set())

    def _effect(self, may=None):
        writer, name = self.writer, self.writer.fresh("e")
        body, scope = self._takes(IN_AN_ACTION | self.extras() if may is None else may)
        body["do"] = self.step_writer.steps(scope._replace(settable=scope.names), 1)
        if writer.sometimes(0.2):
            left = writer.fresh("p")
            again = f"{name}({', '.join([*body.get('takes', ()), f'{left} - 1'])})"
            body["takes"], scope = body.get("takes", {}) | {left: "number"}, scope.bind(left, "number")
            body["do"] += [{"if": f"{left} > 0 and {left} < 4", "then": [again]}, f"tally += remainder({left}, 3)"]
        self.sections["effects"][name] = body | ({"quiet": True} if writer.sometimes(0.1) else {})
        self.rules_on(name, scope, is_effect=True)
        writer.effects.append(Callable(name, tuple(type_ for _, type_ in scope.names), scope.may))

    def _card_steps(self):
        rows = self.writer.table.sections["components"]["card"]["table"].values()
        scope = Scope(frozenset(["me", "chance"])).bind("it", "card")
        for row in rows if self.writer.sometimes(0.3) else ():
            if self.writer.sometimes(0.5):
                row["on_play"] = self.step_writer.steps(scope, 0, 1)
        self.step_writer.has_card_steps = any("on_play" in row for row in rows)

    def _action(self):
        keys, scope = self._takes(IN_AN_ACTION, most=self.writer.sometimes(0.4))
        is_free = self.writer.sometimes(0.15)
        name = self._write_action(keys | ({"free": True} if is_free else {}), scope)
        takes = tuple(type_ for _, type_ in scope.names)
        self.writer.actions.append(Callable(name, takes, frozenset(), "free" if is_free else ""))

    def _write_action(self, body, scope):
        writer, name = self.writer, self.writer.fresh("a")
        if writer.sometimes(0.85):
            keys, scope = self.step_writer.choices(scope)
            body |= keys
            pieces = [choice for choice, type_ in scope.names if type_ == "card" and choice in keys["choose"]]
            body |= {"secret": pieces[0]} if pieces and writer.sometimes(0.2) else {}
        elif writer.sometimes(0.5):
            body["requires"] = {writer.fresh("r"): writer.expression("flag", scope.barring("chance"))}
        scope = scope.allowing(*self.extras())
        body["do"] = self.step_writer.steps(scope._replace(settable=scope.names))
        self.sections["actions"][name] = body
        self.rules_on(name, scope)
        return name

    def _group(self):
        writer, name = self.writer, self.writer.fresh("g")
        body, scope = self._takes(IN_AN_ACTION, most=1)
        body["requires"] = {writer.fresh("r"): writer.fill("{flag} or {flag}", scope.barring("chance"), 1)}
        self.sections["groups"][name] = body
        for _ in range(2):
            self._write_action({"groups": [name]}, scope)
        self.rules_on(name, scope)
        writer.actions.append(Callable(name, tuple(type_ for _, type_ in scope.names), frozenset()))

    def rules_on(self, target, scope, is_effect=False):
        writer = self.writer
        while writer.sometimes(self.rule_share):
            kind = self.chance.choice(["before", "after", "after"] + ["instead_of"] * (target != "turn"))
            inside = scope._replace(settable=scope.names if kind == "instead_of" else ())
            body = {kind: target, "do": self.step_writer.steps(inside, 1, 2)}
            if kind == "instead_of" and writer.sometimes(0.8):
                takes = tuple(type_ for _, type_ in scope.names) if is_effect and writer.sometimes(0.5) else ()
                body["do"].append(writer.call_of(Callable(target, takes, scope.may), scope, 1, brackets=True))
                body["do"] += self.step_writer.steps(scope, 0, 1) if writer.sometimes(0.5) else []
            elif kind == "after" and self.waits and writer.sometimes(0.8):
                body["timing"] = "when_settled"
            self.rule(body, scope)

    def rule(self, body, scope):
        if self.writer.sometimes(0.6):
            body["if"] = self.writer.expression("flag", scope.barring("chance"), 1)
        if self.writer.sometimes(0.15):
            body["during"] = self.chance.choice(["main", "round"])
        self.sections["rules"][self.writer.fresh("rule")] = body
