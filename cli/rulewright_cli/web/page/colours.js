// The colours of a game, worked out from its names, so that each game has a look of its own and keeps it.

import { entry } from "./dom.js";

/** @import { Side } from "./types.js" */

const SIDES = ["#c23b2c", "#1f66b8", "#e9b824", "#7447b3", "#0b7a70", "#b4530a", "#b02e78", "#4d5966"];
const SIGNS = ["✕", "○", "△", "□", "◇", "☆", "▽", "+"];
const ACCENTS = ["#a8382b", "#25609e", "#2f7440", "#93600b", "#6a4596", "#126f73", "#a03a6c", "#55606e"];
// The cloth, and the backs of cards that lie on it.
const CLOTHS = [
  ["#1c6446", "#9c2b2b"],
  ["#1d4f73", "#a8402c"],
  ["#6a2a37", "#23406e"],
  ["#1b5d61", "#8f3057"],
  ["#3f3f73", "#a5541c"],
  ["#56402c", "#21566b"],
];

/** Colour words, and common stuffs that have a colour of their own. Each line is a colour and its words. */
const NAMED = Object.fromEntries(
  `#c7362b red ruby crimson hearts diamonds fire
#2268bd blue sapphire
#2c8547 green emerald
#edc12f yellow
#d9a521 gold golden coin coins amber
#dd7420 orange
#7a4bb5 purple violet amethyst
#e07aa8 pink magenta
#7d5230 brown
#26272b black onyx jet coal clubs spades
#f4f1e8 white pearl diamond
#8b919a grey gray silver
#1aa5b5 cyan teal
#2f6b3a wood lumber timber forest
#b9562e brick clay hills hill
#9ccb5e wool sheep pasture meadow field grass
#e6c044 grain wheat corn fields farm
#7e8796 ore stone rock iron mountain mountains quarry
#e0cf9f desert sand waste
#4a93cf water sea lake river`
    .split("\n")
    .flatMap((line) => line.split(" ").map((word, _, [colour]) => [word, colour]))
    .filter(([word]) => !word.startsWith("#")),
);

/** @param {string} text */
export function hash(text) {
  let found = 7;
  for (const letter of text) found = (found * 31 + (letter.codePointAt(0) ?? 0)) % 1_000_003;
  return found;
}

/**
 * The colour that a word names, if it names one.
 * @param {unknown} word
 */
export function colourNamed(word) {
  if (typeof word !== "string") return undefined;
  return /^#[0-9a-f]{6}$/i.test(word) ? word : entry(NAMED, word.toLowerCase().replace(/^bright_/, ""));
}

/** @param {string} word */
export function colourFor(word) {
  return colourNamed(word) ?? ACCENTS[hash(word) % ACCENTS.length];
}

/** @param {number} number */
export function accent(number) {
  return ACCENTS[number % ACCENTS.length];
}

/**
 * Style variables for a colour, and for text that can be read on it.
 * @param {string} colour
 */
export function tint(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  const isLight = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18;
  return { "--tint": colour, "--on-tint": isLight ? "#111" : "#fff" };
}

/** @param {Pick<Side, "number">} side */
export function colourOfSide(side) {
  return SIDES[side.number % SIDES.length];
}

/**
 * A shape that tells a side's marks from the others' without their colour.
 * @param {Side} side
 */
export function signOf(side) {
  return SIGNS[side.number % SIGNS.length];
}

/** @param {string} gameId */
export function clothOf(gameId) {
  const [cloth, back] = CLOTHS[hash(gameId) % CLOTHS.length];
  return { "--cloth": cloth, "--back": back };
}
