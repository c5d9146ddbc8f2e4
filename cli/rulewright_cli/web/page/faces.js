// Draws the face of one piece: a playing card, a card with a name, a token, a die or a tile.

import { colourFor, colourNamed, tint } from "./colours.js";
import { entry, html } from "./dom.js";
import { shapeDrawing, tileDrawing } from "./tiles.js";
import { counted, spaced, titled } from "./words.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Face, Good, Piece } from "./types.js" */

const PLAYING_CARD = /^(\w{1,2})([♠♥♦♣])$/u;
const FIGURINE = /^[♔-♟]$/u;
const TOKENS = /(coin|token|stone|disc|disk|chip|pawn|piece|marker|worker|meeple|follower|cube|checker|man|peg)s?$/;
const COURTS = /** @type {Record<string, string>} */ ({ J: "♞", Q: "♛", K: "♚" });
// Each pip is a column and a row, on a grid of 3 by 13.
const CARD_PIPS = ["", "16", "10 1c", "10 16 1c", "00 20 0c 2c", "00 20 16 0c 2c", "00 20 06 26 0c 2c"];
CARD_PIPS.push(`${CARD_PIPS[6]} 13`, `${CARD_PIPS[6]} 13 19`, "00 20 04 24 08 28 0c 2c 16", "00 20 04 24 08 28 0c 2c 12 1a");
const DIE_PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/**
 * Whether a component is drawn as a card, a token, a tile or a die. A designer's own word for it counts most.
 * @param {Drawing} drawing
 * @param {string} type
 */
export function formOf(drawing, type) {
  const component = entry(drawing.legend.components, type);
  if (component?.sides) return "die";
  if (/tiles?$/.test(type)) return "tile";
  if (/cards?$/.test(type)) return "card";
  return TOKENS.test(type) || component?.on_board ? "token" : "card";
}

/**
 * Whether a card needs room for a name and a text, and not just for an index in its corner.
 * @param {Face} face
 */
export function isWordy(face) {
  return !PLAYING_CARD.test(face.symbol) && !indexOf(face);
}

/**
 * The one or two signs that say all about a plain card, such as its number.
 * @param {Face} face
 */
function indexOf(face) {
  if (face.picture || (face.text && face.symbol === face.label && face.label.length > 2)) return "";
  if ([...face.symbol].length <= 3 && !(face.text && face.label.length > 5)) return face.symbol;
  const [, word, number] = /^([a-z]+)_(\d+)$/i.exec(face.label) ?? [];
  return colourNamed(word) ? number : "";
}

/**
 * @param {Drawing} drawing
 * @param {Pick<Piece, "type" | "face">} piece
 */
export function nameOfPiece(drawing, piece) {
  const { face, type } = piece;
  if (!face) return `a hidden ${spaced(type)}`;
  return PLAYING_CARD.test(face.symbol) ? face.symbol : spaced(face.label);
}

/**
 * @param {Drawing} drawing
 * @param {Piece} piece
 * @param {Face} face
 */
function colourOfFace(drawing, piece, face) {
  const category = entry(face.fields, entry(drawing.legend.components, piece.type)?.category ?? "");
  if (typeof category === "string") return colourNamed(face.ink) ?? colourFor(category);
  const named = [face.ink, ...Object.values(face.fields), ...face.label.split("_")].map(colourNamed).find(Boolean);
  return named ?? (piece.side ? drawing.colourOf(piece.side) : colourFor(isWordy(face) ? face.label : piece.type));
}

/**
 * @param {Drawing} drawing
 * @param {Piece} piece
 */
