// Draws counters: as a dial, a tag, a heap of goods, or a badge on a piece.

import { colourNamed, tint } from "./colours.js";
import { entry, html, nameForReader } from "./dom.js";
import { dieDrawing, faceDrawing, goodDrawing, nameOfPiece } from "./faces.js";
import { spaced, titled } from "./words.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Counter, Good, Side } from "./types.js" */

const MOST_PIPS = 12;
export const SUITS = /** @type {Record<string, string>} */ ({ hearts: "♥", diamonds: "♦", clubs: "♣", spades: "♠" });

/** @param {Counter} counter */
export function isBlank({ hidden, value }) {
  return (
    !hidden &&
    (value === null || value === false || value === "" || (typeof value === "object" && !Object.keys(value).length))
  );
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
export function counterText(drawing, counter, joint = " ") {
  const value = counter.side ? drawing.nameOfSide(counter.side) : spaced(counter.text);
  return counter.value === true ? spaced(counter.name) : spaced(counter.name) + joint + value;
}

/**
 * What it holds of each word, if it is goods or a number for each.
 * @param {Counter} counter
 * @returns {Good[] | null}
 */
function amountsIn({ goods, value }) {
  const entries = value && typeof value === "object" && !Array.isArray(value) ? Object.entries(value) : [];
  const areNumbers = entries.length > 0 && entries.every(([, count]) => typeof count === "number");
  return goods ?? (areNumbers ? entries.map(([name, count]) => ({ name, count })) : null);
}

/**
 * @param {Drawing} drawing
 * @param {Counter} counter
 */
function valueDrawing(drawing, counter) {
  const { value, text, out_of: most } = counter;
  const amounts = amountsIn(counter);
  if (amounts?.length)
    return html(
      "span",
      "goods",
      amounts.map((good) => goodDrawing(drawing, good)),
    );
  if (typeof value === "number" && !counter.side) {
    const pips =
      most && most <= MOST_PIPS ? Array.from({ length: most }, (_, at) => html("i", at < value ? "filled" : "")) : null;
    const outOf = most && html("small", pips ? "for-reader" : "", ` of ${most}`);
    return html("span", "dial", html("b", "value number", text), outOf, pips && html("span", "pips", pips));
  }
  const suit = entry(SUITS, text);
  const colour = !suit && !drawing.icon(text) && colourNamed(value);
  const swatch = colour && html("i", { class: "swatch", ...tint(colour) });
  return html("b", "value", swatch, drawing.rich(suit ? `${suit} ${text}` : text));
}

/**
 * @param {Drawing} drawing
 * @param {Counter} counter
 */
function describeCounter(drawing, counter) {
  const text = entry(drawing.legend.counters, counter.name) ?? "";
  return [html("h2", {}, titled(counterText(drawing, counter, ": "))), html("p", {}, drawing.rich(text))];
}

/**
 * Each die can be picked, as the number that it shows.
 * @param {Drawing} drawing
 * @param {Counter} counter
 * @param {string} id
 */
function dice(drawing, counter, id) {
  const each = [counter.value].flat().map((rolled, at) => {
    const attributes = {
      type: "button",
      class: "piece",
      "aria-label": `die showing ${rolled}`,
      "data-value": counter.text,
    };
    const element = html("button", attributes, dieDrawing(Number(rolled)));
    drawing.add({
      element,
      id: `${id}/${at}`,
      keys: [`number:${rolled}`],
      describe: () => describeCounter(drawing, counter),
    });
    return html("span", "slot is-token", element);
  });
  return html("span", { class: "dice", role: "group", "aria-label": spaced(counter.name) }, each);
}

/**
 * Words that name faces are shown as those faces, which can be read and picked.
 * @param {Drawing} drawing
 * @param {Counter} counter
 * @param {string} id
 * @param {Side | null} side
 */
function kinds(drawing, counter, id, side) {
  const each = counter.kinds.map((kind, at) => {
    const name = titled(nameOfPiece(kind));
    const face = faceDrawing(drawing, {
      ...kind,
      side: entry(drawing.legend.components, kind.type)?.has_sides ? side : null,
    });
    const isCard = face.matches(".card");
    const element = html(
      "button",
      { type: "button", class: isCard ? "word" : "piece" },
      isCard ? drawing.rich(name) : face,
    );
    if (!isCard) nameForReader(element, name);
    const describe = () => [html("h2", {}, name), html("p", {}, drawing.rich(kind.face?.text ?? ""))];
    drawing.add({ element, id: `${id}/${at}`, keys: kind.keys, describe });
    return html("span", "slot is-token", element);
  });
  const label = html("small", { "aria-hidden": "true" }, spaced(counter.name));
  return html("span", { class: "counter kinds", role: "group", "aria-label": spaced(counter.name) }, label, each);
}

/**
 * One that names a cell is left out, as it is drawn there.
 * @param {Drawing} drawing
 * @param {Counter[]} counters
 * @param {string} placeId
 * @param {Side | null} side Whose they are.
 */
export function counterDrawings(drawing, counters, placeId, side = null) {
  return counters
    .filter((counter) => (!isBlank(counter) || counter.goods) && !counter.on_board)
    .map((counter) => {
      const id = `${placeId}/counter/${counter.name}`;
      if (counter.is_dice) return dice(drawing, counter, id);
      if (counter.kinds.length) return kinds(drawing, counter, id, side);
      const label = html("small", {}, drawing.icon(counter.name, ""), spaced(counter.name));
      const element = html(
        "button",
        { type: "button", class: ["counter", counter.value === true && "flag"], "data-value": counter.text },
        counter.value === true ? label : [label, " ", valueDrawing(drawing, counter)],
      );
      return drawing.add({ element, id, keys: [], describe: () => describeCounter(drawing, counter) }).element;
    });
}

/**
 * @param {Drawing} drawing
 * @param {Counter} counter
 */
export function badge(drawing, counter) {
  const name = drawing.icon(counter.name) ?? html("small", {}, spaced(counter.name));
  const amounts = amountsIn(counter);
  if (counter.value === true) return html("span", "badge flag", name);
  if (amounts)
    return html(
      "span",
      "badge bare",
      amounts.map((good) => goodDrawing(drawing, good)),
    );
  const colour = counter.side ? drawing.colourOf(counter.side) : colourNamed(counter.value);
  const value = html("b", {}, counter.side?.tag ?? drawing.rich(counter.text));
  return html("span", { class: "badge", ...(colour && tint(colour)) }, value, name);
}
