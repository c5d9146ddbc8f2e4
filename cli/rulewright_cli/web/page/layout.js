// Lays a scene out on the cloth: the other seats, the middle and the boards, and the viewer's own seat nearest.

import { signOf } from "./art.js";
import { boardDrawing, isSeated, styleOf } from "./board.js";
import { tint } from "./colours.js";
import { counterDrawings } from "./counters.js";
import { entry, html, replace } from "./dom.js";
import { dieDrawing, formOf } from "./faces.js";
import { piecesOf, zoneDrawing } from "./pieces.js";
import { matDrawing } from "./places.js";
import { isBar } from "./points.js";
import { sheetDrawing } from "./sheet.js";
import { spaced, titled } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Counter, Place, Seat, Zone } from "./types.js" */
/** @typedef {{present: number[], rename: () => void, roll: number[]}} Company What the scene doesn't say. */

export const WIDE = matchMedia("(min-width: 900px)");
const SCALES = [1.4, 1.25, 1.12, 1, 0.92, 0.84, 0.76, 0.68];
const TIGHT = 0.95; // below this scale, what is least needed gives way

/**
 * A seat with what its team has. A piece that takes a side on the board has the seat's colour here too.
 * @param {Drawing} drawing
 * @param {Seat} seat
 * @returns {Seat}
 */
function withBelongings({ scene, legend }, seat) {
  const team = scene.words.find((place) => isTeam(place) && place.name === seat.team);
  const zones = seat.zones.map((zone) => {
    const pieces = zone.pieces.map((piece) =>
      entry(legend.components, piece.type)?.has_sides ? { ...piece, side: piece.side ?? seat.side } : piece,
    );
    return { ...zone, pieces };
  });
  return {
    ...seat,
    zones,
    keys: [...seat.keys, ...(team?.keys ?? [])],
    counters: [...seat.counters, ...(team?.counters ?? [])],
  };
}

/**
 * One with pieces of its own keeps a place in the middle.
 * @param {Place} place
 */
function isTeam(place) {
  return place.keys[0].startsWith("team:") && !place.zones.length;
}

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
    return (
      facts.seen_by === "everyone" &&
      facts.most === 1 &&
      facts.in_use > 0.25 &&
      facts.in_use < 1 &&
      formOf(drawing, facts.holds) === "card"
    );
  };
  return seats[0].zones.find(isTrick)?.name;
}

/**
 * A counter in the middle that names seats, such as the dealer, is a button at each of them.
 * @param {Drawing} drawing
 * @param {Counter} counter
 */
