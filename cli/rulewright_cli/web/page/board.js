// Draws a board: its ground in SVG, and over that, in the same units, a button for each place and the pieces on it.

import { colourFor, colourNamed, tint } from "./colours.js";
import { badge, isSet } from "./counters.js";
import { entry, html, svg } from "./dom.js";
import { formOf } from "./faces.js";
import { boundsOf, centres, hexagon, projected } from "./geometry.js";
import { piecesOf } from "./pieces.js";
import { describePlace, groundColour, groundOf, mark, matDrawing, ownerOf, pawnsOn, placeText } from "./places.js";
import { pointsDrawing } from "./points.js";
import { viewport } from "./viewport.js";
import { spaced, titled } from "./words.js";

/** @import { Drawing, Thing } from "./drawing.js" */
/** @import { Board, Place, Point } from "./types.js" */

const MARGINS = { map: 0.82, regions: 0.86, boxes: 0.56, open: 0.54 };

/**
 * How a board is best drawn, from its shape and from what its cells can hold.
 * @param {Drawing} drawing
 * @param {Board} board
 */
export function styleOf(drawing, board) {
  const [cell] = board.cells;
  const hint = entry(drawing.legend.boards, board.name)?.layout ?? "";
  if (hint === "points" || (hint && board.shape === "grid")) return hint;
  const holdsCards = cell?.zones.some((zone) => formOf(drawing, drawing.zoneFacts(zone.name).holds) === "card");
  const count = board.cells.length;
  if (board.shape === "track" || (board.side && board.shape === "grid")) return "boxes";
  if (board.shape === "graph" && !board.paths.length) return "mats";
  if (board.shape === "grid" && holdsCards && board.cells.every(({ point }) => point?.[1] === cell.point?.[1]))
    return "mats";
  if (board.shape === "ring" || board.shape === "graph")
    return holdsCards ? "regions" : count > 14 && board.shape === "ring" ? "track" : "map";
  if (board.grows) return "open";
  if (board.shape === "hex") return "hexes";
  if (board.cells.some((one) => Object.keys(one.fields).length) || holdsCards) return "squares";
  const holdsTiles = cell.zones.some((zone) => formOf(drawing, drawing.zoneFacts(zone.name).holds) === "tile");
  if (cell.zones.length) return count > 16 && !holdsTiles ? "chequers" : "squares";
  if (count <= 16) return "slate";
  return count >= 81 && Number.isInteger(Math.sqrt(count)) ? "lines" : "holes";
}

/**
 * @param {Drawing} drawing
 * @param {Board} board
 */
export function boardDrawing(drawing, board) {
  const style = styleOf(drawing, board);
  if (style === "points") return pointsDrawing(drawing, board);
  if (style === "mats") {
    const isRow =
      new Set(board.cells.map(({ point }) => point?.[1])).size === 1 && board.cells.every(({ point }) => point);
    const [zone, ...others] = board.cells[0]?.zones ?? [];
    const areColumns =
      isRow &&
      zone?.layout === "row" &&
      !others.length &&
      formOf(drawing, drawing.zoneFacts(zone.name).holds) === "card";
    const mats = board.cells.map((cell) => matDrawing(drawing, cell, areColumns));
    return html("div", { class: areColumns ? "columns" : "mats sites", "--n": mats.length }, mats);
  }
  return new BoardDrawing(drawing, board, style).element();
}

/**
 * Whether it belongs to a seat, and not to everyone or to an automaton.
 * @param {Drawing} drawing
 * @param {Board} board
 */
export function isSeated(drawing, board) {
  return drawing.scene.seats.some((seat) => seat.side.name === board.side?.name);
}

class BoardDrawing {
  /**
   * @param {Drawing} drawing
   * @param {Board} board
   * @param {string} style
   */
  constructor(drawing, board, style) {
    this.drawing = drawing;
    this.board = board;
    this.style = style;
    this.isMap = style === "map" || style === "regions";
    // Where two armies face each other, the second player sits at the far side.
    const isTurned = style === "chequers" && drawing.scene.seat === 2 && drawing.scene.seats.length === 2;
    /** @type {Point[]} */
    this.centres = centres(board, style === "regions" ? 1.55 : 1.7).map(([x, y]) => (isTurned ? [-x, -y] : [x, y]));
    /** @type {Map<number, Thing[]>} */
    this.columns = new Map();
    this.hasRulers =
      ["chequers", "lines", "holes", "slate"].includes(style) || (style === "boxes" && board.shape === "grid");
    // Names go inside the towns where the ways between them must be read.
    this.hasRoutes = style === "map" && board.paths.some((path) => path.place);
    const margin = this.hasRulers ? 0.88 : board.corners?.length ? 0.85 : 0.68;
    this.bounds = boundsOf(this.centres, (!this.hasRulers && entry(MARGINS, style)) || margin);
  }

