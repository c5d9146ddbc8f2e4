// Draws counters: as a dial, a tag, a heap of goods, or a badge on a piece.

import { colourNamed, tint } from "./colours.js";
import { entry, html } from "./dom.js";
import { goodDrawing } from "./faces.js";
import { spaced, titled } from "./words.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Counter } from "./types.js" */

const SUITS = /** @type {Record<string, string>} */ ({ hearts: "♥", diamonds: "♦", clubs: "♣", spades: "♠" });

/** @param {Counter} counter */
export function isBlank({ hidden, value }) {
  return !hidden && (value === null || value === false || value === "" || (Array.isArray(value) && !value.length));
}

/**
 * On a piece or a cell, a 0 says nothing.
 * @param {Counter} counter
 */
export function isSet(counter) {
  return !isBlank(counter) && counter.value !== 0;
}

/**
 * @param {Drawing} drawing
 * @param {Counter} counter
 */
export function counterText(drawing, counter) {
  const value = counter.side ? drawing.nameOfSide(counter.side) : spaced(counter.text);
  return counter.value === true ? spaced(counter.name) : `${spaced(counter.name)} ${value}`;
}

/**
 * @param {Drawing} drawing
 * @param {Counter} counter
 */
function valueDrawing(drawing, counter) {
  if (counter.goods) return html("span", "goods", counter.goods.map((good) => goodDrawing(drawing, good)));
  const suit = entry(SUITS, counter.text);
  const colour = !suit && colourNamed(counter.value);
  const swatch = colour && html("i", { class: "swatch", ...tint(colour) });
  const isShort = typeof counter.value === "number" || counter.hidden;
  return html("b", isShort ? "value number" : "value", swatch, drawing.rich(suit ? `${suit} ${counter.text}` : counter.text));
}

/**
 * @param {Drawing} drawing
 * @param {Counter[]} counters
 * @param {string} placeId
 */
export function counterDrawings(drawing, counters, placeId) {
  return counters
    .filter((counter) => !isBlank(counter))
    .map((counter) => {
      const label = drawing.icon(counter.name) ?? html("small", {}, spaced(counter.name));
      const element = html(
        "button",
        { type: "button", class: ["counter", counter.value === true && "flag"], "data-value": counter.text },
        counter.value === true ? label : [label, " ", valueDrawing(drawing, counter)],
      );
      const text = entry(drawing.legend.counters, counter.name) ?? "";
      const describe = () => [html("h3", {}, titled(counterText(drawing, counter))), html("p", {}, drawing.rich(text))];
      return drawing.add({ element, id: `${placeId}/counter/${counter.name}`, keys: [], describe }).element;
    });
}

/**
 * @param {Drawing} drawing
 * @param {Counter} counter
 */
export function badge(drawing, counter) {
  const name = drawing.icon(counter.name) ?? html("small", {}, spaced(counter.name));
  if (counter.value === true) return html("span", "badge flag", name);
  if (counter.goods) return html("span", "badge bare", counter.goods.map((good) => goodDrawing(drawing, good)));
  const colour = counter.side ? drawing.colourOf(counter.side) : colourNamed(counter.value);
  const value = html("b", {}, counter.side?.tag ?? spaced(counter.text));
  return html("span", { class: "badge", ...(colour && tint(colour)) }, value, name);
}