function isTitle(drawing, counter) {
  if (Array.isArray(counter.value)) return counter.text.startsWith("Seat ") && counter.value.every(Number.isInteger);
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
  const isNameless =
    isOwn &&
    !drawing.names[seat.seat - 1] &&
    scene.seats.some((other) => other.seat !== seat.seat && other.player === "human");
  const facts = [
    role,
    seat.team && (seat.team.length > 2 ? spaced(seat.team) : `team ${seat.team}`),
    seat.out && "out",
    isAway && "not here",
  ];
  const hasMarks = scene.boards.some((board) => ["slate", "holes"].includes(styleOf(drawing, board)));
  const element = html(
    "button",
    { type: "button", class: ["plate", isThinking && "thinking"] },
    html("span", { class: "avatar", "aria-hidden": "true" }, hasMarks ? signOf(seat.side) : seat.side.tag),
    html(
      "span",
      {},
      html("bdi", {}, drawing.nameOf(seat.seat), isNameless && html("i", { "aria-hidden": "true" }, " ✎")),
      " ",
      html("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    won && html("span", { class: "crown", role: "img", "aria-label": "winner" }, "♛\ufe0e"),
    isThinking && html("span", { class: "dots", role: "img", "aria-label": "to move" }),
  );
  const describe = () => [
    html("h2", {}, drawing.nameOf(seat.seat)),
    isOwn && html("p", {}, "Touch to change your name."),
  ];
  return drawing.add({
    element,
    id: `seat${seat.seat}`,
    keys: seat.keys,
    describe,
    open: isOwn ? company.rename : undefined,
  }).element;
}

/**
 * @param {Drawing} drawing
 * @param {Seat} seat
 * @param {Company} company
 * @param {(Zone | undefined)[]} elsewhere The zones that are drawn in another part of the table.
 */
function seatDrawing(drawing, seat, company, elsewhere) {
  const id = `seat${seat.seat}`;
  const titles = drawing.scene.middle.counters.filter(
    (counter) => isTitle(drawing, counter) && [counter.value].flat().includes(seat.seat),
  );
  const own = seat.counters.filter(({ name }) => !drawing.legend.sheets.some((sheet) => sheet.name === name));
  const counters = [...own, ...titles.map((counter) => ({ ...counter, value: true, text: "yes" }))];
  const hand = handOf(drawing, seat);
  const zones = seat.zones
    .filter((zone) => !elsewhere.includes(zone))
    .map((zone) => zoneDrawing(drawing, zone, { id: `${id}/${zone.name}`, owned: true, hand: zone === hand }))
    .filter(Boolean);
  const boards = drawing.scene.boards
    .filter((board) => board.is_rivals && board.side?.name === seat.side.name)
    .map((board) => boardDrawing(drawing, board));
  const classes = ["seat", drawing.scene.thinking.includes(seat.seat) && "thinking", seat.out && "out"];
  return html(
    "section",
    {
      class: classes,
      "aria-label": `${drawing.nameOf(seat.seat)}, seat ${seat.seat}`,
      ...tint(drawing.colourOf(seat.side)),
    },
    html("div", "seat-head", plate(drawing, seat, company), counterDrawings(drawing, counters, id, seat.side)),
    boards.length > 0 && html("div", "their-boards", boards),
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
    const attributes = {
      class: "trick-card",
      "data-seat": seat.seat,
      "--turn": turn,
      ...tint(drawing.colourOf(seat.side)),
    };
    return zone.map((one) => html("div", attributes, piecesOf(drawing, one, { id: `seat${seat.seat}/${name}` })));
  });
  return html("div", { class: "trick", role: "group", "aria-label": spaced(name), "--n": seats.length }, cards);
}

/**
 * Dice that the rules roll and don't keep are left lying, as they would be on a table.
 * @param {Drawing} drawing
 * @param {number[]} roll
 */
function rollDrawing({ scene, legend }, roll) {
  const counters = [scene.middle, ...scene.seats].flatMap((place) => place.counters);
  const keepsDice =
    counters.some((counter) => counter.is_dice) || Object.values(legend.components).some(({ form }) => form === "die");
  const dice = roll.map((rolled) => html("span", "piece", dieDrawing(rolled)));
  return (
    !keepsDice &&
    dice.length > 0 &&
    html("span", { class: "roll", role: "img", "aria-label": `Last roll: ${roll.join(", ")}` }, dice)
  );
}

/**
 * All that lies between the seats, but for the boards that have a window of their own.
 * @param {Drawing} drawing
 * @param {Child} trick
 * @param {HTMLElement[]} boards
 * @param {Child} roll
 */
function middleDrawing(drawing, trick, boards, roll) {
  const { scene, legend } = drawing;
  const counters = counterDrawings(
    drawing,
    scene.middle.counters.filter((counter) => !isTitle(drawing, counter)),
    "middle",
  );
  const zones = scene.middle.zones.map((zone) => zoneDrawing(drawing, zone, { id: zone.name })).filter(Boolean);
  const isOnSheet = (/** @type {Place} */ place) =>
    !place.zones.length && legend.sheets.some(({ type }) => place.keys[0].startsWith(`${type}:`));
  const mats = scene.words
    .filter((place) => !isOnSheet(place) && !isTeam(place))
    .map((place) => matDrawing(drawing, place));
  const isAlone = !(zones.length || trick || mats.length || legend.sheets.length || scene.boards.length);
  const areTracks = isAlone && counters.some((counter) => counter.querySelector(".pips"));
  const parts = [
    (counters.length > 0 || roll) && html("div", { class: ["counters", areTracks && "are-tracks"] }, counters, roll),
    (zones.length > 0 || trick) && html("div", "zones", zones, trick),
    mats.length > 0 && html("div", "mats", mats),
    ...legend.sheets.map((sheet) => sheetDrawing(drawing, sheet)),
    ...boards,
    scene.facts.length > 0 &&
      html(
        "ul",
        "facts",
        scene.facts.map((fact) => html("li", {}, drawing.rich(titled(fact)))),
      ),
  ].filter(Boolean);
  return html("div", { class: ["middle", !parts.length && "is-empty"] }, parts);
}

/**
 * Clockwise: up the left side, along the top and down the right.
 * @param {HTMLElement[]} rivals
 */
function roundTheTable(rivals) {
  const aSide = rivals.length > 5 ? 2 : 1;
  const sides = {
    left: rivals.slice(0, aSide).reverse(),
    top: rivals.slice(aSide, -aSide),
    right: rivals.slice(-aSide),
  };
  return Object.entries(sides).map(([side, seats]) => html("div", `rivals ${side}`, seats));
}

/**
 * @param {Drawing} drawing
 * @param {HTMLElement} felt
 * @param {Company} company
 */
export function layOut(drawing, felt, company) {
  const { scene } = drawing;
  const first = (scene.seat ?? 1) - 1;
  const seats = [...scene.seats.slice(first), ...scene.seats.slice(0, first)].map((seat) =>
    withBelongings(drawing, seat),
  );
  const [own, ...others] = seats;
  const trick = trickZone(drawing);
  const hasBar = scene.boards.some((board) => styleOf(drawing, board) === "points");
  const inMiddle = (/** @type {Seat} */ seat) =>
    seat.zones.filter((zone) => zone.name === trick || (hasBar && isBar(zone)));
  const rivals = others.map((seat) => seatDrawing(drawing, seat, company, inMiddle(seat)));
  const boards = scene.boards
    .filter((board) => !(board.is_rivals && isSeated(drawing, board)))
    .map((board) => boardDrawing(drawing, board));
  const maps = boards.filter((board) => board.matches(".board"));
  const middle = middleDrawing(
    drawing,
    trick && trickDrawing(drawing, seats, trick),
    boards.filter((board) => !maps.includes(board)),
    rollDrawing(drawing, company.roll),
  );
  const hand = handOf(drawing, own);
  const mine = html("div", "own", seatDrawing(drawing, own, company, [...inMiddle(own), hand]));
  const cards = hand?.pieces.length
    ? piecesOf(drawing, hand, { id: `seat${own.seat}/${hand.name}`, owned: true, hand: true })
    : null;
  const held =
    hand &&
    cards &&
    html(
      "div",
      { class: "held-hand", role: "group", "aria-label": `${scene.seat ? "Your " : ""}${spaced(hand.name)}` },
      cards,
    );
  const parts = own.zones.length + own.counters.length;
  const mostAcross = parts <= 1 ? 4 : parts <= 4 ? 3 : rivals.length > 3 ? 2 : 1;
  const across = Math.ceil(rivals.length / Math.ceil(rivals.length / mostAcross));
  felt.classList.toggle("face-to-face", rivals.length === 1 && !boards.length && !scene.words.length);
  const isBeside = WIDE.matches && maps.length > 0;
  const isRound = WIDE.matches && !boards.length && others.length > 2 && own.zones.length <= 3 && !scene.words.length;
  replace(
    felt,
    html(
      "div",
      {
        class: ["tabletop", maps.length > 0 && "with-board", isRound && "round"],
        "data-scroll": "felt",
        tabindex: 0,
        role: "group",
        "aria-label": "The table",
      },
      isRound
        ? roundTheTable(rivals)
        : rivals.length > 0 && html("div", { class: "rivals", "data-scroll": "rivals", "--across": across }, rivals),
      middle,
      maps.length > 0 && html("div", "boards", maps, isBeside && held),
      isBeside && mine,
    ),
    !isBeside && html("div", { class: "near", "data-scroll": "near", tabindex: -1 }, mine, held),
  );
}

let scale = 0;

/**
 * Makes the pieces as large as fits. They grow again only when there is room to spare, so that the table keeps still.
 * @param {HTMLElement} felt
 * @param {boolean} afresh
 */
export function fit(felt, afresh) {
  const parts = [...felt.querySelectorAll(".tabletop, .near")];
  const fits = (/** @type {number} */ at) => {
    felt.style.setProperty("--scale", String(SCALES[at]));
    document.body.classList.toggle("is-tight", SCALES[at] < TIGHT);
    return parts.every((part) => part.scrollHeight <= part.clientHeight + 1);
  };
  const search = () => {
    // By halving, as each try lays the whole table out.
    scale = 0;
    for (let step = SCALES.length / 2; step >= 1; step /= 2) if (!fits(scale + step - 1)) scale += step;
  };
  if (afresh) {
    felt.classList.remove("is-crowded");
    search();
  } else if (scale > 1 && fits(scale - 2)) scale -= 1;
  while (!fits(scale) && scale < SCALES.length - 1) scale += 1;
  // As a last resort it is the other seats that are scrolled through, and not what is played on.
  const rivals = felt.querySelector("[data-scroll=rivals]:has(> :nth-child(2))");
  if (rivals && !fits(scale) && !felt.matches(".is-crowded")) {
    felt.classList.add("is-crowded");
    search();
  }
  if (felt.matches(".is-crowded")) rivals?.setAttribute("tabindex", "0");
  felt.classList.toggle("is-overflowing", !fits(scale));
}