  element() {
    const { drawing, board, bounds } = this;
    const file = entry(drawing.legend.pictures.boards, board.name);
    const frame = { x: bounds.left, y: bounds.top, width: bounds.width, height: bounds.height };
    const ground = svg(
      "svg",
      { class: "ground", viewBox: Object.values(frame).join(" "), "aria-hidden": "true" },
      file
        ? svg("image", { ...frame, href: drawing.pictureUrl(file), preserveAspectRatio: "none" })
        : this.#slab(frame),
      this.isMap && board.paths.filter((path) => !path.place).map((path) => this.#plainPath(path)),
      board.cells.map((cell, at) => this.#ground(cell, this.centres[at])),
      this.hasRulers && this.#rulers(),
    );
    const world = html(
      "div",
      {
        class: ["world", this.style, board.shape, file && "pictured", this.hasRoutes && "routes"],
        "--across": bounds.width,
        "--down": bounds.height,
        "--slab": colourNamed(board.name),
      },
      ground,
      this.#ownedPaths(),
      board.cells.map((cell, at) => this.#cell(cell, this.centres[at], "cell")),
      board.edges?.map((edge) =>
        this.#line(edge, projected(board, edge.line[0]), projected(board, edge.line[1]), 0.13),
      ),
      board.corners?.map((corner) => this.#cell(corner, projected(board, corner.point), "corner")),
    );
    const isOwn = board.side?.name === `Seat ${drawing.scene.seat}`;
    const whose = board.side && (isOwn ? "Your" : `${drawing.nameOfSide(board.side)}’s`);
    const title = whose ? `${whose} ${spaced(board.name)}` : titled(board.name);
    const framed = viewport(board.side ? `${board.name}/${board.side.name}` : board.name, title, world, bounds);
    if (board.side || board.shape === "track") {
      framed.classList.add("titled");
      framed.prepend(
        html(
          "small",
          { class: "board-title", "aria-hidden": "true" },
          board.is_rivals && isSeated(drawing, board) ? spaced(board.name) : title,
        ),
      );
    }
    return framed;
  }

  /** @param {Record<string, number>} frame */
  #slab(frame) {
    if (this.style === "open" || this.style === "regions") return null;
    if (this.style !== "hexes") return svg("rect", { class: "slab", ...frame, rx: this.isMap ? 0 : 0.18 });
    const size = this.board.corners?.length ? 1.42 : 1.16;
    return svg(
      "g",
      { class: "slab" },
      this.centres.map((centre) => svg("polygon", { points: hexagon(centre, size) })),
    );
  }

  /**
   * @param {Place & {point: Point | null}} cell
   * @param {Point} centre
   */
  #ground(cell, [x, y]) {
    const { style } = this;
    if (style === "lines") return this.#crossing(x, y);
    const colour = style === "boxes" ? this.#colourOfBox(cell) : groundColour(cell);
    const isDark = style === "chequers" && Math.abs(x + y) % 2 === 1;
    const attributes = { class: ["plot", isDark && "dark", colour && "tinted"], ...(colour && tint(colour)) };
    const hasFlag = Object.values(cell.fields).includes(true);
    const flag = hasFlag && svg("circle", { class: "flag", cx: x, cy: y, r: 0.33 });
    if (this.board.shape === "hex")
      return svg("g", {}, svg("polygon", { ...attributes, points: hexagon([x, y], 0.96) }), flag);
    const radius = { map: this.hasRoutes ? 0.4 : 0.3, regions: 0.66, holes: 0.41 }[style];
    if (radius) return svg("g", {}, svg("circle", { ...attributes, cx: x, cy: y, r: radius }), flag);
    const size = style === "chequers" ? 1 : 0.94;
    const square = { x: x - size / 2, y: y - size / 2, width: size, height: size, rx: (1 - size) * 1.2 };
    return svg("g", {}, svg("rect", { ...attributes, ...square }), flag);
  }

  /**
   * A box that is filled in with a piece or a word has that colour, so that a shape which covers several is seen whole.
   * @param {Place} cell
   */
  #colourOfBox(cell) {
    const mark = cell.counters.find((counter) => !counter.side && typeof counter.value === "string");
    return mark ? (mark.colour ?? colourFor(mark.text)) : groundColour(cell);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #crossing(x, y) {
    const inner = boundsOf(this.centres, 0);
    const [left, right] = [Math.max(x - 0.5, inner.left), Math.min(x + 0.5, inner.left + inner.width)];
    const [top, bottom] = [Math.max(y - 0.5, inner.top), Math.min(y + 0.5, inner.top + inner.height)];
    return svg("path", { class: "crossing", d: `M${left},${y}H${right}M${x},${top}V${bottom}` });
  }

  /** The letters and numbers by which the log names the cells. */
  #rulers() {
    const inner = boundsOf(this.centres, 0.71);
    /** @type {Map<string, SVGElement>} */
    const labels = new Map();
    for (const [at, { name }] of this.board.cells.entries()) {
      const [, column, row] = /^([a-z]+)(\d+)$/.exec(name) ?? [];
      const [x, y] = this.centres[at];
      if (column && !labels.has(column))
        labels.set(column, svg("text", { class: "ruler", x, y: inner.top + inner.height }, column));
      if (row && !labels.has(row)) labels.set(row, svg("text", { class: "ruler", x: inner.left, y }, row));
    }
    return [...labels.values()];
  }

