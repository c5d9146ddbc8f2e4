"""Keccak-f[1600], as FIPS 202 gives it, which is to native code what `hashlib` is to Python."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.backends.native.support import in_wasm

LANES = 25
_ROUNDS = 24


@in_wasm("call $keccak")
def permute(lanes: list[int], constants: list[int]) -> None:
    """In place. It is handed `ROUND_CONSTANTS`."""
    raise NotImplementedError


def _round_constants() -> Iterator[int]:
    register = 1
    for _ in range(_ROUNDS):
        constant = 0
        for bit in range(7):
            constant |= (register & 1) << (1 << bit) - 1
            register = (register << 1 ^ (register >> 7) * 0x71) & 0xFF
        yield constant - (constant >> 63 << 64)  # words are signed


def _rotations() -> dict[tuple[int, int], int]:
    found, x, y = {(0, 0): 0}, 1, 0
    for step in range(_ROUNDS):
        found[x, y] = (step + 1) * (step + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return found


def _round(old: str, new: str, constant: int) -> Iterator[str]:
    """From one set of locals to another, a row at a time, so that few lanes are live at once."""
    rotations = _rotations()
    for x in range(5):
        yield " ".join(f"local.get ${old}{x + 5 * y}" for y in range(5)) + " i64.xor" * 4 + f" local.set $c{x}"
    for x in range(5):
        yield f"local.get $c{(x - 1) % 5} local.get $c{(x + 1) % 5} i64.const 1 i64.rotl i64.xor local.set $d{x}"
    for y in range(5):
        for x in range(5):
            column = (x + 3 * y) % 5
            lane = f"local.get ${old}{column + 5 * x} local.get $d{column} i64.xor"
            yield f"{lane} i64.const {rotations[column, x]} i64.rotl local.set $c{x}"
        for x in range(5):
            yield f"local.get $c{x} local.get $c{(x + 1) % 5} i64.const -1 i64.xor local.get $c{(x + 2) % 5} i64.and"
            yield "i64.xor" + f" local.get $at i64.load offset={8 * constant} i64.xor" * (x == y == 0)
            yield f"local.set ${new}{x + 5 * y}"


def _function() -> Iterator[str]:
    names = [f"{set_}{at}" for set_, count in (("a", LANES), ("b", LANES), ("c", 5), ("d", 5)) for at in range(count)]
    yield "(func $keccak (param $lanes i64) (param $constants i64) (result i64) (local $at i32) (local $end i32)"
    yield from (f"(local ${name} i64)" for name in names)
    yield from (f"local.get $lanes i32.wrap_i64 i64.load offset={8 * at} local.set $a{at}" for at in range(LANES))
    yield f"local.get $constants i32.wrap_i64 local.tee $at i32.const {8 * _ROUNDS} i32.add local.set $end loop"
    yield from (*_round("a", "b", 0), *_round("b", "a", 1))
    yield "local.get $at i32.const 16 i32.add local.tee $at local.get $end i32.ne br_if 0 end"
    yield from (f"local.get $lanes i32.wrap_i64 local.get $a{at} i64.store offset={8 * at}" for at in range(LANES))
    yield "i64.const 0)"


ROUND_CONSTANTS = list(_round_constants())


def text() -> str:
    return "\n".join(_function())
