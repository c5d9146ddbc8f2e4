// One drawing of a scene: what its parts share, and the list of all that can be touched in it.

import { tint } from "./colours.js";
import { entry, html } from "./dom.js";
import { nameOf, spaced } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Legend, Piece, Scene, Side, ZoneFacts } from "./types.js" */

/**
 * Something on the table that can be touched, looked at, or seen to move.
 * @typedef {object} Thing
 * @property {HTMLElement} element
 * @property {string} id Its place, which is the same in the next drawing. It says nothing of a hidden face.
 * @property {string[]} keys The values of a move that it stands for.
 * @property {() => Child} describe
 * @property {Piece[]} [pieces] Several, if it is a pile or a group of like ones.
 * @property {string} [zone] The id of the zone that they are in.
 * @property {Thing} [under] What a touch passes on to: a piece's cell, or a cell's only piece.
 * @property {Thing[]} [column] The cells above and below it, if a touch may fall to one of them.
 * @property {() => void} [open] Shows all that it holds.
 */

// Words that are read from right to left
const LEFTWARD = /([\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+(?:[ '"-]+[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+)*)/;

/** @type {WeakMap<Element, Thing>} */
const THINGS = new WeakMap();

/** @param {EventTarget | null} target */
export function thingAt(target) {
  const element = target instanceof Element ? target.closest(".thing") : null;
  return element ? THINGS.get(element) : undefined;
}

/**
 * Gives each face in a scene its pictures.
 * @param {Scene} scene
 * @param {any} part
 */
export function illustrate(scene, part) {
  if (typeof part !== "object" || !part) return;
  if (Array.isArray(part.keys) && part.face) {
    const { label } = part.face;
    Object.assign(part.face, { picture: entry(scene.faces, label), emblem: entry(scene.emblems, label) });
  }
  for (const inner of Object.values(part)) illustrate(scene, inner);
}

export class Drawing {
  /**
   * @param {Legend} legend
   * @param {Scene} scene
   * @param {string[]} names
   */
  constructor(legend, scene, names) {
    this.legend = legend;
    this.scene = scene;
    this.names = names;
    /** @type {Thing[]} */
    this.things = [];
    const icons = Object.keys(legend.pictures.icons).map((word) => word.replace(/[^\p{L}\p{N} ]/gu, "."));
    const icon = icons.length ? `|(?:\\d+ )?(?<![\\p{L}])(?:${icons.join("|")})s?(?![\\p{L}])` : "";
    this.marks = new RegExp(`(\\bSeat \\d+\\b(?:'s|[.,])?|\`[^\`]*\`|(?:10|[2-9AJQK])?[♥♦♠♣]${icon})`, "giu");
  }

  /** @param {Thing} thing */
  add(thing) {
    thing.element.classList.add("thing");
    thing.element.dataset.id = thing.id;
    thing.element.dataset.keys = JSON.stringify(thing.keys);
    thing.element.tabIndex = -1;
    THINGS.set(thing.element, thing);
    this.things.push(thing);
    return thing;
  }

  /** A card may be named after a cell, but it is the cell that is touched to choose it. */
  leaveCellsToBoards() {
    const cells = new Set(this.things.flatMap(({ element, keys }) => (element.matches(".hit") ? keys : [])));
    for (const thing of this.things) if (thing.pieces) thing.keys = thing.keys.filter((key) => !cells.has(key));
  }

  /** The same, for pieces that are only shown, as in a dialog. */
  aside() {
    return new Drawing(this.legend, this.scene, this.names);
  }

  /** @param {number} seat */
  nameOf(seat) {
    return nameOf(this, seat);
  }

  /** @param {Side} side */
  nameOfSide(side) {
    return side.name.replace(/^Seat (\d+)$/, (_, seat) => this.nameOf(Number(seat)));
  }

  /** @param {Side} side */
  colourOf(side) {
    return this.legend.sides[side.number % this.legend.sides.length];
  }

  /**
   * @param {string} name
   * @returns {ZoneFacts}
   */
  zoneFacts(name) {
    return (
      entry(this.legend.zones, name) ?? {
        text: "",
        holds: "",
        seen_by: "everyone",
        most: null,
        in_use: 1,
        has_handle: false,
      }
    );
  }

  /** @param {string} file */
  pictureUrl(file) {
    return `${location.pathname}/picture/${file}`;
  }

  /**
   * @param {string} word
   * @param {string} alt Nothing, where the word stands beside it.
   */
  icon(word, alt = spaced(word)) {
    const { icons } = this.legend.pictures;
    const name = spaced(word).toLowerCase();
    const file = entry(icons, name) ?? entry(icons, name.replace(/s$/, ""));
    return this.iconFrom(file, alt);
  }

  /** @param {string | undefined} file */
  iconFrom(file, alt = "") {
    return file ? html("img", { class: "icon", src: this.pictureUrl(file), alt, draggable: "false" }) : null;
  }

  /**
   * A designer's own text, with seats in their colours, suits in theirs, and the ruleset's icons.
   * @param {string} text
   */
  prose(text) {
    if (this.legend.has_suits)
      text = text.replace(/\b(10|[2-9AJQK])([CDHS])\b/g, (_, rank, suit) => rank + "♣♦♥♠"["CDHS".indexOf(suit)]);
    return text
      .split(this.marks)
      .map((part, at) => (at % 2 ? this.#mark(part, text) : part.replace(/(?<=\S)_(?=\S)/g, " ")));
  }

  /**
   * The same, for what may be an English sentence. A title that reads the other way is set apart, or it would turn the
   * numbers and commas beside it round too.
   * @param {string} text
   * @returns {(string | HTMLElement)[]}
   */
  rich(text) {
    const parts = this.prose(text);
    if (!LEFTWARD.test(text)) return parts;
    if (!/[a-z]{2}/.test(text.replaceAll("Seat", ""))) return [html("bdi", {}, parts)];
    return parts.flatMap((part) =>
      part instanceof HTMLElement
        ? [part]
        : part.split(LEFTWARD).map((run, at) => (at % 2 ? html("bdi", {}, run) : run)),
    );
  }

  /**
   * @param {string} part
   * @param {string} text All of it.
   */
  #mark(part, text) {
    const [, number, ending] = /^Seat (\d+)(.*)$/.exec(part) ?? [];
    const seat = this.scene.seats[Number(number) - 1];
    const who = seat && html("bdi", { class: "who", ...tint(this.colourOf(seat.side)) }, this.nameOf(seat.seat));
    if (who) return html("span", "unbroken", who, ending);
    if (part.startsWith("`")) return html("b", {}, html("bdi", {}, spaced(part.slice(1, -1))));
    if (/[♥♦♠♣]$/.test(part)) return html("b", /[♥♦]$/.test(part) ? "suit red" : "suit", `${part}\ufe0e`);
    if (/^\p{Lu}/u.test(part) && part !== text) return part; // part of a name, most likely
    const [, count, word] = /^(\d+ |)(.*)$/.exec(part) ?? [];
    const icon = !/^\p{Lu}/u.test(count && word) && this.icon(word, "");
    return icon ? html("span", "unbroken", count, icon, word) : part;
  }
}
