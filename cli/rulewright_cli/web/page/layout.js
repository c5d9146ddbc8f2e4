// Lays a scene out on the cloth: the other seats, the middle and the boards, and the viewer's own seat nearest.

import { boardDrawing, styleOf } from "./board.js";
import { signOf, tint } from "./colours.js";
import { counterDrawings, isBlank } from "./counters.js";
import { html, replace } from "./dom.js";
import { formOf } from "./faces.js";
import { piecesOf, zoneDrawing } from "./pieces.js";
import { matDrawing } from "./places.js";
import { spaced } from "./words.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Counter, Seat, Zone } from "./types.js" */
/** @typedef {{present: number[], rename: () => void}} Company Who has the page open, and what the viewer's plate does. */

const SCALES = [1.3, 1.18, 1.08, 1, 0.92, 0.84, 0.76, 0.68];

/**
 * @param {Drawing} drawing
 * @param {Seat} seat
 */
function handOf(drawing, seat) {
  const isPrivate = (/** @type {Zone} */ zone) => drawing.zoneFacts(zone.name).seen_by === "holder" && !zone.layout;
  return seat.zones.find((zone) => /hand|rack/.test(zone.name)) ?? seat.zones.find(isPrivate);
}

/**
 * The zone, if there is one, in which each seat shows one card to the others. It is drawn in the middle, as a trick.
 * @param {Drawing} drawing
 */
function trickZone(drawing) {
  const { seats, boards } = drawing.scene;
  if (boards.length || seats.length > 6) return undefined;
  const isTrick = (/** @type {Zone} */ { name }) => {
    const facts = drawing.zoneFacts(name);
    return facts.seen_by === "everyone" && facts.most === 1 && facts.in_use < 1 && formOf(drawing, facts.holds) === "card";
  };
  return seats[0].zones.find(isTrick)?.name;
}

/**
 * A counter in the middle that names a seat, such as the dealer, is a button at that seat.
 * @param {Drawing} drawing
 * @param {Counter} counter
 */
function isTitle(drawing, counter) {
  return Boolean(counter.side) && typeof counter.value === "number" && counter.value <= drawing.scene.seats.length;
}

/**
 * @param {Drawing} drawing
 * @param {Seat} seat
 * @param {Company} company
 */
function plate(drawing, seat, company) {
  const { scene } = drawing;
  const isOwn = seat.seat === scene.seat;
  const isAway = seat.player === "human" && !isOwn && !company.present.includes(seat.seat);
  const role = isOwn ? "you" : seat.player === "human" ? "" : `${spaced(seat.player)} bot`;
  const isThinking = scene.thinking.includes(seat.seat);
  const won = scene.result?.winners.includes(seat.seat);
  const facts = [role, seat.team && `team ${spaced(seat.team)}`, seat.out && "out", isAway && "not here", won && "winner"];
  const hasMarks = scene.boards.some((board) => ["slate", "sockets", "lines"].includes(styleOf(drawing, board)));
  const element = html(
    "button",
    { type: "button", class: ["plate", isThinking && "thinking"] },
    html("span", { class: "avatar", "aria-hidden": "true" }, hasMarks ? signOf(seat.side) : seat.side.tag),
    html("span", {}, html("bdi", {}, drawing.nameOf(seat.seat)), " ", html("small", {}, facts.filter(Boolean).join(" · "))),
    isThinking && html("span", { class: "dots", role: "img", "aria-label": "to move" }),
  );
  const describe = () => [html("h3", {}, drawing.nameOf(seat.seat)), isOwn && html("p", {}, "Touch to change your name.")];
  return drawing.add({ element, id: `seat${seat.seat}`, keys: seat.keys, describe, open: isOwn ? company.rename : undefined }).element;
}

/**
 * @param {Drawing} drawing
 * @param {Seat} seat
 * @param {Company} company
 * @param {(Zone | undefined)[]} elsewhere The zones that are drawn in another part of the table.
 */
function seatDrawing(drawing, seat, company, elsewhere) {
  const id = `seat${seat.seat}`;
  const titles = drawing.scene.middle.counters.filter((counter) => isTitle(drawing, counter) && counter.value === seat.seat);
  const counters = [...seat.counters, ...titles.map((counter) => ({ ...counter, value: true, text: "yes" }))];
  const hand = handOf(drawing, seat);
  const zones = seat.zones
    .filter((zone) => !elsewhere.includes(zone))
    .map((zone) => zoneDrawing(drawing, zone, { id: `${id}/${zone.name}`, owned: true, hand: zone === hand }))
    .filter(Boolean);
  const classes = ["seat", drawing.scene.thinking.includes(seat.seat) && "thinking", seat.out && "out"];
  return html(
    "section",
    { class: classes, "aria-label": `${drawing.nameOf(seat.seat)}, seat ${seat.seat}`, ...tint(drawing.colourOf(seat.side)) },
    html("div", "seat-head", plate(drawing, seat, company), counterDrawings(drawing, counters, id)),
    zones.length > 0 && html("div", "zones", zones),
  );
}

