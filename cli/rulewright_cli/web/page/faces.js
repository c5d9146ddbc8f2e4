// Draws the face of one piece: a playing card, a card with a name, a token, a die or a tile.

import { chessman, crest, outline, sketchMap } from "./art.js";
import { colourFor, colourNamed, isBlackOrWhite, tint } from "./colours.js";
import { entry, html } from "./dom.js";
import { shapeDrawing, tileDrawing } from "./tiles.js";
import { counted, spaced, titled } from "./words.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Face, Good, Piece } from "./types.js" */

const PLAYING_CARD = /^(\w{1,2})([♠♥♦♣])$/u;
const COURTS = /** @type {Record<string, string>} */ ({ J: "♞", Q: "♛", K: "♚" });
// Each pip is a column and a row, on a grid of 3 by 13.
const CARD_PIPS = ["", "16", "10 1c", "10 16 1c", "00 20 0c 2c", "00 20 16 0c 2c", "00 20 06 26 0c 2c"];
CARD_PIPS.push(
  `${CARD_PIPS[6]} 13`,
  `${CARD_PIPS[6]} 13 19`,
  "00 20 04 24 08 28 0c 2c 16",
  "00 20 04 24 08 28 0c 2c 12 1a",
);
const DIE_PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/**
 * Whether a component is drawn as a card, a token, a pawn, a tile or a die.
 * @param {Drawing} drawing
 * @param {string} type
 */
export function formOf(drawing, type) {
  return entry(drawing.legend.components, type)?.form ?? "card";
}

/**
 * Whether a card needs room for a name and a text, and not just for an index in its corner.
 * @param {Face} face
 */
export function isWordy(face) {
  return !PLAYING_CARD.test(face.symbol) && !indexOf(face) && !isJoker(face);
}

/** @param {Face} face */
function isJoker(face) {
  return face.label === "joker" && !face.picture && !Object.hasOwn(face.fields, "cost");
}

/**
 * The one or two signs that say all about a plain card, such as its number.
 * @param {Face} face
 */
function indexOf(face) {
  if (face.symbol === face.label && /^(\p{L}\p{Ll}|\p{Lo})/u.test(face.label) && !/\d/.test(face.label)) return "";
  if (face.picture || (face.text && face.symbol === face.label && face.label.length > 2)) return "";
  if ([...face.symbol].length <= 3 && !(face.text && face.label.length > 5)) return face.symbol;
  const [, word, number] = /^([a-z]+)_(\d+)$/i.exec(face.label) ?? [];
  return colourNamed(word) ? number : "";
}

/**
 * @param {Pick<Piece, "type" | "face">} piece
 */
export function nameOfPiece({ face, type }) {
  if (!face) return `a hidden ${spaced(type)}`;
  return PLAYING_CARD.test(face.symbol) ? face.symbol : (face.title ?? spaced(face.label));
}

/**
 * Its name at the top of a card.
 * @param {Pick<Piece, "type" | "face">} piece
 */
export function headingOfPiece(piece) {
  return titled(nameOfPiece(piece));
}

/**
 * @param {Drawing} drawing
 * @param {Piece} piece
 */
export function faceDrawing(drawing, piece) {
  const { face } = piece;
  const form = formOf(drawing, piece.type);
  if (!face) return back(drawing, piece, form);
  if (form === "die")
    return dieDrawing(Number(rolledOn(drawing, piece)?.value ?? 0), colourNamed(face.ink) ?? colourNamed(face.label));
  if (piece.tile)
    return html(
      "span",
      "face tile drawn",
      face.picture ? turned(drawing, piece, face) : tileDrawing(drawing, piece.tile),
    );
  if (piece.shape)
    return html(
      "span",
      "face tile bare shape",
      shapeDrawing(piece.shape, piece.side ? drawing.colourOf(piece.side) : face.colour),
      figuresOf(face),
    );
  if (form !== "card") return token(drawing, piece, face, form);
  const [, rank, suit] = (!face.picture && PLAYING_CARD.exec(face.symbol)) || [];
  if (suit) return playingCard(rank, suit);
  const index = indexOf(face);
  const colours = tint(index && piece.side && !face.ink ? drawing.colourOf(piece.side) : face.colour);
  if (isJoker(face))
    return html(
      "span",
      "face card playing joker",
      html("span", "index", "★"),
      html("span", "big", "✦"),
      html("span", "foot", "joker"),
    );
  if (!index) return namedCard(drawing, piece, face, colours);
  if (entry(COURTS, index) && !face.ink && !piece.side) return playingCard(index, "");
  const word = face.label.split("_").find((part) => part !== index && part.length > 2) ?? "";
  const parts = [
    html("span", index.length > 1 ? "index long" : "index", index),
    html("span", "big", `${entry(COURTS, index) ?? index}\ufe0e`),
    html("span", "foot", word),
  ];
  return html("span", { class: "face card plain", ...colours }, parts);
}

