// Shows pieces moving between two drawings. Pieces have no ids, as those would let a hidden one be followed, so a
// piece that has left one zone is matched with one like it that has come to another.

import { byId, grouped, html } from "./dom.js";

/** @import { Drawing } from "./drawing.js" */
/** @typedef {{zone: string, type: string, look: string, element: HTMLElement, box: DOMRect, size: string}} Sighting */
/** @typedef {{pieces: Sighting[], values: Map<string, string>, pawns: Map<string, DOMRect>}} Snapshot */

const FLIGHT_MS = 420;
const MOST_FLIGHTS = 16;
const EASING = "cubic-bezier(.3, .1, .2, 1)";

export function isMotionWanted() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches && !document.hidden;
}

/**
 * @param {Drawing} drawing
 * @returns {Snapshot}
 */
export function snapshotOf(drawing) {
  const pieces = drawing.things.flatMap(({ element, zone, pieces: held }) => {
    if (!held || !zone) return [];
    const [box, size] = [element.getBoundingClientRect(), getComputedStyle(element).fontSize];
    return held.map(({ type, face }) => ({
      zone,
      type,
      look: face ? `${type} ${face.label}` : "",
      element,
      box,
      size,
    }));
  });
  const valued = drawing.things.filter(({ element }) => element.dataset.value !== undefined);
  const pawns = /** @type {HTMLElement[]} */ ([...byId("felt").querySelectorAll(".pawn")]);
  return {
    pieces,
    values: new Map(valued.map(({ id, element }) => [id, element.dataset.value ?? ""])),
    pawns: new Map(pawns.map((pawn) => [pawn.dataset.note ?? "", pawn.getBoundingClientRect()])),
  };
}

/**
 * A copy of a piece's face that floats above the table.
 * @param {HTMLElement} element
 * @param {DOMRect} box
 * @param {string} size
 */
export function ghostOf(element, box = element.getBoundingClientRect(), size = getComputedStyle(element).fontSize) {
  const ghost = html(
    "span",
    { class: "ghost", "aria-hidden": "true" },
    element.querySelector(".face")?.cloneNode(true),
  );
  Object.assign(ghost.style, {
    left: `${box.x + box.width / 2}px`,
    top: `${box.y + box.height / 2}px`,
    fontSize: size,
  });
  document.body.append(ghost);
  return ghost;
}

/**
 * Takes from both lists the pairs that have the same key.
 * @param {Sighting[]} before
 * @param {Sighting[]} after
 * @param {(one: Sighting, isBefore: boolean) => string} keyOf
 */
function pairOff(before, after, keyOf) {
  const waiting = grouped(before, (one) => keyOf(one, true));
  /** @type {[Sighting, Sighting][]} */
  const pairs = [];
  for (const to of after) {
    const from = waiting.get(keyOf(to, false))?.shift();
    if (from) pairs.push([from, to]);
  }
  const paired = new Set(pairs.flat());
  for (const list of [before, after]) list.splice(0, list.length, ...list.filter((one) => !paired.has(one)));
  return pairs;
}

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
function offset(from, to) {
  return `${from.x + from.width / 2 - to.x - to.width / 2}px ${from.y + from.height / 2 - to.y - to.height / 2}px`;
}

/**
 * @param {Sighting} from
 * @param {Sighting} to
 * @param {number} delay
 * @param {DOMRect} [stop] Where it is shown on its way.
 */
function fly(from, to, delay, stop) {
  const ghost = ghostOf(to.look || !from.look ? to.element : from.element, to.box, to.size);
  const start = { translate: offset(from.box, to.box), scale: from.box.width / to.box.width };
  const pause = stop
    ? [0.3, 0.7].map((at) => ({ offset: at, translate: offset(stop, to.box), scale: stop.width / to.box.width }))
    : [];
  const duration = stop ? FLIGHT_MS * 3.3 : FLIGHT_MS;
  const frames = [start, ...pause, { translate: "0 0", scale: 1 }].map((frame) => ({ ...frame, easing: EASING }));
  const flight = ghost.animate(frames, { duration, delay, fill: "backwards" });
  if (!to.element.matches(".deep")) to.element.animate({ opacity: [0, 0] }, duration + delay);
  flight.onfinish = flight.oncancel = () => ghost.remove();
  return duration + delay;
}

/**
 * Marks what has changed, and sets it moving.
 * @param {Snapshot} old
 * @param {Drawing} drawing
 * @param {number | null} mover The seat whose move this shows.
 * @returns {number} The milliseconds that it will take.
 */
export function showChanges(old, drawing, mover) {
  const now = snapshotOf(drawing);
  const [left, come] = [[...old.pieces], [...now.pieces]];
  const stayed = pairOff(left, come, (one) => `${one.zone} ${one.type} ${one.look}`);
  const moved = pairOff(left, come, (one, isBefore) => one.look || String(isBefore));
  const turned = pairOff(left, come, (one, isBefore) => `${one.zone} ${one.type} ${Boolean(one.look) === isBefore}`);
  moved.push(...pairOff(left, come, (one) => one.type));
  const changed = drawing.things.filter(
    ({ id, element }) => old.values.has(id) && old.values.get(id) !== element.dataset.value,
  );
  for (const { element } of [...moved.map(([, to]) => to), ...come, ...changed])
    element.closest(".spot")?.classList.add("last");
  if (!isMotionWanted()) return 0;

  for (const [from, to] of new Map(stayed.map((pair) => [pair[1].element, pair])).values()) {
    if (Math.hypot(from.box.x - to.box.x, from.box.y - to.box.y) > 2) {
      to.element.animate(
        { translate: [offset(from.box, to.box), "0 0"] },
        { duration: 260, easing: EASING, composite: "add" },
      );
    }
  }
  for (const [, to] of turned) to.element.animate({ scale: ["0 1", "1 1"] }, 260);
  for (const { element } of come.slice(0, MOST_FLIGHTS)) element.animate({ scale: [0.2, 1] }, 260);
  for (const { element } of changed)
    (element.parentElement?.querySelector(":scope > .mark") ?? element).animate({ scale: [1.3, 1] }, 400);
  for (const pawn of /** @type {NodeListOf<HTMLElement>} */ (byId("felt").querySelectorAll(".pawn"))) {
    const from = old.pawns.get(pawn.dataset.note ?? "");
    if (from)
      pawn.animate(
        { translate: [offset(from, pawn.getBoundingClientRect()), "0 0"] },
        { duration: FLIGHT_MS, easing: EASING },
      );
  }
  // The card that ends a trick goes straight to the winner's pile, so it is shown on its way there.
  const ownSpot = document.querySelector(`.trick-card[data-seat="${mover}"] .empty`)?.getBoundingClientRect();
  const isFromMover = (/** @type {Sighting} */ one) => one.zone.startsWith(`seat${mover}/`);
  const isFromTrick = (/** @type {Sighting} */ one) => Boolean(one.element.closest(".trick"));
  const endsTrick = ownSpot && moved.some(([from]) => isFromTrick(from));
  const times = moved.slice(0, MOST_FLIGHTS).map(([from, to], at) => {
    if (!endsTrick) return fly(from, to, at * 45);
    return isFromMover(from) && !isFromTrick(from) ? fly(from, to, 0, ownSpot) : fly(from, to, FLIGHT_MS * 2.3);
  });
  return Math.max(0, ...times);
}

export function stopMotion() {
  for (const ghost of document.querySelectorAll(".ghost")) ghost.remove();
}
