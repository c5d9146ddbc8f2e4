"""Writes lists of steps."""

from oracle.generator.forms import ITEMS

CHOSEN = ["number", "number", "card", "card", "card", "player", "cell", "suit", "cards", "numbers"]

_SETTING = """
pot = remainder({number}, 9) | pot += 1 | pot -= {small} | tally += {small} | ! pot = {number} | ! huge += {number}
huge = huge / 2 + {small} | maybe = {number} | maybe = none | lit = {flag} | lit = not lit | {player}.gold += {small}
{player}.gold = remainder({number}, 7) | {player}.bid = remainder({number}, 4) | {player}.used = {flag}
marks = first({numbers} + [1], 5) | marks += {small} | marks -= {small} | marks -= {numbers} | chief = {player}
chief = none | {cell}.ruler = {player} | {cell}.height += 1 | spot = {cell} | trump = {suit} | chosen = {card}
chosen = none | kept = last(reversed({cards}), 3) | kept += {card} | kept -= {card} | @wear {card}.wear += {small}
! {player}.gold -= {number} | @chance random(seats).gold += sum(roll(1)) | @out seat(1).out = false
@out last(seats).out = {flag} and count(players) > 1 | ! @out {player}.out = {flag}
@reordering turn_order = reversed(turn_order) | @reordering turn_order = distinct({players} + [seat(1)])
level += {number} | level -= {small} | level = {number} + pot | {player}.tab({suit}) -= {number}
{player}.tab({suit}) = pot + {small} | @chance random(seats).tab(random(every suit)) += 1
purse = min({goods}, 4 * every suit) | purse += {suit} | ! purse -= {goods} | purse -= min(purse, {goods})
owed = [{player}] | owed = first({players}, 2)
! @reordering turn_order = {players} | @reordering @me up_next = {player} | @reordering @me up_next = {player}
"""
_HANDLING = """
move {card} to {zone} | move {card} under {pile} | move {cards} to {zone} | move {zone} to {zone}
move {cards} under {pile} | move {card} to discards | move board.pile to deck
move {zone} where {flag it card} to {zone}
draw 1 from deck to {zone} | draw {small} from {zone} to {zone} | ! draw min({number}, 9) from {zone} to {zone}
@facing move {cards} to {zone} face_down | @facing move {card} to {zone} face_up | @facing turn {card} face_up
@facing draw {small} from deck to {zone} face_down | @facing turn {cards} face_down
move bag to {pile} | move players.hand under deck | show {card} | show {cards} to {players}
@chance shuffle {cards} through deck | @chance shuffle bag through discards
@chance shuffle {pile} | @chance shuffle deck | @chance roll die_1 | @chance roll tray
@tiles move {tile} to {cell}.ground | @tiles move {tile} to last(land).plot | @tiles @facing turn {tile} face_down
@tiles {tile}.heading = last(headings({tile})) | ! @tiles {tile}.heading = {direction} | @tiles {feature}.claims += 1
@tokens draw 1 from {player}.reserve to {cell}.posted | @tokens move {cell}.posted to {player}.reserve
"""
_SETTING, _HANDLING = (lines.strip().replace("\n", " | ").split(" | ") for lines in (_SETTING, _HANDLING))