/**
 * A shape's printed numbers, such as its cost, each with its name.
 * @param {Face} face
 */
function figuresOf({ numbers }) {
  const figures = Object.entries(numbers).filter(([, value]) => value !== 0);
  return (
    figures.length > 0 &&
    html(
      "span",
      "figures",
      figures.map(([name, value]) => html("span", {}, String(value), " ", html("small", {}, spaced(name)))),
    )
  );
}

/**
 * @param {Drawing} drawing
 * @param {string} file
 */
function picture(drawing, file) {
  return html("img", { class: "art", src: drawing.pictureUrl(file), alt: "", draggable: "false" });
}

/**
 * @param {Drawing} drawing
 * @param {Piece} piece
 * @param {Face} face
 */
function turned(drawing, piece, face) {
  const square = ["north", "east", "south", "west"];
  const hex = ["north", "north_east", "south_east", "south", "south_west", "north_west"];
  const headings = piece.tile?.sides === 6 ? hex : square;
  const art = picture(drawing, face.picture ?? "");
  art.style.rotate = `${Math.max(0, headings.indexOf(piece.tile?.heading ?? "")) / headings.length}turn`;
  return art;
}

/**
 * @param {Drawing} drawing
 * @param {Piece} piece
 * @param {string} form
 */
function back(drawing, piece, form) {
  const file = entry(drawing.legend.pictures.backs, piece.type);
  const sign = piece.back && html("span", "sign", piece.back);
  return html("span", `face back ${form === "pawn" ? "token" : form}`, file ? picture(drawing, file) : sign);
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function playingCard(rank, suit) {
  const sign = `${suit || entry(COURTS, rank)}\ufe0e`;
  const index = () =>
    html("span", "index", html("span", rank.length > 1 ? "narrow" : "", rank), html("span", {}, suit && sign));
  const pips = (CARD_PIPS[Number(rank)] ?? "").split(" ").filter(Boolean);
  const court = entry(COURTS, rank);
  const middle = pips.map(([x, y]) => {
    const row = parseInt(y, 16);
    return html("span", { class: row > 6 ? "pip down" : "pip", "--x": x, "--y": row }, sign);
  });
  if (court) middle.push(html("span", "court", `${court}\ufe0e`));
  const big = html("span", middle.length ? "big when-small" : "big", sign);
  return html("span", `face card playing ${/[♥♦]/.test(suit) ? "red" : ""}`, index(), middle, big, index());
}

/**
 * @param {Drawing} drawing
 * @param {Piece} piece
 * @param {Face} face
 * @param {Record<string, string>} colours
 */
function namedCard(drawing, piece, face, colours) {
  const component = entry(drawing.legend.components, piece.type);
  const isAt =
    (/** @type {string} */ layout) =>
    (/** @type {[string, unknown]} */ [name]) =>
      entry(component?.layouts, name) === layout;
  const goodsIn = (/** @type {string} */ name) => entry(face.goods, name)?.map((good) => goodDrawing(drawing, good));
  const fields = Object.entries(face.fields);
  const [corner] = fields.filter(isAt("corner")).filter(([name]) => !goodsIn(name));
  const present = face.values?.split("|").map((part) => part.trim()) ?? [];
  // A present cost, such as `2 mana`, is not shown again while it is the printed one.
  const isCost = (/** @type {string} */ part) =>
    piece.face_up === false && part === present[0] && part.startsWith(`${corner?.[1]} `);
  const isKeyword = (/** @type {string} */ part) => /^\p{L}{3}/u.test(part);
  const stats = [
    ...Object.entries(face.numbers)
      .filter(([name]) => name !== corner?.[0])
      .map(([name, value]) =>
        html("span", "stat", html("b", {}, value), drawing.icon(name) ?? html("small", {}, spaced(name))),
      ),
    ...present
      .filter((part) => part && !isCost(part) && !isKeyword(part))
      .map((part) => html("span", "stat", html("b", {}, drawing.rich(part)))),
  ];
  const keywords = present.filter(isKeyword).map((part) => html("b", {}, spaced(part)));
  const kinds = fields
    .filter(isAt("type"))
    .map(([name, value]) => spaced(value === true ? name.replace(/^is_/, "") : value));
  const captions = Object.entries(face.captions)
    .filter((caption) => !isAt("type")(caption) && caption[0] !== corner?.[0] && caption[1] !== face.label)
    .map(([name, text]) =>
      html(
        "span",
        "caption",
        html("small", isAt("corner")([name, text]) ? "for-reader" : "", spaced(name)),
        goodsIn(name) ?? html("b", {}, drawing.rich(text)),
      ),
    );
  const texts = fields
    .filter(isAt("text"))
    .map(([name, value]) => (component?.headed.includes(name) ? `${titled(name)}: ${value}` : value));
  const text = [face.text, ...texts].filter(Boolean).join("\n");
  const name = headingOfPiece(piece);
  const longest = Math.max(...name.split(" ").map((word) => word.length), name.length / 2);
  const room =
    74 - 14 * (captions.length + Number(stats.length > 0) + Number(kinds.length > 0) + Number(keywords.length > 0));
  const textSize = Math.max(
    0.8,
    Math.min(1.16, Math.sqrt(Math.max(0, room) / (text.length + 8 * text.split("\n").length - 7)) * 1.08),
  );
  const icon =
    drawing.iconFrom(face.emblem) ?? [face.symbol, ...kinds].map((word) => drawing.icon(word, "")).find(Boolean);
  const sign = icon ?? (face.symbol !== face.label && [...face.symbol].length <= 3 && face.symbol);
  const art = face.picture
    ? picture(drawing, face.picture)
    : sign
      ? html("span", "emblem rays", sign)
      : (sketchMap(drawing.scene.boards, face.cells) ?? crest(face.label));
  return html(
    "span",
    {
      class: ["face card named", face.picture && "pictured", captions.length > 1 && "full", text && "has-text"],
      "--letters": longest,
      "--text-size": textSize,
      ...colours,
    },
    html("span", "name", corner && html("b", "cost", String(corner[1])), html("span", { dir: "auto" }, name)),
    art,
    kinds.length > 0 && !captions.length && html("span", "kind", kinds.slice(0, 2).join(" · ")),
    captions,
    html("span", { class: "text", dir: "auto" }, drawing.prose(text)),
    keywords.length > 0 && html("span", "keywords", keywords),
    stats.length > 0 && html("span", "stats", stats),
  );
}

/** @param {string} name */
function initials(name) {
  const [first, second] = name.split(" ").map((word) => [...word]);
  return titled(first[0] ?? "") + (second?.[0] ?? first[1] ?? "");
}

/**
 * @param {Drawing} drawing
 * @param {Piece} piece
 * @param {Face} face
 * @param {string} form
 */
function token(drawing, piece, face, form) {
  const own = piece.side && drawing.colourOf(piece.side);
  const colours = tint(own || face.colour);
  const tag = own && !isBlackOrWhite(own) ? piece.side?.tag : "";
  if (face.picture) return html("span", { class: `face ${form}`, ...colours }, picture(drawing, face.picture));
  if (form === "pawn") {
    const man = chessman(face.label, face.label === piece.type);
    return html(
      "span",
      { class: ["face token bare", man ? "chessman" : "figure"], ...colours },
      man ?? outline(face.label),
      !man && html("b", {}, tag),
    );
  }
  const [, word, number] = /^(\p{L}+)_(\d+)$/u.exec(face.label) ?? [];
  if (form === "tile" && word && colourNamed(word)) {
    const parts = [drawing.icon(word), html("span", "printed-number", number), html("span", "foot", word)];
    return html("span", { class: "face tile land", ...tint(colourFor(word)) }, parts);
  }
  const isOneOfAKind = face.label === piece.type || face.label === piece.side?.name;
  const short = [...face.symbol].length <= 3 ? face.symbol : initials(nameOfPiece(piece));
  const sign =
    isOneOfAKind && (face.symbol === face.label || /^[●○◉⬤]$/.test(face.symbol))
      ? tag
      : (drawing.iconFrom(face.emblem) ?? short);
  const name = nameOfPiece(piece);
  const longest = name.length;
  const foot = !isOneOfAKind && name.length > 3 && html("span", { class: "foot", "--letters": longest }, name);
  return html("span", { class: `face ${form}`, ...colours }, html("span", "sign", sign), foot);
}

/**
 * What a die shows is its one counter that the ruleset didn't declare.
 * @param {Drawing} drawing
 * @param {Piece} piece
 */
export function rolledOn(drawing, piece) {
  return formOf(drawing, piece.type) === "die" ? piece.counters.find(({ name }) => name === "rolled") : undefined;
}

/**
 * @param {number} rolled
 * @param {string} colour
 */
export function dieDrawing(rolled, colour = "#fbf8ef") {
  const pips = [...(DIE_PIPS[rolled] ?? "")].map(Number);
  const dots = pips.map((at) => html("span", { class: "dot", "--x": at % 3, "--y": Math.floor(at / 3) }));
  return html("span", { class: "face die", ...tint(colour) }, dots.length ? dots : html("span", "sign", rolled || ""));
}

/**
 * So many of one good, as a counter in its colour with its name or its icon.
 * @param {Drawing} drawing
 * @param {Good} good
 */
export function goodDrawing(drawing, { name, count }) {
  const attributes = { class: "good", title: counted(count, name), ...tint(colourFor(name)) };
  return html("span", attributes, html("b", {}, count), drawing.icon(name) ?? html("small", {}, spaced(name)));
}