/**
 * Each seat's card lies towards that seat.
 * @param {Drawing} drawing
 * @param {Seat[]} seats Clockwise from the nearest.
 * @param {string} name
 */
function trickDrawing(drawing, seats, name) {
  const cards = seats.flatMap((seat, at) => {
    const zone = seat.zones.filter((one) => one.name === name);
    const turn = `${at / seats.length}turn`;
    const attributes = { class: "trick-card", "data-seat": seat.seat, "--turn": turn, ...tint(drawing.colourOf(seat.side)) };
    return zone.map((one) => html("div", attributes, piecesOf(drawing, one, { id: `seat${seat.seat}/${name}` })));
  });
  return html("div", { class: "trick", role: "group", "aria-label": spaced(name), "--n": seats.length }, cards);
}

/**
 * @param {Drawing} drawing
 * @param {HTMLElement} felt
 * @param {Company} company
 */
export function layOut(drawing, felt, company) {
  const { scene } = drawing;
  const first = (scene.seat ?? 1) - 1;
  const seats = [...scene.seats.slice(first), ...scene.seats.slice(0, first)];
  const [own, ...others] = seats;
  const trick = trickZone(drawing);
  const inTrick = (/** @type {Seat} */ seat) => seat.zones.find((zone) => zone.name === trick);
  const rivals = others.map((seat) => seatDrawing(drawing, seat, company, [inTrick(seat)]));
  const counters = scene.middle.counters.filter((counter) => !isBlank(counter) && !isTitle(drawing, counter));
  const zones = scene.middle.zones.map((zone) => zoneDrawing(drawing, zone, { id: zone.name })).filter(Boolean);
  const boards = scene.boards.map((board) => boardDrawing(drawing, board));
  const maps = boards.filter((board) => board.matches(".board"));
  const middle = [
    counters.length > 0 && html("div", "counters", counterDrawings(drawing, counters, "middle")),
    (zones.length > 0 || trick) && html("div", "zones", zones, trick && trickDrawing(drawing, seats, trick)),
    scene.words.length > 0 && html("div", "mats", scene.words.map((place) => matDrawing(drawing, place))),
    ...boards.filter((board) => !maps.includes(board)),
  ].filter(Boolean);
  const hand = handOf(drawing, own);
  const mine = seatDrawing(drawing, own, company, [inTrick(own), hand]);
  const held = hand?.pieces.length ? piecesOf(drawing, hand, { id: `seat${own.seat}/${hand.name}`, owned: true, hand: true }) : null;
  const isRound = !maps.length && others.length === 3 && Boolean(trick);
  replace(
    felt,
    html(
      "div",
      { class: ["tabletop", maps.length > 0 && "with-board", isRound && "round"], "data-scroll": "felt", tabindex: 0, role: "group", "aria-label": "The table" },
      rivals.length > 0 && html("div", { class: "rivals", "--n": rivals.length }, rivals),
      html("div", { class: ["middle", !middle.length && "is-empty"] }, middle),
      maps.length > 0 && html("div", "boards", maps),
      html("div", "own", mine),
    ),
    hand && held && html("div", { class: "held-hand", role: "group", "aria-label": scene.seat ? `Your ${spaced(hand.name)}` : spaced(hand.name) }, held),
  );
}

let scale = 0;

/**
 * Makes the pieces as large as fits. They grow again only when there is room to spare, so that the table keeps still.
 * @param {HTMLElement} felt
 * @param {boolean} afresh
 */
export function fit(felt, afresh) {
  const table = felt.querySelector(".tabletop");
  if (!table) return;
  const fits = (/** @type {number} */ at) => {
    felt.style.setProperty("--scale", String(SCALES[at]));
    return table.scrollHeight <= table.clientHeight + 1;
  };
  if (afresh) scale = 0;
  else if (scale > 1 && fits(scale - 2)) scale -= 1;
  while (!fits(scale) && scale < SCALES.length - 1) scale += 1;
}