class StepWriter:
    def __init__(self, writer):
        self.writer, self.chance = writer, writer.chance
        self.has_card_steps = False

    def steps(self, scope, depth=2, most=3):
        found = []
        for _ in range(self.chance.randint(1, most)):
            kinds = [self._set] * 4 + [self._handle] * 3 + [self._let, self._let, self._invoke, self._invoke]
            kinds += [self._set_local] * 3 * bool(scope.settable) + [self._say, self._tell] * self.writer.sometimes(0.3)
            kinds += [self._if, self._for, self._for, self._while] * (depth > 0)
            kinds += [self._ask, self._offer] * ("asking" in scope.may) + [self._leave] * ("leaving" in scope.may)
            more, scope = self.chance.choice(kinds)(scope, depth - 1)
            found += more
        return found

    def _set(self, scope, _):
        return [self.writer.one_of(_SETTING, scope)], scope

    def _handle(self, scope, _):
        is_supposable = "chance" not in scope.may  # most pieces are hidden, and to suppose that one moves is a fault
        if is_supposable and not self.writer.sometimes(0.15):
            return [self.writer.one_of(["move discards to {cell}.pile", *_SETTING[:8]], scope)], scope
        return [self.writer.one_of(_HANDLING, scope, self.writer.depth - 1)], scope

    def _let(self, scope, depth):
        name, type_ = self.writer.fresh("v"), self.chance.choice(ITEMS)
        drawn = type_ == "cards" and "chance" in scope.may and self.writer.sometimes(0.5)
        text = self.writer.fill("draw {small} from {zone} to {zone}" if drawn else f"{{{type_}}}", scope)
        scope = scope.bind(name, type_, is_settable=True)
        return [f"let {name} = {text}", *self.steps(scope, depth, 2)], scope

    def _set_local(self, scope, _):
        name, type_ = self.chance.choice(scope.settable)
        sign = self.chance.choice(["=", "+=", "-="]) if type_ in ("number", "numbers", "cards") else "="
        return [f"{name} {sign} {self.writer.expression(type_, scope)}"], scope

    def _invoke(self, scope, depth):
        if self.has_card_steps and {"me", "chance"} <= scope.may and self.writer.sometimes(0.2):
            return [self.writer.fill("{card}.on_play()", scope, 0)], scope
        call = self.writer.call(self.writer.effects, scope, 1, brackets=True)
        return ([call], scope) if call else self._set(scope, depth)

    def _say(self, scope, _):
        to = {"to": self.writer.expression("players", scope, 1)} if self.writer.sometimes(0.5) else {}
        return [{"say": f"It is ${{{self.writer.expression('number', scope.barring('chance'), 1)}}}.", **to}], scope

    def _tell(self, scope, _):
        writer = self.writer
        question = self.chance.choice(
            [{"which": "it.rank > pot"}, {"what": "it.suit"}, {"how_many": "it.wild"}, {"how_many": "it.bonus"}]
        )
        if "how_many" in question and writer.sometimes(0.5):
            question["at_least"] = writer.expression("number", scope, 1)
        hearers = writer.expression("players", scope, 1) if writer.sometimes(0.5) else "everyone"
        return [{"tell": hearers, "about": writer.expression("cards", scope, 1), **question}], scope

    def _if(self, scope, depth):
        step = {"if": self.writer.expression("flag", scope), "then": self.steps(scope, depth, 2)}
        return [step | ({"else": self.steps(scope, depth, 2)} if self.writer.sometimes(0.4) else {})], scope

    def _for(self, scope, depth):
        writer, type_ = self.writer, self.chance.choice(ITEMS)
        if type_ == "player" and writer.sometimes(0.5):
            name, inside = "me", scope.allowing("me")
        else:
            name = writer.fresh("y")
            inside = scope.bind(name, type_)
        until = {"until": writer.expression("flag", inside, 1)} if writer.sometimes(0.25) else {}
        hidden = ["bag", "reversed(bag)", "bag + {zone}", "@me me.hand"] * (type_ == "card")
        source = writer.one_of([f"{{{type_}s}}"] * 3 + hidden, scope, writer.depth - 1)
        return [{"for": f"{name} in {source}", **until, "do": self.steps(inside, depth, 2)}], scope

    def _while(self, scope, depth):
        name = self.writer.fresh("n")
        inside = scope.bind(name, "number")
        condition = self.writer.one_of([f"{name} < 3", f"{name} < 4 and {{flag}}"], inside)
        return [f"let {name} = 0", {"while": condition, "do": [f"{name} += 1", *self.steps(inside, depth, 2)]}], inside

    def _leave(self, scope, _):
        last = self.chance.choice(["leave turn"] * 4 + ["leave main", "leave round", "leave round", "end called"])
        return [{"if": self.writer.fill("{flag} and remainder(clock + pot, 3) == 0", scope, 1), "then": [last]}], scope

    def _ask(self, scope, depth):
        step = {"ask": self.writer.expression("player", scope, 1)}
        keys, chosen = self.choices(scope.allowing("me"), must_have_a_move=True)
        scope = chosen._replace(may=scope.may)
        return [step | keys, *self.steps(scope.barring("asking"), depth, 2)], scope

    def _offer(self, scope, _):
        writer = self.writer
        kind = self.chance.choice(["one", "several", "together"] + ["me"] * 2 * ("me" in scope.may))
        step = {} if kind == "me" else {"ask": writer.expression("player" if kind == "one" else "players", scope, 1)}
        inside = scope.allowing("me")
        step["offer"] = self.offered(inside, 2, is_together=kind == "together")
        if kind == "together":
            step["together"] = True
        elif kind == "several" and writer.sometimes(0.5):
            step["until"] = writer.expression("flag", inside, 1)
        return [step], scope

    def offered(self, scope, most, is_together=False):
        """Some of the actions and groups. Each action is in at most one of them."""
        actions = [one for one in self.writer.actions if not (is_together and one.gives == "free")]
        picked = self.chance.sample(actions, min(most, len(actions)))
        calls = [self.writer.call_of(one, scope, 1) for one in picked]
        return [*calls, "wait"] if not calls or not self.writer.sometimes(self.writer.risk) else calls

    def choices(self, scope, must_have_a_move=False):
        """The keys `choose` and `requires`, and the scope with the choices in it."""
        writer, looking, choose, requires = self.writer, scope.barring("chance"), {}, {}
        is_sure = must_have_a_move and not writer.sometimes(writer.risk)
        for at in range(self.chance.choice([1, 1, 1, 2, 2, 3])):
            name, type_ = writer.fresh("c"), self.chance.choice(CHOSEN[: None if at < 2 else 2])
            forms = [f"{{{type_}s}}"] * 2 + _TO_CHOOSE_AMONG.get(type_, []) * (at == 0 or type_ != "cards")
            among = writer.one_of(forms, looking, writer.depth - 1)
            choose[name] = f"{among} + [{writer.expression(type_, looking, 0)}]" if is_sure else among
            looking = looking.bind(name, type_)
            if not is_sure and writer.sometimes(0.6):
                forms = ["{flag}", "{flag} or {flag}", "{flag} or lit or {flag}", "@me {flag} or empty(me.hand)"]
                forms += [f"{name} == {name} or {{trap}} > 0"] * writer.sometimes(0.5)
                forms += [f"({name} != {name} or {{trap}} > 0) or clock == clock"] * writer.sometimes(0.5)
                requires[writer.fresh("r")] = writer.one_of(forms, looking)
        if not is_sure and writer.sometimes(0.4) and (calls := writer.formula_twice(scope.barring("chance"))):
            name = writer.fresh("c")
            choose[name], looking = f"[count(distinct([{calls}]))]", looking.bind(name, "number")
        if len(requires) > 1 and writer.sometimes(0.3):
            requires = dict(reversed(requires.items()))
        return {"choose": choose} | ({"requires": requires} if requires else {}), looking._replace(may=scope.may)


_TO_CHOOSE_AMONG = {
    "card": ["me.hand", "{zone}", "({zone} where {flag it card})"],
    "cards": ["(2 of me.hand)", "(1 to 2 of me.hand)", "({small} of shelf)"],
    "cell": ["board"],
    "number": ["(0 to 2)"],
}
