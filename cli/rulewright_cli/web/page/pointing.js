// Turns the mouse, fingers and keys into touches, drags and closer looks.

import { byId, html } from "./dom.js";
import { thingAt } from "./drawing.js";
import { ghostOf } from "./motion.js";

/** @import { Chooser } from "./choosing.js" */
/** @import { Thing } from "./drawing.js" */

const HOVER_MS = 450;
const HOLD_MS = 420;
const DRAG_PIXELS = 9;
const ARROWS = /** @type {Record<string, [number, number]>} */ ({
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
});

let timer = 0;
let wasKey = false;

export function usesKeyboard() {
  return wasKey;
}

export function stopLooking() {
  clearTimeout(timer);
  document.querySelector(".closer-look")?.remove();
  for (const cell of document.querySelectorAll(".named-cell")) cell.classList.remove("named-cell");
}

/**
 * Shows a thing enlarged, beside it.
 * @param {Thing} thing
 */
export function lookAt({ element, describe, pieces }) {
  stopLooking();
  if (!element.isConnected) return;
  for (const cell of document.querySelectorAll(".hit")) {
    if (pieces?.at(-1)?.face?.cells.includes(thingAt(cell)?.id ?? "")) cell.classList.add("named-cell");
  }
  const look = html("div", { class: "closer-look", role: "status" }, describe());
  (element.closest("dialog, main") ?? document.body).append(look);
  const [near, size] = [element.getBoundingClientRect(), look.getBoundingClientRect()];
  const top =
    near.top > size.height + 16
      ? near.top - size.height - 12
      : Math.min(near.bottom + 12, innerHeight - size.height - 8);
  look.style.left = `${Math.max(8, Math.min(near.left + near.width / 2 - size.width / 2, innerWidth - size.width - 8))}px`;
  look.style.top = `${Math.max(8, top)}px`;
}

/**
 * @param {() => Chooser | null} chooserNow
 * @param {(thing: Thing) => void} touch
 */
export function listenToPointing(chooserNow, touch) {
  const felt = byId("felt");
  /** @type {{thing: Thing, x: number, y: number, ghost?: HTMLElement} | null} */
  let held = null;
  let isSpent = false; // the press was a drag or a closer look, so its click is no touch

  const lookSoon = (/** @type {Thing | undefined} */ thing, /** @type {number} */ delay, isHold = false) => {
    stopLooking();
    if (!thing) return;
    timer = setTimeout(() => {
      isSpent = isHold;
      lookAt(thing);
    }, delay);
  };
  const letGo = () => {
    held?.ghost?.remove();
    held = null;
  };

  addEventListener(
    "pointerover",
    (event) => event.pointerType === "mouse" && !held && lookSoon(thingAt(event.target), HOVER_MS),
    true,
  );
  addEventListener("focusin", (event) => {
    if (event.target instanceof Element && event.target.matches(":focus-visible"))
      lookSoon(thingAt(event.target), HOVER_MS * 2);
  });
  addEventListener("contextmenu", (event) => held && event.preventDefault());
  addEventListener("pointerdown", (event) => {
    const thing = thingAt(event.target);
    document.querySelector(".toast")?.remove();
    isSpent = false;
    wasKey = false;
    held = thing && event.button === 0 ? { thing, x: event.clientX, y: event.clientY } : null;
    lookSoon(event.pointerType === "mouse" ? undefined : thing, HOLD_MS, true);
  });
  addEventListener("pointermove", (event) => {
    if (!held || (!held.ghost && Math.hypot(event.clientX - held.x, event.clientY - held.y) < DRAG_PIXELS)) return;
    stopLooking();
    const chooser = chooserNow();
    const { thing } = held;
    if (!held.ghost && chooser && thing.pieces && felt.contains(thing.element)) {
      const source = [thing, thing.under].find((one) => one && (chooser.isLit(one) || chooser.isPicked(one)));
      // A piece that is a whole move is played when it is dropped, and not as it is lifted.
      if (source && !chooser.isPicked(source) && chooser.draft.with({ keys: source.keys }).options.length)
        chooser.touch(source);
      if (source) held.ghost = ghostOf(thing.element);
    }
    if (held.ghost) held.ghost.style.translate = `${event.clientX - held.x}px ${event.clientY - held.y}px`;
  });
  addEventListener("pointercancel", () => {
    stopLooking();
    letGo();
  });
  addEventListener("pointerup", (event) => {
    if (event.pointerType !== "mouse") clearTimeout(timer);
    const chooser = chooserNow();
    if (held?.ghost && chooser) {
      const { thing } = held;
      const target = thingAt(document.elementFromPoint(event.clientX, event.clientY));
      const isPicked = chooser.isPicked(thing) || (thing.under && chooser.isPicked(thing.under));
      const isWhole = !isPicked && target?.zone !== thing.zone && chooser.touch(thing);
      if (isWhole && target && chooser.landings.has(target)) chooser.touch(target, true);
      else if (isPicked && target && target !== thing && !chooser.touch(target, true)) chooser.explain(target);
      isSpent = true;
    }
    letGo();
  });
  addEventListener(
    "click",
    (event) => {
      const thing = thingAt(event.target);
      if (isSpent && event.detail) event.stopPropagation();
      else if (thing && felt.contains(thing.element)) touch(thing);
    },
    true,
  );
  addEventListener("keydown", (event) => {
    wasKey ||= event.key === "Tab" || event.key in ARROWS;
    if (event.key === "Escape" && document.querySelector(".closer-look")) stopLooking();
    else if (event.key === "Escape" && !document.querySelector("dialog")) chooserNow()?.cancel();
    else if (event.key in ARROWS && felt.contains(document.activeElement) && moveFocus(felt, ARROWS[event.key]))
      event.preventDefault();
  });
}

/**
 * To the nearest thing in that direction, lit or not, so that all the table can be read by keyboard.
 * @param {HTMLElement} felt
 * @param {[number, number]} direction
 */
function moveFocus(felt, [dx, dy]) {
  const things = /** @type {HTMLElement[]} */ ([...felt.querySelectorAll(".thing")]).filter((one) => one.offsetWidth);
  const from = thingAt(document.activeElement)?.element;
  const centre = (/** @type {Element} */ element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = from ? centre(from) : [0, 0];
  const costs = things.map((thing) => {
    const [toX, toY] = centre(thing);
    const along = (toX - x) * dx + (toY - y) * dy;
    const aside = Math.abs((toX - x) * dy) + Math.abs((toY - y) * dx);
    return from
      ? along > 8 || (along > 2 && aside < 8)
        ? along + 3 * aside
        : Infinity
      : Number(!thing.matches(".lit"));
  });
  const least = Math.min(...costs);
  if (least < Infinity) things[costs.indexOf(least)].focus();
  return least < Infinity;
}
