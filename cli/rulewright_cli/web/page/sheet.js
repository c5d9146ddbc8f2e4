// A score sheet: a counter that each seat has for each word of a set, drawn as one table.

import { tint } from "./colours.js";
import { isBlank } from "./counters.js";
import { entry, html } from "./dom.js";
import { describePlace } from "./places.js";
import { spaced, titled } from "./words.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Sheet } from "./types.js" */

const MOST_ROWS = 7; // a longer sheet goes on beside itself

/**
 * What a word has of its own, such as what it would score, is pencilled into the empty box of the seat that is asked.
 * @param {Drawing} drawing
 * @param {Sheet} sheet
 * @param {string} word
 */
function row(drawing, sheet, word) {
  const { scene } = drawing;
  const key = `${sheet.type}:${word.toLowerCase()}`;
  const place = scene.words.find((one) => one.keys.includes(key)) ?? {
    name: word,
    keys: [key],
    fields: {},
    notes: [],
    counters: [],
    zones: [],
  };
  const pencilled = place.counters.find((counter) => !isBlank(counter));
  const element = html("button", { type: "button", class: "sheet-word" }, titled(word));
  drawing.add({ element, id: `${sheet.name}/${word}`, keys: [key], describe: () => describePlace(drawing, place) });
  const boxes = scene.seats.map(({ seat, counters }) => {
    const counter = counters.find(({ name }) => name === sheet.name);
    const value = counter?.hidden ? "?" : entry(/** @type {Record<string, unknown>} */ (counter?.value ?? {}), word);
    if (value !== undefined) return html("td", {}, value === true ? "✓" : spaced(String(value)));
    return html(
      "td",
      "pencilled",
      seat === scene.active && pencilled && html("i", { title: spaced(pencilled.name) }, pencilled.text),
    );
  });
  return html("tr", {}, html("th", { scope: "row" }, element), boxes);
}

/**
 * @param {Drawing} drawing
 * @param {Sheet} sheet
 */
export function sheetDrawing(drawing, sheet) {
  const length = Math.ceil(sheet.words.length / (sheet.words.length > MOST_ROWS ? 2 : 1));
  const halves = [sheet.words.slice(0, length), sheet.words.slice(length)].filter((words) => words.length);
  const tables = halves.map((words) => {
    const heads = drawing.scene.seats.map(({ seat, side }) => {
      const avatar = html(
        "span",
        { class: "avatar", "aria-hidden": "true", ...tint(drawing.colourOf(side)) },
        side.tag,
      );
      return html("th", { scope: "col" }, avatar, html("span", "for-reader", drawing.nameOf(seat)));
    });
    const head = html("thead", {}, html("tr", {}, html("th", { scope: "col" }, spaced(sheet.type)), heads));
    return html(
      "table",
      {},
      head,
      html(
        "tbody",
        {},
        words.map((word) => row(drawing, sheet, word)),
      ),
    );
  });
  return html("div", { class: "score-sheet", role: "group", "aria-label": titled(sheet.name) }, tables);
}
