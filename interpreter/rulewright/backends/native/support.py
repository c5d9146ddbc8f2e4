"""The few functions that are written in WebAssembly's own text: the arena, copying, and rounding down."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from rulewright.backends.native.words import ADDRESS, EMPTY, LENGTH_SHIFT
from rulewright.language import portable
from rulewright.language.definitions import Builtin, definition_of

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
_WITH_LENGTH = f"local.get $word i64.const {LENGTH_SHIFT} i64.shl i64.or i64.const {EMPTY} i64.or"
# Whatever takes room without writing to it touches its end, so that the top can't pass the end of memory unnoticed.
BLANK = f"""local.set $word global.get $top i64.extend_i32_u {_WITH_LENGTH}
global.get $top local.get $word i32.wrap_i64 i32.const 3 i32.shl i32.add local.tee $address global.set $top
local.get $address i32.const 0 i32.store"""
# By primitive, the code that takes its arguments from the stack and leaves one word. It may use the scratch locals.
PRIMITIVES: dict[Builtin, str] = {
    definition_of(portable.blank): BLANK,
    definition_of(portable.overwrite): "call $overwrite",
    definition_of(portable.is_reference): f"i64.const {ADDRESS} i64.gt_s i64.extend_i32_u",
    definition_of(portable.items_of): "",
    definition_of(portable.give_up): "br $fault",
    definition_of(portable.arena_top): "global.get $top i64.extend_i32_u",
    definition_of(portable.release): "i32.wrap_i64 global.set $top i64.const 0",
    definition_of(portable.like): "local.set $word drop local.get $word",
    definition_of(portable.square_root): "f64.convert_i64_s f64.sqrt i64.trunc_f64_s",
}
SPARE = 32  # bytes past the end of its target that a copy may spoil


def in_wasm(code: str) -> Callable[[F], F]:
    """Defines a primitive that only native code has."""

    def define(body: F) -> F:
        PRIMITIVES[definition_of(portable.primitive(body))] = code
        return body

    return define


@in_wasm("i64.eq i64.extend_i32_u")
def is_same_word(a: Any, b: Any) -> bool:
    raise NotImplementedError


@in_wasm("")
def word_of(value: Any) -> int:
    raise NotImplementedError


@in_wasm(f"local.set $word i64.const 3 i64.shl i64.add i64.const {ADDRESS} i64.and {_WITH_LENGTH}")
def view(items: list[T], start: int, length: int) -> list[T]:
    """Part of a list, which is not copied."""
    raise NotImplementedError


@in_wasm("call $copy_into")
def copy_into(newest: list[Any], at: int, items: list[Any]) -> None:
    """It may spoil a few words after those that it sets, so a list is filled from its start, before another is made."""
    raise NotImplementedError


@in_wasm(
    f"local.tee $word i32.wrap_i64 i32.const 0 local.get $word i64.const {LENGTH_SHIFT} i64.shr_u i32.wrap_i64 "
    "i32.const 3 i32.shl memory.fill i64.const 0"
)
def clear(newest: list[int]) -> None:
    raise NotImplementedError


@in_wasm("unreachable")
def leave_to_python() -> None:
    """For a bound that only native code has. Nothing catches it."""
    raise NotImplementedError


def bytes_in(local: str) -> str:
    return f"local.get {local} i64.const {LENGTH_SHIFT} i64.shr_u i32.wrap_i64 i32.const 3 i32.shl"


def end_of(local: str) -> str:
    return f"local.get {local} i32.wrap_i64 {bytes_in(local)} i32.add"


def _place_in(items: str, at: str) -> str:
    return f"local.get {items} i32.wrap_i64 local.get {at} i32.wrap_i64 i32.const 3 i32.shl i32.add"


TEXT = f"""
(func $copy (param $to i32) (param $from i32) (param $bytes i32) (local $end i32)
  local.get $from local.get $bytes i32.add local.set $end
  loop
    local.get $to local.get $from v128.load v128.store
    local.get $to local.get $from v128.load offset=16 v128.store offset=16
    local.get $to i32.const {SPARE} i32.add local.set $to
    local.get $from i32.const {SPARE} i32.add local.tee $from local.get $end i32.lt_u br_if 0
  end)
(func $copy_into (param $target i64) (param $at i64) (param $items i64) (result i64)
  {_place_in("$target", "$at")} local.get $items i32.wrap_i64 {bytes_in("$items")} call $copy i64.const 0)
(func $overwrite (param $target i64) (param $at i64) (param $items i64) (result i64)
  {_place_in("$target", "$at")} local.get $items i32.wrap_i64 {bytes_in("$items")} memory.copy i64.const 0)
;; Gives a list that is being built room for so many more bytes: the list, and where its room ends.
(func $grow (param $list i64) (param $more i32) (result i64 i32) (local $start i32) (local $bytes i32) (local $end i32)
  global.get $top local.tee $start {bytes_in("$list")} local.tee $bytes i32.const 1 i32.shl i32.add
  local.get $more i32.add i32.const 64 i32.add local.tee $end i32.const {SPARE} i32.add global.set $top
  global.get $top i32.const 0 i32.store
  local.get $bytes if local.get $start local.get $list i32.wrap_i64 local.get $bytes call $copy end
  local.get $list i64.const {~ADDRESS} i64.and local.get $start i64.extend_i32_u i64.or local.get $end)
(func $remainder (param $a i64) (param $b i64) (result i64)
  local.get $a local.get $a local.get $b call $divide local.get $b i64.mul i64.sub)
;; Floats divide several times as fast, and below 2**51 the quotient's floor is exact.
(func $divide (param $a i64) (param $b i64) (result i64)
  local.get $a i64.const {1 << 51} i64.add i64.const {1 << 52} i64.lt_u local.get $b i64.const 0 i64.ne i32.and
  if local.get $a f64.convert_i64_s local.get $b f64.convert_i64_s f64.div f64.floor i64.trunc_f64_s return end
  local.get $a local.get $b i64.div_s
  local.get $a local.get $b i64.rem_s i64.const 0 i64.ne local.get $a local.get $b i64.xor i64.const 0 i64.lt_s i32.and
  i64.extend_i32_u i64.sub)
"""
