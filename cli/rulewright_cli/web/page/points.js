// A board of long points in two facing rows, on which pieces stand in line, as in the games of tables.

import { html, svg } from "./dom.js";
import { piecesOf } from "./pieces.js";
import { describePlace, placeText } from "./places.js";
import { viewport } from "./viewport.js";
import { titled } from "./words.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Board, Zone } from "./types.js" */

const [RIM, BAR, LENGTH, HEIGHT] = [0.55, 1.1, 4.7, 11.6];

/**
 * A seat's zone that is named after the strip in the middle is drawn on it.
 * @param {Zone} zone
 */
export function isBar(zone) {
  return zone.name === "bar";
}

/**
 * @param {Drawing} drawing
 * @param {Board} board
 */
export function pointsDrawing(drawing, board) {
  const [xs, ys] = [0, 1].map((axis) =>
    [...new Set(board.cells.map((cell) => cell.point?.[axis] ?? 0))].sort((a, b) => a - b),
  );
  const half = Math.ceil(xs.length / 2);
  const bounds = { left: 0, top: 0, width: xs.length + BAR + 2 * RIM, height: HEIGHT };
  const isTurned = drawing.scene.seat === 2;
  const points = board.cells.map((cell) => {
    const column = xs.indexOf(cell.point?.[0] ?? 0);
    const isLow = ((cell.point?.[1] ?? 0) !== ys[0]) !== isTurned;
    const x = RIM + column + (column < half ? 0.5 : 0.5 + BAR);
    const [base, tip, label] = [RIM, RIM + LENGTH, RIM / 2].map((y) => (isLow ? HEIGHT - y : y));
    const isDark = (column + Number(isLow)) % 2 === 1;
    const shape = svg("path", {
      class: ["plot", isDark && "dark"],
      d: `M${x - 0.49},${base}L${x},${tip}L${x + 0.49},${base}Z`,
    });
    const element = html("button", { type: "button", class: "hit", "aria-label": placeText(drawing, cell) });
    const id = cell.keys[0];
    const point = drawing.add({ element, id, keys: cell.keys, describe: () => describePlace(drawing, cell) });
    const first = drawing.things.length;
    const pieces = cell.zones.map(
      (zone) => zone.pieces.length > 0 && piecesOf(drawing, zone, { id: `${id}/${zone.name}`, inLine: true }),
    );
    for (const thing of drawing.things.slice(first)) thing.under = point;
    const spot = html(
      "div",
      { class: ["spot point", isLow && "low"], "--x": x, "--y": (base + tip) / 2 },
      element,
      pieces,
    );
    return { ground: [shape, svg("text", { class: "ruler", x, y: label }, cell.name)], spot };
  });
  const onBar = drawing.scene.seats.flatMap(({ seat, zones }) => {
    const isNear = seat === (drawing.scene.seat ?? 1);
    const where = {
      class: ["spot point", isNear && "low"],
      "--x": RIM + half + BAR / 2,
      "--y": HEIGHT / 2 + (isNear ? -LENGTH : LENGTH) * 0.56,
    };
    const held = zones.filter((zone) => isBar(zone) && zone.pieces.length);
    return held.map((zone) =>
      html("div", where, piecesOf(drawing, zone, { id: `seat${seat}/${zone.name}`, inLine: true })),
    );
  });
  const tray = (/** @type {number} */ x, /** @type {number} */ width) =>
    svg("rect", { class: "tray", x, y: RIM, width, height: HEIGHT - 2 * RIM });
  const ground = svg(
    "svg",
    { class: "ground", viewBox: `0 0 ${bounds.width} ${HEIGHT}`, "aria-hidden": "true" },
    svg("rect", { class: "slab", width: bounds.width, height: HEIGHT, rx: 0.25 }),
    [tray(RIM, half), tray(RIM + half + BAR, xs.length - half)],
    points.map((point) => point.ground),
  );
  const world = html(
    "div",
    { class: "world points", "--across": bounds.width, "--down": HEIGHT },
    ground,
    points.map((point) => point.spot),
    onBar,
  );
  return viewport(board.name, titled(board.name), world, bounds);
}
