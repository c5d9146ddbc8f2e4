// Lets a board be panned and zoomed. Zooming changes the size of its unit, so it stays sharp, and panning is scrolling.

import { button, html } from "./dom.js";

/** @import { Bounds } from "./geometry.js" */

const MOST_ZOOM = 5;
const SLACK = 6; // pixels that a click may wander

/** @type {Map<string, number>} By board, kept from one drawing to the next. */
const ZOOMS = new Map();

/**
 * @param {string} name
 * @param {string} label
 * @param {HTMLElement} world
 * @param {Bounds} bounds
 */
export function viewport(name, label, world, bounds) {
  const window_ = html(
    "div",
    { class: "window", "data-scroll": name, role: "group", "aria-label": label, tabindex: 0 },
    world,
  );
  world.style.setProperty("--zoom", String(ZOOMS.get(name) ?? 1));

  /**
   * Keeps the spot at those screen coordinates where it is.
   * @param {number} factor
   * @param {{x: number, y: number}} [about]
   */
  function zoom(factor, about) {
    const frame = window_.getBoundingClientRect();
    const { x, y } = about ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
    const before = world.getBoundingClientRect();
    ZOOMS.set(name, Math.min(MOST_ZOOM, Math.max(1, (ZOOMS.get(name) ?? 1) * factor)));
    world.style.setProperty("--zoom", String(ZOOMS.get(name)));
    window_.parentElement?.classList.toggle("zoomed", (ZOOMS.get(name) ?? 1) > 1);
    const after = world.getBoundingClientRect();
    const grown = after.width / before.width;
    window_.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
  }

  window_.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return; // a trackpad's pinch comes as this too
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 200), event);
  });
  pinchToZoom(window_, zoom);
  dragToPan(window_);
  const controls = html(
    "div",
    "zoom",
    button("+", () => zoom(1.4), { "aria-label": `Zoom in on the ${label}`, "data-id": `${name}/in` }),
    button("−", () => zoom(1 / 1.4), { "aria-label": `Zoom out of the ${label}`, "data-id": `${name}/out` }),
  );
  return html(
    "div",
    { class: ["board", (ZOOMS.get(name) ?? 1) > 1 && "zoomed"], "--across": bounds.width, "--down": bounds.height },
    window_,
    controls,
  );
}

/**
 * @param {HTMLElement} element
 * @param {(factor: number, about: {x: number, y: number}) => void} zoom
 */
function pinchToZoom(element, zoom) {
  let gap = 0;
  element.addEventListener("touchend", () => (gap = 0));
  element.addEventListener("touchmove", (event) => {
    if (event.touches.length !== 2) return;
    event.preventDefault();
    const [one, other] = event.touches;
    const now = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (gap) zoom(now / gap, { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 });
    gap = now;
  });
}

/**
 * With a mouse. A finger scrolls by itself.
 * @param {HTMLElement} element
 */
function dragToPan(element) {
  let travelled = 0;
  let isHeld = false;
  element.addEventListener("pointerdown", (event) => {
    travelled = 0;
    const piece = /** @type {Element} */ (event.target).closest(".piece");
    // A piece that can be dragged says so by its style.
    isHeld = event.pointerType === "mouse" && !(piece && getComputedStyle(piece).touchAction === "none");
  });
  element.addEventListener("pointermove", (event) => {
    if (!isHeld || !event.buttons) return;
    travelled += Math.hypot(event.movementX, event.movementY);
    if (travelled > SLACK) element.scrollBy(-event.movementX, -event.movementY);
  });
  const canPan = () => element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight;
  element.addEventListener(
    "click",
    (event) => event.detail && travelled > SLACK && canPan() && event.stopPropagation(),
    true,
  );
}