export function faceDrawing(drawing, piece) {
  const { face } = piece;
  const form = piece.tile || piece.shape ? "tile" : formOf(drawing, piece.type);
  if (!face) return back(drawing, piece, form);
  if (form === "die") return die(drawing, piece, face);
  if (piece.tile) return html("span", "face tile drawn", face.picture ? turned(drawing, piece, face) : tileDrawing(piece.tile));
  if (piece.shape) return html("span", "face tile bare", shapeDrawing(piece.shape, colourOfFace(drawing, piece, face)));
  if (form !== "card") return token(drawing, piece, face, form);
  const [, rank, suit] = (!face.picture && PLAYING_CARD.exec(face.symbol)) || [];
  if (suit) return playingCard(rank, suit);
  const colours = tint(colourOfFace(drawing, piece, face));
  const index = indexOf(face);
  if (!index) return namedCard(drawing, piece, face, colours);
  const word = face.label.split("_").find((part) => part !== index && part.length > 2) ?? "";
  const parts = [html("span", "index", index), html("span", "big", index), html("span", "foot", word)];
  return html("span", { class: "face card plain", ...colours }, parts);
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
  return html("span", `face back ${form}`, file ? picture(drawing, file) : sign);
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function playingCard(rank, suit) {
  const sign = `${suit}\ufe0e`;
  const index = () => html("span", "index", html("span", {}, rank), html("span", {}, sign));
  const pips = (CARD_PIPS[Number(rank)] ?? "").split(" ").filter(Boolean);
  const court = entry(COURTS, rank);
  const middle = pips.map(([x, y]) => {
    const row = parseInt(y, 16);
    return html("span", { class: row > 6 ? "pip down" : "pip", "--x": x, "--y": row }, sign);
  });
  if (court) middle.push(html("span", "court", `${court}\ufe0e`));
  const big = html("span", middle.length ? "big when-small" : "big", sign);
  return html("span", `face card playing ${"♥♦".includes(suit) ? "red" : ""}`, index(), middle, big, index());
}

/**
 * @param {Drawing} drawing
 * @param {Piece} piece
 * @param {Face} face
 * @param {Record<string, string>} colours
 */
function namedCard(drawing, piece, face, colours) {
  const category = entry(drawing.legend.components, piece.type)?.category ?? "";
  const kind = entry(face.fields, category);
  const cost = ["cost", "price"].find((name) => Object.hasOwn(face.numbers, name));
  const numbers = Object.entries(face.numbers).filter(([name]) => name !== cost);
  const stats = [
    ...numbers.map(([name, value]) => html("span", "stat", html("b", {}, value), drawing.icon(name) ?? html("small", {}, spaced(name)))),
    ...(face.values?.split("|") ?? []).map((part) => html("span", "stat", html("b", {}, drawing.rich(part.trim())))),
  ];
  const captions = Object.entries(face.captions ?? {}).map(([name, text]) => {
    const goods = entry(face.goods, name);
    const value = goods ? goods.map((good) => goodDrawing(drawing, good)) : html("b", {}, drawing.rich(text));
    return html("span", "caption", html("small", {}, spaced(name)), value);
  });
  const name = spaced(face.label);
  const longest = Math.max(...name.split(" ").map((word) => word.length), name.length / 2);
  const hasRoom = !captions.length && face.text.length < 60;
  const emblem = hasRoom && html("span", "emblem", face.symbol === face.label ? initials(name) : face.symbol);
  return html(
    "span",
    { class: ["face card named", face.picture && "pictured"], "--letters": longest, "--length": face.text.length, ...colours },
    html("span", "name", cost && html("b", "cost", face.numbers[cost]), html("span", {}, name)),
    face.picture ? picture(drawing, face.picture) : emblem,
    typeof kind === "string" && !entry(face.captions, category) && html("span", "kind", spaced(kind)),
    captions,
    html("span", "text", drawing.rich(face.text)),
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
  const colours = tint(own || colourOfFace(drawing, piece, face));
  if (face.picture) return html("span", { class: `face ${form}`, ...colours }, picture(drawing, face.picture));
  if (FIGURINE.test(face.symbol)) {
    const solid = String.fromCodePoint(0x265a + (((face.symbol.codePointAt(0) ?? 0) - 0x2654) % 6));
    return html("span", { class: "face token bare figurine", ...colours }, html("span", {}, `${solid}\ufe0e`));
  }
  const isOneOfAKind = face.label === piece.type || colourNamed(face.label);
  const short = [...face.symbol].length <= 3 ? face.symbol : initials(spaced(face.label));
  const sign = isOneOfAKind && face.symbol === face.label ? (piece.side?.tag ?? "") : short;
  const name = !isOneOfAKind && face.label.length > 3 && html("span", "foot", spaced(face.label));
  return html("span", { class: `face ${form}`, ...colours }, html("span", "sign", sign), name);
}

/**
 * What a die shows is its one counter that the ruleset didn't declare.
 * @param {Drawing} drawing
 * @param {Piece} piece
 */
export function rolledOn(drawing, piece) {
  return formOf(drawing, piece.type) === "die" ? piece.counters.find(({ name }) => name === "value") : undefined;
}

/**
 * @param {Drawing} drawing
 * @param {Piece} piece
 * @param {Face} face
 */
function die(drawing, piece, face) {
  const rolled = Number(rolledOn(drawing, piece)?.value ?? 0);
  const pips = [...(DIE_PIPS[rolled] ?? "")].map(Number);
  const colours = tint(colourNamed(face.ink) ?? colourNamed(face.label) ?? "#fbf8ef");
  const dots = pips.map((at) => html("span", { class: "dot", "--x": at % 3, "--y": Math.floor(at / 3) }));
  return html("span", { class: "face die", ...colours }, dots.length ? dots : html("span", "sign", rolled || ""));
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
