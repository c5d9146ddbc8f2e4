// Where a board's cells go. One unit is the distance between neighbours on a grid, and x runs right and y down.

/** @import { Board, Point } from "./types.js" */
/** @typedef {{left: number, top: number, width: number, height: number}} Bounds */

const HEX_WIDTH = Math.sqrt(3) / 2;
const LONGEST_CIRCLE = 14;

/** @type {Map<string, Point[]>} */
const SETTLED = new Map();

/**
 * For the coordinates of a grid's or a hex board's cells, corners and edges.
 * @param {Board} board
 * @param {Point} point
 * @returns {Point}
 */
export function projected(board, [x, y]) {
  return board.shape === "hex" ? [x * HEX_WIDTH, y + x / 2] : [x, y];
}

/**
 * @param {Board} board
 * @param {number} spacing How far apart the cells of a ring or a map must be.
 * @returns {Point[]}
 */
export function centres(board, spacing) {
  const points = board.cells.flatMap((cell) => (cell.point ? [cell.point] : []));
  if (["hex", "grid", "track"].includes(board.shape)) return points.map((point) => projected(board, point));
  const count = board.cells.length;
  if (board.shape === "ring") return count > LONGEST_CIRCLE ? track(count, 1.08) : circle(count, spacing);
  return spread(points.length === count ? points : settled(board), spacing);
}

/**
 * @param {number} count
 * @param {number} spacing
 * @returns {Point[]}
 */
function circle(count, spacing) {
  const radius = count < 2 ? 0 : spacing / 2 / Math.sin(Math.PI / count);
  const angles = Array.from({ length: count }, (_, at) => (2 * Math.PI * at) / count);
  return angles.map((angle) => [radius * Math.sin(angle) * 1.1, -radius * Math.cos(angle)]);
}

/**
 * Clockwise round a rectangle, as the squares of a race game go.
 * @param {number} count
 * @param {number} spacing
 * @returns {Point[]}
 */
function track(count, spacing) {
  const half = Math.ceil(count / 2);
  const down = Math.round(half * 0.42);
  const across = half - down;
  return Array.from({ length: count }, (_, at) => {
    const step = at % half;
    const [x, y] = [Math.min(step, across), Math.max(0, step - across)];
    return at < half ? [x * spacing, y * spacing] : [(across - x) * spacing, (down - y) * spacing];
  });
}

/**
 * Scaled so that the nearest two are just far enough apart.
 * @param {Point[]} points
 * @param {number} spacing
 * @returns {Point[]}
 */
function spread(points, spacing) {
  let nearest = Infinity;
  for (const [at, [x, y]] of points.entries()) {
    for (const [otherX, otherY] of points.slice(0, at))
      nearest = Math.min(nearest, Math.hypot(x - otherX, y - otherY) || nearest);
  }
  const scale = nearest === Infinity ? 1 : spacing / nearest;
  return points.map(([x, y]) => [x * scale, y * scale]);
}

/**
 * A map with no positions, laid out by springs: paths pull their cells together, and all cells push each other off.
 * @param {Board} board
 */
function settled(board) {
  const count = board.cells.length;
  const key = JSON.stringify([count, board.paths.map((path) => path.cells)]);
  const known = SETTLED.get(key);
  if (known) return known;
  const points = circle(count, 1);
  const rounds = Math.min(300, Math.floor(2e7 / count ** 2));
  for (let round = 0; round < rounds; round++) {
    const pushes = points.map(([x, y]) => [-0.03 * x, -0.06 * y]);
    const push = (
      /** @type {number} */ one,
      /** @type {number} */ other,
      /** @type {(gap: number) => number} */ force,
    ) => {
      const apart = [0, 1].map((axis) => points[one][axis] - points[other][axis]);
      const gap = Math.hypot(apart[0], apart[1]) || 0.01;
      for (const axis of [0, 1]) {
        pushes[one][axis] += (apart[axis] / gap) * force(gap);
        pushes[other][axis] -= (apart[axis] / gap) * force(gap);
      }
    };
    for (let one = 0; one < count; one++)
      for (let other = 0; other < one; other++) push(one, other, (gap) => 1 / gap ** 2);
    for (const { cells } of board.paths) push(cells[0], cells[1], (gap) => 1 - gap);
    const stride = 0.5 * (1 - round / rounds);
    for (const [at, [x, y]] of pushes.entries()) {
      const scale = stride / Math.max(1, Math.hypot(x, y));
      points[at] = [points[at][0] + x * scale, points[at][1] + y * scale];
    }
  }
  SETTLED.set(key, points);
  return points;
}

/**
 * @param {Point[]} points
 * @param {number} margin
 * @returns {Bounds}
 */
export function boundsOf(points, margin) {
  const [xs, ys] = [0, 1].map((axis) => (points.length ? points.map((point) => point[axis]) : [0]));
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { left, top, width: Math.max(...xs) + margin - left, height: Math.max(...ys) + margin - top };
}

/**
 * The corners of a flat-topped hex.
 * @param {Point} centre
 * @param {number} size
 */
export function hexagon([x, y], size) {
  const radius = size / Math.sqrt(3);
  const angles = [0, 1, 2, 3, 4, 5].map((corner) => (corner * Math.PI) / 3);
  return angles.map((angle) => `${x + radius * Math.cos(angle)},${y + radius * Math.sin(angle)}`).join(" ");
}
