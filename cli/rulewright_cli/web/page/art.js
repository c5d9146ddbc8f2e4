// Art for pieces that have no picture: a crest that follows from a card's name, and the outlines of standing pieces.

import { hash } from "./colours.js";
import { html, svg } from "./dom.js";
import { boundsOf, centres } from "./geometry.js";

/** @import { Board, Side } from "./types.js" */

const SIGNS = [
  "M-7-7 7 7M7-7-7 7",
  "M0-8a8 8 0 1 0 .01 0",
  "M0-8 8 6H-8Z",
  "M-7-7H7V7H-7Z",
  "M0-9 8 0 0 9-8 0Z",
  "M-8 0H8M0-8V8",
  "M0 8 8-6H-8Z",
  "M-8-4H8M-8 4H8",
];
const FIELDS = ["rays", "chevrons", "scales", "lozenges", "bends"];
const CHESSMEN = ["king", "queen", "rook", "bishop", "knight", "pawn"];
const HOUSE = "M14,92V46L50,12 86,46V92Z";
const KEEP = "M4,92V52H44V26L69,4 94,26V92Z";
const FIGURE =
  "M50,4C62,4 67,14 65,29 78,33 96,40 95,50 94,59 80,56 72,55 76,68 88,80 88,94H62L50,74 38,94H12" +
  "C12,80 24,68 28,55 20,56 6,59 5,50 4,40 22,33 35,29 33,14 38,4 50,4Z";

/**
 * A ring of petals, from sharp to round.
 * @param {number} count
 * @param {number} radius
 * @param {number} fullness
 * @param {number} start In petals.
 */
function petals(count, radius, fullness, start) {
  const at = (/** @type {number} */ petal, /** @type {number} */ out) => {
    const angle = (2 * Math.PI * (petal + start)) / count;
    return `${(out * Math.sin(angle)).toFixed(1)},${(-out * Math.cos(angle)).toFixed(1)}`;
  };
  const [waist, bulge] = [radius * 0.42, radius * fullness];
  const each = Array.from(
    { length: count },
    (_, n) => `Q${at(n - 0.4, bulge)} ${at(n, radius)}Q${at(n + 0.4, bulge)} ${at(n + 0.5, waist)}`,
  );
  return `M${at(-0.5, waist)}${each.join("")}Z`;
}

/**
 * Each name has its own, so that a card can be known at a glance and at any size.
 * @param {string} name
 */
export function crest(name) {
  const pick = (/** @type {string} */ part, /** @type {number} */ among) => hash(`${part}${name}${part}`) % among;
  const [count, fullness] = [3 + pick("count", 7), 0.35 + 0.22 * pick("petal", 4)];
  const flower = svg(
    "svg",
    { viewBox: "-50 -50 100 100", "aria-hidden": "true" },
    pick("ring", 2) > 0 && svg("circle", { class: "ring", r: 37 }),
    svg("path", { class: "outer", d: petals(count, 46, fullness, 0) }),
    svg("path", { class: "inner", d: petals(count, 28, 1.3 - fullness, pick("turn", 2) / 2) }),
    svg("circle", { class: "outer", r: 6 }),
  );
  return html(
    "span",
    { class: ["emblem", FIELDS[pick("field", FIELDS.length)]], "--shift": `${pick("hue", 7) * 50}deg` },
    flower,
  );
}

/**
 * A card that names places shows where they are.
 * @param {Board[]} boards
 * @param {string[]} keys
 */
export function sketchMap(boards, keys) {
  const board = boards.find((one) => one.paths.length && one.cells.some((cell) => keys.includes(cell.keys[0])));
  if (!board) return undefined;
  const points = centres(board, 1);
  const marked = points.filter((_, at) => keys.includes(board.cells[at].keys[0]));
  const ways = board.paths.map(({ cells }) => `M${points[cells[0]]}L${points[cells[1]]}`);
  const sketch = svg(
    "svg",
    { viewBox: Object.values(boundsOf(points, 0.5)).join(" "), "aria-hidden": "true" },
    svg("path", { class: "ways", d: ways.join("") }),
    svg("path", { class: "link", d: `M${marked.join("L")}` }),
    marked.map(([cx, cy]) => svg("circle", { cx, cy, r: 0.4 })),
  );
  return html("span", "emblem sketch", sketch);
}

/**
 * @param {string} label
 * @param {boolean} isAlone Whether its component has no other row. A lone `pawn` is no chessman.
 */
export function chessman(label, isAlone) {
  const rank = isAlone ? -1 : CHESSMEN.indexOf(label.toLowerCase());
  const glyph = (/** @type {number} */ first) => html("span", {}, `${String.fromCodePoint(first + rank)}\ufe0e`);
  return rank < 0 ? null : [glyph(0x265a), glyph(0x2654)];
}

/** @param {string} label */
export function outline(label) {
  const isHouse = /(house|cottage|hut|settlement|village|cabin|farm|camp)s?$/i.test(label);
  const isKeep = /(hall|city|town|castle|tower|fort|keep|palace)s?$/i.test(label);
  return svg(
    "svg",
    { viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("path", { d: isKeep ? KEEP : isHouse ? HOUSE : FIGURE }),
  );
}

/**
 * A shape that tells a side's marks from the others' without their colour.
 * @param {Side} side
 */
export function signOf(side) {
  return svg(
    "svg",
    { class: "side-sign", viewBox: "-12 -12 24 24" },
    svg("path", { d: SIGNS[side.number % SIGNS.length] }),
  );
}
