// What cells, corners, paths and other places have in common: their words, their colour and the marks on them.

import { signOf } from "./art.js";
import { colourFor, colourNamed, isBlackOrWhite, tint } from "./colours.js";
import { counterDrawings, counterText, isBlank, isSet, SUITS } from "./counters.js";
import { entry, html } from "./dom.js";
import { describePiece, pieceText, zoneDrawing } from "./pieces.js";
import { spaced, titled } from "./words.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Place, Side } from "./types.js" */

/** @param {Place} place */
export function printedOn(place) {
  return Object.entries(place.fields).map(([name, value]) => spaced(value === true ? name : `${name} ${value}`));
}

/**
 * @param {Drawing} drawing
 * @param {Place} place
 */
function factsOf(drawing, place) {
  return [...printedOn(place), ...place.counters.filter(isSet).map((one) => counterText(drawing, one)), ...place.notes];
}

/**
 * For a screen reader.
 * @param {Drawing} drawing
 * @param {Place} place
 */
export function placeText(drawing, place) {
  const tops = place.zones.flatMap((zone) => zone.pieces.slice(-1)).map((piece) => pieceText(drawing, piece));
  return [spaced(place.name), ...factsOf(drawing, place), ...tops].join(", ");
}

/**
 * @param {Drawing} drawing
 * @param {Place} place
 */
export function describePlace(drawing, place) {
  const top = place.zones.flatMap((zone) => zone.pieces).at(-1);
  const flags = Object.keys(place.fields).filter((name) => place.fields[name] === true);
  const texts = flags.map((name) => entry(drawing.legend.fields, name)).filter(Boolean);
  return [
    html("h2", {}, /^[a-z]{1,2}\d+$/.test(place.name) ? place.name : titled(place.name)),
    html(
      "ul",
      "tags",
      factsOf(drawing, place).map((fact) => html("li", {}, drawing.rich(fact))),
    ),
    texts.map((text) => html("p", {}, drawing.rich(text ?? ""))),
    top?.face && describePiece(drawing, top),
  ];
}

/**
 * Whose a place is, by its first counter that names a side or else by its top piece.
 * @param {Place} place
 */
export function ownerOf(place) {
  const top = place.zones.flatMap((zone) => zone.pieces).at(-1);
  return place.counters.find((counter) => counter.side)?.side ?? top?.side ?? null;
}

/**
 * The word that says what kind of ground a place is, if it has one: a printed field, or a counter that is dealt.
 * @param {Place} place
 */
export function groundOf(place) {
  const dealt = place.counters.filter((counter) => !counter.side).map((counter) => counter.value);
  const words = [...Object.values(place.fields), ...dealt].filter(
    (word) => typeof word === "string" && /^\p{L}[\p{L}_]+$/u.test(word),
  );
  return /** @type {string | undefined} */ (words.find(colourNamed) ?? words[0]);
}

/** @param {Place} place */
export function groundColour(place) {
  const ground = groundOf(place);
  return ground && colourFor(ground);
}

/**
 * A side's own mark: a stone with its sign.
 * @param {Drawing} drawing
 * @param {Side} side
 */
export function mark(drawing, side) {
  const colour = drawing.colourOf(side);
  return html(
    "span",
    { class: ["mark", isBlackOrWhite(colour) && "blank"], "aria-hidden": "true", ...tint(colour) },
    signOf(side),
  );
}

/**
 * A pawn for each counter elsewhere that points at the place. Its note starts with the seat, if it has one.
 * @param {Drawing} drawing
 * @param {Place} place
 */
export function pawnsOn(drawing, place) {
  return place.notes.map((note) => {
    const side = drawing.scene.seats[Number(/^Seat (\d+) /.exec(note)?.[1]) - 1]?.side;
    const attributes = {
      class: ["pawn", !side && "marker"],
      "aria-hidden": "true",
      "data-note": note,
      ...tint(side ? drawing.colourOf(side) : "#ffd45e"),
    };
    return html("span", attributes, side ? html("b", {}, side.tag) : html("small", {}, drawing.icon(note, ""), note));
  });
}

/**
 * A place that is on no map, such as a suit's own pile or a space for workers, as a small mat with its name.
 * @param {Drawing} drawing
 * @param {Place} place
 * @param {boolean} isColumn Whether its cards are spread downwards.
 */
export function matDrawing(drawing, place, isColumn = false) {
  const id = place.keys[0] ?? place.name;
  const suit = entry(SUITS, place.name);
  const colour = colourNamed(place.name);
  const sign = suit
    ? drawing.rich(suit)
    : (drawing.icon(place.name, "") ?? (colour && html("i", { class: "swatch", ...tint(colour) })));
  const name = html(
    "span",
    suit || isColumn ? "for-reader" : "",
    isColumn ? placeText(drawing, place) : titled(place.name),
  );
  const element = html("button", { type: "button", class: "mat-name" }, sign, name);
  const mat = drawing.add({ element, id, keys: place.keys, describe: () => describePlace(drawing, place) });
  const first = drawing.things.length;
  const zones = place.zones.map((zone) =>
    zoneDrawing(drawing, zone, { id: `${id}/${zone.name}`, isKept: true, inLine: isColumn }),
  );
  const counters = counterDrawings(
    drawing,
    place.counters.filter((counter) => !isBlank(counter)),
    id,
  );
  const unset = place.counters
    .filter((counter) => counter.value === false)
    .map((counter) => html("small", "unset", `${counter.name.endsWith("ed") ? "not" : "no"} ${spaced(counter.name)}`));
  for (const thing of drawing.things.slice(first)) thing.under = mat;
  const printed = html(
    "ul",
    "printed",
    printedOn(place).map((fact) => html("li", {}, drawing.rich(fact))),
  );
  const contents = html("div", "zones", zones, counters, zones.length ? null : unset, pawnsOn(drawing, place));
  return html("div", { class: ["mat", place.zones.length === 1 && "single"] }, element, printed, contents);
}
