// Lettered pins, by which a hint points at places that have no name to be seen, such as corners.

import { html } from "./dom.js";

/** @import { Drawing } from "./drawing.js" */

const UNNAMED = ".corner > .hit, .open .hit, .spot:has(.land) > .hit, .line, .feature-spot";

export class Pins {
  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    /** @type {string[]} */
    this.keys = [];
    /** @type {HTMLElement[]} Those that stand over the table. */
    this.elements = [];
  }

  /**
   * The pin to put in a sentence, if that value is such a place.
   * @param {string} key
   */
  at(key) {
    const place = this.drawing.things.find(({ keys, element }) => keys.includes(key) && element.matches(UNNAMED));
    if (!place) return undefined;
    const isNew = !this.keys.includes(key);
    if (isNew) this.keys.push(key);
    const pin = () => html("b", "pin", String.fromCodePoint(65 + this.keys.indexOf(key)));
    if (isNew) {
      const { x, y, width, height } = (place.element.closest(".feature") ?? place.element).getBoundingClientRect();
      const where = { "--x": `${x + width / 2}px`, "--y": `${y + height / 2}px` };
      this.elements.push(html("span", { class: "pinned", "aria-hidden": "true", ...where }, pin()));
    }
    return html("span", {}, pin(), html("span", "for-reader", `, ${key.split(":")[1]}`));
  }
}
