"""Emits the steps that handle pieces. The commonest are written out, for when nobody is watching."""

from __future__ import annotations

from rulewright.compiler.emit_moves import MoveEmitter
from rulewright.language import slots
from rulewright.model import ir
from rulewright.model.ruleset import Zone

_UNWATCHED = f"S[{slots.WITNESS}] is None"
_HELPERS = {ir.Shuffle: "shuffle_zone", ir.Show: "show", ir.Roll: "roll_pieces"}


class PieceEmitter(MoveEmitter):
    def handle_pieces(self, step: ir.Step) -> None:
        self.cost += 10 + len(self.module.ruleset.pieces) // 10
        if isinstance(step, ir.Move):
            self._move(step)
        elif isinstance(step, ir.Draw):
            self._draw(step)
        else:
            args = [self.value(part) for part in step.parts if isinstance(part, ir.Expr)]
            if isinstance(step, ir.Turn):
                self._call_helper(step, "turn_over", *args, step.face_up)
            else:
                self._call_helper(step, _HELPERS[type(step)], *args)

    def _call_helper(self, step: ir.Step, helper: str, *args: object, kept: str = "") -> None:
        self.line(kept + self.mark(step, f"{helper}(S, {', '.join(map(str, args))})"))

    def _declared(self, zone: ir.Expr) -> Zone | None:
        return self.facts.names.zones[zone.name] if isinstance(zone, ir.Address) else None

    def _move(self, step: ir.Move) -> None:
        if not step.under and (sources := self._whole_zones(step.pieces)):
            self._call_helper(step, "move_all", sources, self.value(step.zone), step.face_up)
            return
        pieces, slot = (self.keep(self.value(part)) for part in (step.pieces, step.zone))
        zone = self._declared(step.zone)
        if step.pieces.type.kind == "piece" and not step.under and zone and zone.capacity is None:
            with self.block(f"if {_UNWATCHED}:"):
                source, left = self.keep(self.mark(step, f"S[{slots.WHERE} + {pieces}]")), self.temp()
                self.line(f"{left} = S[{source}] = S[{source}].copy(); {left}.remove({pieces})")
                self._arrive(pieces, source, slot, zone, step.face_up)
            with self.block("else:"):
                self._call_helper(step, "move_many", f"[{pieces}]", slot, step.face_up, False)
        else:
            pieces = pieces if step.pieces.type.is_many else f"[{pieces}]"
            self._call_helper(step, "move_many", pieces, slot, step.face_up, step.under)

    def _whole_zones(self, pieces: ir.Expr) -> str | None:
        """The slots of the zones, if the pieces are all that some zones hold."""
        if ir.is_zone(pieces):
            return f"({self.value(pieces.address)},)"
        zones = self.facts.zones_joined(pieces)
        return self.module.constant(tuple(zones)) if zones else None

    def _draw(self, step: ir.Draw) -> None:
        count, source, slot = (self.keep(self.value(part)) for part in (step.count, step.source, step.zone))
        pile, zone = self._declared(step.source), self._declared(step.zone)
        kept = f"{self.local(step.keep_as)} = " if step.keep_as else ""
        if count == "1" and not kept and pile and pile.ordered and zone and zone.capacity is None:
            with self.block(f"if {_UNWATCHED} and S[{source}]:"):
                piece = self.keep(f"S[{source}][-1]")
                self.line(f"S[{source}] = S[{source}][:-1]")
                self._arrive(piece, source, slot, zone, step.face_up)
            with self.block("else:"):
                self._call_helper(step, "draw", count, source, slot, step.face_up)
        else:
            self._call_helper(step, "draw", count, source, slot, step.face_up, kept=kept)

    def _arrive(self, piece: str, source: str, slot: str, zone: Zone, face_up: bool | None) -> None:
        self.line(f"S[{slot}] = S[{slot}] + [{piece}]{'' if zone.ordered else f'; S[{slot}].sort()'}")
        self.line(f"S[{slots.WHERE} + {piece}] = {slot}")
        if facing := self.module.ruleset.facing_base:
            turn = f"S[{facing} + {piece}] = {zone.seen_by == 'everyone' if face_up is None else face_up}"
            from_elsewhere = f"not {zone.slots.start} <= {source} < {zone.slots.stop}"
            self.line(f"if {from_elsewhere}: {turn}" if face_up is None else turn)