  /** @param {Board["paths"][number]} path */
  #plainPath({ cells, note }) {
    const [[x1, y1], [x2, y2]] = cells.map((cell) => this.centres[cell]);
    const label = note && svg("text", { class: "path-note", x: (x1 + x2) / 2, y: (y1 + y2) / 2 }, note);
    return svg("g", {}, svg("line", { class: ["path", note && "noted"], x1, y1, x2, y2 }), label);
  }

  /** Two paths between the same cells lie side by side. */
  #ownedPaths() {
    const pairOf = (/** @type {Board["paths"][number]} */ path) => path.cells.toSorted((a, b) => a - b);
    return this.board.paths.map((path) => {
      if (!path.place) return null;
      const twins = this.board.paths.filter((other) => String(pairOf(other)) === String(pairOf(path)));
      const [from, to] = pairOf(path).map((cell) => this.centres[cell]);
      const shift =
        ((twins.indexOf(path) - (twins.length - 1) / 2) * 0.27) / Math.hypot(to[0] - from[0], to[1] - from[1]);
      const moved = (/** @type {Point} */ [x, y]) =>
        /** @type {Point} */ ([x - (to[1] - from[1]) * shift, y + (to[0] - from[0]) * shift]);
      return this.#line(path.place, moved(from), moved(to), 0.42);
    });
  }

  /** @param {Point} point */
  #at([x, y]) {
    return { "--x": x - this.bounds.left, "--y": y - this.bounds.top };
  }

  /**
   * An edge, or a path that can be owned. One with a printed length is cut into so many parts.
   * @param {Place} place
   * @param {Point} from
   * @param {Point} to
   * @param {number} gap What is left free at each end.
   */
  #line(place, from, to, gap) {
    const { drawing } = this;
    const owner = ownerOf(place);
    const colour = owner ? drawing.colourOf(owner) : groundColour(place);
    const parts = Math.min(
      12,
      Number(Object.values(place.fields).find((value) => value !== true && Number(value) > 0) ?? 1),
    );
    const ground = this.isMap && groundOf(place);
    const sign = () => owner?.tag ?? (ground && (drawing.icon(ground) ?? titled(ground).slice(0, 2)));
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const element = html(
      "button",
      {
        type: "button",
        class: [
          "line",
          this.isMap ? "route" : "edge",
          owner && "owned",
          Object.keys(place.fields).length && "has-fields",
        ],
        "data-value": owner?.tag ?? "",
        "--length": Math.hypot(to[0] - from[0], to[1] - from[1]) - 2 * gap,
        "--angle": `${Math.abs(angle) > Math.PI / 2 ? angle + Math.PI : angle}rad`,
        ...this.#at([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]),
        ...(colour && tint(colour)),
      },
      html("small", "for-reader", placeText(drawing, place)),
      Array.from({ length: this.isMap ? parts : 1 }, () => html("span", { "aria-hidden": "true" }, sign())),
    );
    return drawing.add({ element, id: place.keys[0], keys: place.keys, describe: () => describePlace(drawing, place) })
      .element;
  }

  /**
   * @param {Place} place
   * @param {Point} centre
   * @param {"cell" | "corner"} kind
   */
  #cell(place, centre, kind) {
    const { drawing } = this;
    const id = place.keys[0];
    const counters = place.counters.filter((counter) => isSet(counter) || counter.is_filled_in);
    const state = counters.map((counter) => counter.text).join();
    const element = html("button", {
      type: "button",
      class: "hit",
      "aria-label": placeText(drawing, place),
      "data-value": state,
    });
    const cell = drawing.add({ element, id, keys: place.keys, describe: () => describePlace(drawing, place) });
    if (this.style === "holes") {
      cell.column = this.columns.get(centre[0]) ?? [];
      this.columns.set(centre[0], cell.column);
      cell.column.push(cell);
    }
    const first = drawing.things.length;
    const zones = place.zones.filter((zone) => zone.pieces.length);
    const pieces = zones.map((zone) => piecesOf(drawing, zone, { id: `${id}/${zone.name}`, onBoard: true }));
    const standing = drawing.things.slice(first).filter((thing) => thing.pieces);
    for (const thing of standing) thing.under = cell;
    if (standing.length === 1) cell.under = standing[0];
    const side = counters.find((counter) => counter.side)?.side;
    const held =
      side &&
      html("span", { class: "held", "aria-hidden": "true", ...tint(drawing.colourOf(side)) }, html("b", {}, side.tag));
    const isBox = this.style === "boxes";
    const entered = isBox
      ? counters.find((counter) => !counter.side && !counter.hidden && typeof counter.value !== "object")
      : undefined;
    const others = counters.filter(
      (counter) =>
        !counter.side && counter !== entered && counter.value !== groundOf(place) && !(isBox && counter.hidden),
    );
    const printed = Object.values(place.fields).filter((value) => value !== true && Number.isInteger(Number(value)));
    const isNamed = kind === "cell" && !this.hasRulers && this.style !== "open";
    const caption = kind === "cell" && !this.isMap && !isBox && groundOf(place);
    const words = isBox
      ? Object.entries(place.fields).flatMap(([name, value]) =>
          value === true ? [name] : printed.includes(value) ? [] : [value],
        )
      : [];
    const word = kind === "corner" && groundOf(place);
    return html(
      "div",
      { class: ["spot", kind, Object.values(place.fields).includes(true) && "flagged"], ...this.#at(centre) },
      element,
      word &&
        html(
          "span",
          { class: "sign-post", "aria-hidden": "true", ...tint(groundColour(place) ?? "#ffffff") },
          drawing.icon(word) ?? spaced(word),
        ),
      isNamed &&
        html(
          "span",
          { class: "cell-name", "aria-hidden": "true", "--letters": place.name.length },
          caption ? spaced(caption) : this.isMap ? titled(place.name) : place.name,
        ),
      printed.length > 0 &&
        html("span", { class: "printed-number", "aria-hidden": "true" }, printed.slice(0, 2).join(" ")),
      words.length > 0 &&
        html(
          "span",
          { class: "printed-words", "aria-hidden": "true" },
          words.map((one) => drawing.icon(one) ?? html("span", {}, spaced(one))),
        ),
      entered &&
        html(
          "span",
          { class: ["entered", typeof entered.value], "aria-hidden": "true" },
          entered.value === true ? "✕" : spaced(entered.text),
        ),
      side && (place.zones.length ? held : mark(drawing, side)),
      html("span", "standing", pieces),
      html("span", "pawns", pawnsOn(drawing, place)),
      others.length > 0 &&
        html(
          "span",
          { class: "badges", "aria-hidden": "true" },
          others.map((counter) => badge(drawing, counter)),
        ),
    );
  }
}
