// A slider with a button at each end, for a number that has too many values to give each a button.

import { button, html, replace } from "./dom.js";
import { titled } from "./words.js";

/** @import { Option } from "./draft.js" */
/** @import { Value } from "./types.js" */

/**
 * @param {Option[]} options
 * @param {(value: Value) => void} pick
 */
export function stepper(options, pick) {
  const values = options.map(({ value }) => value).sort((a, b) => Number(a.text) - Number(b.text));
  const name = titled(options[0].choice.name);
  const slider = html("input", { type: "range", min: 0, max: values.length - 1, value: 0, "aria-label": name });
  const confirm = button("", () => pick(values[slider.valueAsNumber]), { class: "button primary" });
  const step = (/** @type {number} */ by) => {
    slider.valueAsNumber += by;
    const { text, key } = values[slider.valueAsNumber];
    slider.setAttribute("aria-valuetext", text);
    confirm.dataset.keys = JSON.stringify([key]);
    replace(confirm, `${name}: ${text}`);
  };
  slider.addEventListener("input", () => step(0));
  step(0);
  const less = button("−", () => step(-1), { "aria-label": "Less" });
  return html(
    "span",
    "stepper",
    less,
    slider,
    button("+", () => step(1), { "aria-label": "More" }),
    confirm,
  );
}
