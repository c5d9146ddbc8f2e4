// Draws a tile from its edges and features, and a shape from its squares. A tile is 100 wide, round the origin.

import { colourFor, colourNamed } from "./colours.js";
import { svg } from "./dom.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Point, Tile, TileFeature } from "./types.js" */

const LINES = /(road|river|track|rail|path|stream|lane|canal|line|pipe|trail|brook)s?$/;

/**
 * A point on the rim, by how many edges round it is from the start of the north side.
 * @param {Tile} tile
 * @param {number} edges
 * @returns {Point}
 */
function onRim(tile, edges) {
  const sides = (edges * tile.sides) / tile.edges.length;
  const radius = 50 / Math.cos(Math.PI / tile.sides);
  const [from, to] = [0, 1].map((next) => (2 * Math.PI * (Math.floor(sides) + next - 0.5)) / tile.sides);
  const share = sides % 1;
  const between = (/** @type {(angle: number) => number} */ part) =>
    radius * (part(from) * (1 - share) + part(to) * share);
  return [between(Math.sin), -between(Math.cos)];
}

/**
 * Where a piece stands on a feature.
 * @param {Tile} tile
 * @param {TileFeature} feature
 * @returns {Point}
 */
export function spotOn(tile, feature) {
  if (!feature.edges.length) return [0, 0];
  const middles = feature.edges.map((edge) => onRim(tile, edge + 0.5));
  const [x, y] = [0, 1].map((axis) => middles.reduce((sum, point) => sum + point[axis], 0) / middles.length);
  // The edge nearest to the middle of them all, so that it is on the feature even if that goes round another.
  const [edgeX, edgeY] = middles.toSorted((a, b) => Math.hypot(a[0] - x, a[1] - y) - Math.hypot(b[0] - x, b[1] - y))[0];
  return [edgeX * 0.64, edgeY * 0.64];
}

/** @param {TileFeature} feature */
function colourOf(feature) {
  return colourNamed(feature.ink) ?? colourFor(feature.terrain);
}

/**
 * @param {Tile} tile
 * @param {TileFeature} feature
 */
function area(tile, feature) {
  const edges = feature.edges.toSorted((a, b) => a - b);
  const steps = edges.map((edge, at) => {
    const next = edges[(at + 1) % edges.length];
    const [end, start] = [onRim(tile, edge + 1), onRim(tile, next)];
    if (next === (edge + 1) % tile.edges.length) return `L${end}`;
    const bulge = edges.length * tile.sides > tile.edges.length ? 0.1 : 0.05;
    return `L${end}Q${[0, 1].map((axis) => (end[axis] + start[axis]) * bulge)} ${start}`;
  });
  return svg("path", { class: "area", d: `M${onRim(tile, edges[0])}${steps.join("")}Z`, fill: colourOf(feature) });
}

/**
 * @param {Tile} tile
 * @param {TileFeature} feature
 */
function line(tile, feature) {
  const ends = feature.edges.map((edge) => onRim(tile, edge + 0.5));
  const d = ends.length === 2 ? `M${ends[0]}Q0,0 ${ends[1]}` : ends.map((end) => `M${end}L0,0`).join("");
  return [svg("path", { class: "verge", d }), svg("path", { class: "way", d, stroke: colourOf(feature) })];
}

/**
 * A terrain's icon at each edge that it reaches, or else its symbol.
 * @param {Drawing} drawing
 * @param {Tile} tile
 * @param {TileFeature} feature
 */
function signsOn(drawing, tile, feature) {
  const href = drawing.icon(feature.terrain)?.src;
  const [x, y] = spotOn(tile, feature);
  if (!href) return [svg("text", { x: x * 1.08, y: y * 1.08 }, feature.symbol)];
  const along = feature.edges.flatMap((edge) =>
    [0.3, 0.5, 0.7].map((share) => onRim(tile, edge + share).map((part) => part * (share === 0.5 ? 0.72 : 0.82))),
  );
  const [spots, size] = along.length ? [along, 19] : [[[0, 0]], 58];
  return spots.map(([left, top]) =>
    svg("image", { href, x: left - size / 2, y: top - size / 2, width: size, height: size }),
  );
}

/**
 * @param {Drawing} drawing
 * @param {Tile} tile
 */
export function tileDrawing(drawing, tile) {
  const lines = tile.features.filter((feature) => feature.edges.length && LINES.test(feature.terrain));
  const areas = tile.features.filter((feature) => feature.edges.length && !lines.includes(feature));
  const middles = tile.features.filter((feature) => !feature.edges.length);
  const grounds = areas.filter((feature) => /(field|meadow|grass|plain|pasture|farm|land)s?$/.test(feature.terrain));
  const rim = Array.from({ length: tile.sides }, (_, side) => onRim(tile, (side * tile.edges.length) / tile.sides));
  const stops = lines.filter((feature) => feature.edges.length === 1).length;
  const signs = [...areas.filter((feature) => !grounds.includes(feature)), ...middles].flatMap((feature) =>
    signsOn(drawing, tile, feature),
  );
  return svg(
    "svg",
    { viewBox: "-50 -50 100 100", "aria-hidden": "true" },
    svg("polygon", { points: rim.join(" "), fill: grounds.length ? colourOf(grounds[0]) : "#9cc468" }),
    lines.flatMap((feature) => line(tile, feature)),
    areas.filter((feature) => !grounds.includes(feature)).map((feature) => area(tile, feature)),
    stops > 0 && svg("circle", { class: "area", r: 9, fill: "#8a6b4a" }),
    middles.map(
      (feature) =>
        !drawing.icon(feature.terrain) &&
        svg("path", { class: "area", d: "M-17,17V-6L0,-21 17,-6V17Z", fill: colourOf(feature) }),
    ),
    signs,
    svg("polygon", { class: "rim", points: rim.join(" ") }),
  );
}

/**
 * @param {string[]} rows
 * @param {string} colour
 */
export function shapeDrawing(rows, colour) {
  const width = Math.max(...rows.map((row) => row.length));
  const size = Math.max(width, rows.length, 3);
  const squares = rows.flatMap((row, y) =>
    [...row].map(
      (sign, x) => !". ".includes(sign) && svg("rect", { x, y, width: 0.94, height: 0.94, rx: 0.12, fill: colour }),
    ),
  );
  const viewBox = `${(width - size) / 2} ${(rows.length - size) / 2} ${size} ${size}`;
  return svg("svg", { viewBox, "aria-hidden": "true" }, squares);
}
