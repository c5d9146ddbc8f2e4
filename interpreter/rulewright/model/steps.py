"""Checks lists of steps, and the texts, choices and requirements that they can hold."""

from __future__ import annotations

import re

from rulewright.language import builtins, slots, syntax
from rulewright.language.parser import parse
from rulewright.language.scripts import parse_script
from rulewright.language.types import FLAG, NONE, NUMBER, PLAYER, UNKNOWN, Type, common, list_of, zone_of
from rulewright.model import calls, counters, goods, ir, lookup
from rulewright.model.abilities import changes, lasting
from rulewright.model.abilities.blocks import BlockChecker
from rulewright.model.checking import as_list, unknown
from rulewright.model.definition_kinds import DefinitionKind
from rulewright.model.names import Scope
from rulewright.model.recorder import Namespace
from rulewright.model.sentences import read_sentence
from rulewright.model.telling import read_tell
from rulewright.problems import NOWHERE, Span
from rulewright.source.nodes import Map, Node, Scalar, as_map

_HOLE = re.compile(r"\$\{([^}]*)(\}?)")


class StepChecker(BlockChecker):
    """The whole checker: steps, on top of expressions."""

    def template(self, node: Scalar | None, scope: Scope) -> ir.Template | None:
        if node is None:
            return None
        pieces: list[str | ir.Expr] = []
        at = 0
        for hole in _HOLE.finditer(node.text):
            pieces.append(node.text[at : hole.start()])
            at = hole.end()
            if self.names.recorder.is_on:
                self.names.recorder.enter(Scalar(hole[1], node.part(*hole.span(1))), scope)
            if not hole[2]:
                span = node.part(hole.start(), hole.start() + 2)
                self.problems.error(span, "syntax", "This `${` is never closed.", "Add `}`.")
            elif tree := parse(node, "expression", self.problems, hole.span(1)):
                pieces.append(self.value(tree, scope))
        return ir.Template(node.span, (*pieces, node.text[at:].rstrip()))

    def text(self, body: Map, key: str = "text") -> str:
        """A description, with the values of the options filled in."""
        return self.fixed_text(self.template(body.scalar(key), self.fixed_scope))

    def fixed_text(self, template: ir.Template | None) -> str:
        return "".join(
            piece if isinstance(piece, str) else self.names.show(piece.type, self.evaluate(piece))
            for piece in (template.pieces if template else ())
        )

    def steps(self, nodes: list[Node], scope: Scope) -> ir.Steps:
        return self.block(parse_script(nodes, self.problems), scope).steps

    def plain_step(self, node: Node, scope: Scope) -> tuple[ir.Steps, Scope]:
        step: ir.Step | None = None
        if isinstance(node, Map):
            step, scope = self._block(node, scope)
        elif isinstance(node, Scalar):
            self.names.recorder.enter(node, scope, "step")
            if tree := parse(self._without_capital(node, scope), "step", self.problems):
                if isinstance(tree, syntax.ShuffleThrough):
                    return self._shuffle_through(tree, scope), scope
                change = changes.written_change(self.names, tree, scope) if self.names.abilities.components else None
                if change and lasting.is_change(self, change, scope):
                    return lasting.change(self, change, scope), scope
                step, scope = self._line(tree, scope)
                if scope.lasts:
                    lasting.refuse_counter(self, step, node)
            elif (words := node.text.replace("=", " ").split())[1:] and "=" in node.text:
                scope = scope.bind(self._guessed_local(node, words[1]))  # most likely a `let`
        return (step, *lasting.after_move(self, step)) if step else (), scope

    def pieces_in(self, node: Scalar, scope: Scope) -> ir.Expr:
        tree = self.syntax_in(node, scope)
        return self._pieces(tree, scope) if tree else unknown(node.span)

    def _guessed_local(self, line: Scalar, name: str) -> ir.Local:
        """What a line that doesn't parse seems to declare, so that its uses raise no more errors."""
        local = ir.Local(name, UNKNOWN)
        if syntax.is_name(name) and (found := re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line.text)):
            self.names.recorder.declare_local(local, Scalar(name, line.part(*found.span())), DefinitionKind.LOCAL)
        return local

    def body(self, definition: Map, scope: Scope) -> ir.Steps:
        """The `do` of an effect, action, phase or rule."""
        steps = self.steps(definition.list("do"), scope)
        if definition.flag("quiet"):
            return ir.Hush(NOWHERE, True), *steps, ir.Hush(NOWHERE, False)
        return steps

    def choices(self, body: Map, scope: Scope) -> tuple[tuple[ir.Choice, ...], Scope]:
        choices = []
        chosen = body.map("choose")
        secret = {key.text for key in body.scalars("secret") if self.names.find(key, chosen.entries, "choice")}
        for key, node in chosen.pairs():
            if tree := self.syntax_in(node, scope):
                local, among = self.binding(syntax.Name(key.span, key.text), tree, scope, DefinitionKind.CHOICE)
            else:
                local, among = ir.Local(key.text, UNKNOWN), unknown(node.span)
                self.names.recorder.declare_local(local, key, DefinitionKind.CHOICE)
            choices.append(ir.Choice(key.span, local, among, key.text in secret))
            scope = scope.bind(local)
        for key in (key for key in body.scalars("secret") if key.text in secret):
            self.names.recorder.refer_to_local(key, scope)
        return tuple(choices), scope

    def requirements(self, body: Map, scope: Scope) -> tuple[ir.Requirement, ...]:
        found = []
        for key, node in body.map("requires").pairs():
            condition = self.read(node.get("that") if isinstance(node, Map) else node, scope, FLAG)
            otherwise = self.template(node.scalar("otherwise"), scope) if isinstance(node, Map) else None
            self.text(as_map(node))  # only the rulebook reads it, but a slip in it is still a slip
            found.append(ir.Requirement(key.span, key.text, condition, otherwise))
        return tuple(found)

    def for_each(self, node: Node | None, scope: Scope) -> ir.Choice | None:
        """What follows `for:`."""
        self.names.recorder.enter(node, scope, "binding")
        tree = parse(node, "binding", self.problems) if isinstance(node, Scalar) else None
        if isinstance(tree, syntax.Binding):
            return ir.Choice(tree.span, *self.binding(tree.name, tree.source, scope))
        if isinstance(node, Scalar) and node.text.split():
            return ir.Choice(node.span, self._guessed_local(node, node.text.split()[0]), unknown(node.span))
        return None

    def offer(self, body: Map, scope: Scope, prompt: Scalar | None = None) -> ir.Step:
        span = body.keys.get("ask", body.keys["offer"]).span
        who = lookup.me(self, scope, span) if "ask" not in body else self._players(body.get("ask"), scope)
        me = ir.Local("me", PLAYER)
        scope = scope.bind(me)
        offered: dict[str, ir.Offered] = {}
        for node in body.list("offer"):
            tree = self.syntax_in(node, scope)
            for entry in calls.offered(self, tree, scope) if tree else ():
                self.names.used.add(entry.action)
                earlier = offered.setdefault(entry.action, entry)
                if [arg.span.text for arg in earlier.args] != [arg.span.text for arg in entry.args]:
                    message = f"`{entry.action}` is offered twice, so its moves couldn't be told apart."
                    self.problems.error(entry.span, "offered-twice", message, "Let the action `choose` instead.")
        together = body.flag("together")
        for arg in (arg for entry in offered.values() for arg in entry.args if "ask" in body):
            if ir.is_var(arg, me):
                hint = "For the one who asks, write `active`, or `let asker = me` above."
                self.problems.warning(arg.span, "me-is-asked", "Here `me` is the player who is asked.", hint)
        until = self.optional(body.get("until"), scope, FLAG)
        if together and until:
            message = "Players who choose together can't be stopped part of the way."
            self.problems.error(body.keys["until"].span, "bad-value", message, "Remove `until` or `together`.")
        who = as_list(who) if together or until else who
        return ir.Offer(span, who, me, tuple(offered.values()), together, self.template(prompt, scope), until)

    def _players(self, node: Node | None, scope: Scope) -> ir.Expr:
        tree = self.syntax_in(node, scope)
        return self.one_or_many(tree, scope, PLAYER) if tree else self.read(None, scope)

    def _block(self, body: Map, scope: Scope) -> tuple[ir.Step | None, Scope]:
        step: ir.Step | None = None
        if "for" in body:
            if each := self.for_each(body.get("for"), scope):
                inside = scope.bind(each.local).fixing("The list would stay as it is. Make a new one.", each.local)
                until = self.optional(body.get("until"), inside, FLAG)
                step = ir.For(each.span, each.local, each.among, self.steps(body.list("do"), inside), until)
        elif "while" in body:
            condition = self.read(body.get("while"), scope, FLAG)
            step = ir.While(body.entries["while"].span, condition, self.steps(body.list("do"), scope))
        elif "if" in body:
            condition = self.read(body.get("if"), scope, FLAG)
            then, otherwise = (self.steps(body.list(key), scope) for key in ("then", "else"))
            step = ir.If(body.entries["if"].span, condition, then, otherwise)
        elif "tell" in body:
            about = self.syntax_in(body.get("about"), scope)
            step = read_tell(self, body, self._pieces(about, scope) if about else unknown(body.span), scope)
        elif text := self.template(body.scalar("say"), scope):
            step = ir.Say(text.span, text, as_list(self._players(body.get("to"), scope)) if "to" in body else None)
        elif "offer" in body:
            self._refuse(body, ("choose", "requires", "sentence"), "`offer`", "Put it in the action that is offered.")
            step = self.offer(body, scope, body.scalar("text"))
        elif "choose" in body:
            hint = "That is for asking several players: put the choice in an action, and `offer` it."
            if self._refuse(body, ("together", "until"), "`choose`", hint):
                return None, scope.bind(*(ir.Local(name, UNKNOWN) for name in body.map("choose").entries))
            who = self.read(body.get("ask"), scope, PLAYER)
            me = ir.Local("me", PLAYER)
            choices, inside = self.choices(body, scope.bind(me))
            prompt = self.template(body.scalar("text"), scope.bind(me))
            if choices:
                requirements, sentence = self.requirements(body, inside), read_sentence(self.names, body, choices)
                self.names.asked.append(choices[0].local)
                step = ir.Ask(choices[0].span, who, me, choices, requirements, prompt, sentence)
            scope = scope.bind(*(choice.local for choice in choices))
        return step, scope

    def _without_capital(self, line: Scalar, scope: Scope) -> Scalar:
        """`Hurt(...)` is `hurt(...)`, as a spreadsheet program leaves it, unless the ruleset has that name too."""
        if not line.text[:1].isupper() or not (first := re.match(r"\w+", line.text)):
            return line
        names, word = self.names, first[0][0].lower() + first[0][1:]
        known = scope.locals, names.signatures, names.values, names.copies, names.box.cards, ("opponent",)
        is_slip = any(word in one for one in known) and not any(first[0] in one for one in known)
        return Scalar(word + line.text[first.end() :], line.span) if is_slip else line

    def _refuse(self, body: Map, keys: tuple[str, ...], beside: str, hint: str) -> bool:
        found = [body.keys[key] for key in keys if key in body]
        for key in found:
            self.problems.error(key.span, "unknown-key", f"An `ask` with {beside} can't have `{key.text}`.", hint)
        return bool(found)

    def _line(self, tree: syntax.Syntax, scope: Scope) -> tuple[ir.Step | None, Scope]:
        span = tree.span
        match tree:
            case syntax.Let():
                value = self.value(tree.value, scope)
                local = self._let(tree.name, value.type, scope)
                self.names.abilities.values[local] = value
                return ir.Assign(span, ir.var(local, tree.name.span), value), scope.bind(local)
            case syntax.Draw():
                count = self.want(tree.count, scope, NUMBER)
                source = self.want(tree.source, scope, zone_of(UNKNOWN))
                zone = self.want(tree.zone, scope, zone_of(source.type.item))
                kept = self._let(tree.keep_as, list_of(source.type.item), scope) if tree.keep_as else None
                step = ir.Draw(span, count, source, zone, self.facing(tree.face_up, span), kept)
                return step, scope.bind(kept) if kept else scope
        return self._plain_line(tree, scope), scope

    def _shuffle_through(self, tree: syntax.ShuffleThrough, scope: Scope) -> ir.Steps:
        """The pieces go on top, and the shuffle takes one of them into each pile."""
        span, pieces = tree.span, as_list(self._pieces(tree.pieces, scope))
        zone = self.want(tree.zone, scope, zone_of(UNKNOWN if pieces.type.leaf == NONE else pieces.type.leaf))
        if isinstance(zone, ir.Address) and not self.names.zones[zone.name].ordered:
            message = f"`{zone.name}` is not ordered, so it can't be cut into piles."
            self.problems.error(zone.span, "not-ordered", message, "Write `move ... to ...` instead.")
        added = ir.var(ir.Local("", pieces.type), NOWHERE)
        piles = self.apply(builtins.builtin("count", "list of T"), NUMBER, NOWHERE, added)
        once = ir.Assign(span, added, ir.Apply(NOWHERE, pieces.type, builtins.builtin("distinct"), (pieces,)))
        move = ir.Move(span, added, zone, None, False)
        return once, move, *lasting.after_move(self, move), ir.Shuffle(span, zone, piles)

    def _let(self, name: syntax.Name, type_: Type, scope: Scope) -> ir.Local:
        if name.text in scope.locals and name.text != "me":
            message = f"`{name.text}` has a value here already, which another `let` would only hide."
            hint = f"To change it, write `{name.text} = ...` with no `let`. Or choose another name."
            self.problems.error(name.span, "name-taken", message, hint)
        return self.local(name, type_)

    def _plain_line(self, tree: syntax.Syntax, scope: Scope) -> ir.Step | None:
        span, names = tree.span, self.names
        match tree:
            case syntax.Move():
                pieces = self._pieces(tree.pieces, scope)
                zone = self.want(tree.zone, scope, zone_of(UNKNOWN if pieces.type.leaf == NONE else pieces.type.leaf))
                return ir.Move(span, pieces, zone, self.facing(tree.face_up, span), tree.under)
            case syntax.Shuffle():
                return ir.Shuffle(span, self.want(tree.zone, scope, zone_of(UNKNOWN)))
            case syntax.Turn():
                self.facing(tree.face_up, span)
                return ir.Turn(span, as_list(self._pieces(tree.pieces, scope)), tree.face_up)
            case syntax.Show():
                everyone = ir.Const(span, NONE, None)
                to = as_list(self.one_or_many(tree.to, scope, PLAYER)) if tree.to else everyone
                return ir.Show(span, as_list(self._pieces(tree.pieces, scope)), to)
            case syntax.Roll():
                dice = self._pieces(tree.dice, scope, "To roll plain dice, write `let dice = roll(2)`.")
                if dice.type.leaf in names.domains and "rolled" not in names.domains[dice.type.leaf].members:
                    message = f"{dice.type.leaf.phrase.capitalize()} is not a die."
                    self.problems.error(dice.span, "wrong-type", message, "Give the component `sides`.")
                return ir.Roll(span, as_list(dice))
            case syntax.Leave():
                if names.find(tree.target, ["turn", *names.phases], "phase", Namespace.PHASE):
                    return ir.Leave(span, None if tree.target.text == "turn" else tree.target.text)
            case syntax.End():
                if (name := tree.ending.text) not in names.endings and name in ("turn", *names.phases):
                    message = f"`end` ends the whole game, and `{name}` is not one of its endings."
                    self.problems.error(tree.ending.span, "unknown-name", message, f"Write `leave {name}`.")
                elif names.find(tree.ending, names.endings, "ending", Namespace.ENDING):
                    return ir.End(span, tree.ending.text, lookup.me(self, scope, span))
            case syntax.Assign():
                return self._assign(tree, scope)
            case syntax.Invoke():
                return calls.invoke(self, tree.call, scope)
        return None

    def facing(self, face_up: bool | None, span: Span) -> bool | None:
        if face_up is not None:
            self._rely_on("turns_pieces", span, "turns a piece over")
        return face_up

    def _rely_on(self, feature: str, span: Span, doing: str) -> None:
        """States have room for a feature only if the rules use it, so a test or a position can't bring it in."""
        if self.names.sealed and not getattr(self.names, feature):
            self.problems.error(span, "not-in-game", f"No rule of this game ever {doing}.", "Leave this out.")
        else:
            setattr(self.names, feature, True)

    def _pieces(self, tree: syntax.Syntax, scope: Scope, hint: str = "Name a piece, or a list of pieces.") -> ir.Expr:
        pieces = self.value(tree, scope, lookup.row_named_after(self.names, tree, scope))
        item = pieces.type.item if pieces.type.kind == "list" else pieces.type
        if item.kind in ("piece", "unknown") or pieces.type == list_of(NONE):
            return pieces
        if len(self.names.copies.get(tree.span.text, ())) > 1:
            hint = (
                f"There are several such pieces. Write `{tree.span.text}_1` for the first, which is seat 1's if any is."
            )
        message = f"`{tree.span.text}` is {pieces.type.phrase}, but pieces are needed here."
        self.problems.error(tree.span, "wrong-type", message, hint)
        return unknown(tree.span)

    def _assign(self, tree: syntax.Assign, scope: Scope) -> ir.Step | None:
        current = self.check(tree.target, scope)
        if (counter := counters.counter_of(self.names, current)) and (counter.has_bounds or counter.type.per):
            return self._assign_specially(tree, current, scope)
        target = self.assignable(current)
        if target is None:
            self.names.recorder.expect([tree.value], scope)
            return None
        if isinstance(target, ir.Var) and target.local in scope.fixed:
            message = f"Setting `{target.local.name}` here would change only a copy of it."
            self.problems.error(current.span, "not-changeable", message, scope.fixed[target.local])
        if tree.operator == "=":
            value = self.want(tree.value, scope, target.type)
        elif target.type.is_goods:
            value = goods.changed(self, tree, current, scope)
        elif target.type.kind == "list":
            operand = as_list(self.one_or_many(tree.value, scope, target.type.item))
            form = builtins.builtin("+", "list of T", "list of T") if tree.operator == "+=" else builtins.TAKE_AWAY
            value = self.apply(form, common(target.type, operand.type) or target.type, tree.span, current, operand)
        elif target.type == NUMBER:
            form = builtins.builtin(tree.operator[0], "number", "number")
            value = self.apply(form, NUMBER, tree.span, current, self.want(tree.value, scope, NUMBER))
        else:
            value = self.mismatch(current, NUMBER)
            self.names.recorder.expect([tree.value], scope)
        if target.type.leaf == NONE and value.type.leaf not in (NONE, UNKNOWN):
            message = f"`{current.span.text}` starts as nothing, so its type isn't known."
            hint = "Start it with a value of the right type, or use a counter with a `type`."
            self.problems.error(current.span, "wrong-type", message, hint)
        return ir.Assign(tree.span, target, value)

    def _assign_specially(self, tree: syntax.Assign, current: ir.Expr, scope: Scope) -> ir.Step | None:
        """To a counter that has bounds, or is kept per two things."""
        if per := current.type.per:
            message = f"`{current.span.text}` has a value for each {per}, and they are set one at a time."
            self.problems.error(current.span, "not-changeable", message, f"Write `{current.span.text}({per})`.")
        elif tree.operator != "=" and current.type != NUMBER:
            self.mismatch(current, NUMBER)
        else:
            given = self.want(tree.value, scope, current.type)
            return counters.assignment(self, current, tree.operator, given, tree.span)
        self.names.recorder.expect([tree.value], scope)
        return None

    def assignable(self, expr: ir.Expr) -> ir.Var | ir.Read | None:
        """The counter or local that the expression names. Anything else is reported."""
        if isinstance(expr, ir.Apply) and expr.function is builtins.UP_NEXT:
            expr = ir.slot(slots.UP_NEXT, PLAYER, expr.span)
        hint = "Only counters and locals change. Declare it under `counters`, or start it with `let`."
        match expr:
            case ir.Expr(type=Type(kind="unknown")):
                return None
            case ir.Expr(type=Type(kind="zone")):
                hint = "Use `move` to change what a zone holds."
            case ir.Apply(args=(stock, ir.Const() as good)) if stock.type.is_goods and expr.type == NUMBER:
                hint = f"Change the goods as a whole, as in `{stock.span.text} += 1 {good.span.text}`."
            case ir.Each(condition=None, item=ir.Read(address=ir.Address(name=name)), source=many) if name:
                message = f"`{expr.span.text}` is a list of counters, and they are set one at a time."
                hint = f"Write `for one in {many.span.text}: one.{name} = ...`."
                self.problems.error(expr.span, "not-changeable", message, hint)
                return None
            case ir.Lookup(index=piece) if piece.type.name in self.names.abilities.components:
                hint = lasting.change_instead(self.names, piece) or hint
            case ir.Var() if expr.local.name != "me":
                return expr
            case ir.Read(address=ir.Address(name="", base=slots.ORDER | slots.UP_NEXT, index=None)):
                self._rely_on("sets_turn_order", expr.span, "changes the order of turns")
                return expr
            case ir.Read(address=ir.Address(name=name, base=base)) if name:
                if name == "out" and base == slots.WHERE + len(self.names.pieces):
                    self._rely_on("puts_players_out", expr.span, "puts a player out")
                return expr
        self.problems.error(expr.span, "not-changeable", f"`{expr.span.text}` can't be set.", hint)
        return None
