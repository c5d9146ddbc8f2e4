// The colours of a game. The server gives those of its words, seats and boards, so that print and screen agree.

import { entry } from "./dom.js";

/** @type {Record<string, string>} */
let palette = {};

/** @param {Record<string, string>} colours By word, in lower case. */
export function usePalette(colours) {
  palette = colours;
}

/** @param {string} text */
export function hash(text) {
  let found = 7;
  for (const letter of text) found = (found * 31 + (letter.codePointAt(0) ?? 0)) % 1_000_003;
  return found;
}

/**
 * The colour that a word has, if it has one.
 * @param {unknown} word
 */
export function colourNamed(word) {
  if (typeof word !== "string") return undefined;
  return /^#[0-9a-f]{6}$/i.test(word) ? word : entry(palette, word.toLowerCase().replace(/^bright_/, ""));
}

/** @param {string} word */
export function colourFor(word) {
  return colourNamed(word) ?? "#55606e";
}

/** @param {string} colour */
function brightness(colour) {
  const linear = (/** @type {number} */ at) => ((parseInt(colour.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5);
}

/**
 * Style variables for a colour, and for text that can be read on it.
 * @param {string} colour
 */
export function tint(colour) {
  return { "--tint": colour, "--on-tint": brightness(colour) > 0.18 ? "#000" : "#fff" };
}

/**
 * Black and white need no other sign, as anyone can tell them apart.
 * @param {string} colour
 */
export function isBlackOrWhite(colour) {
  return brightness(colour) < 0.03 || brightness(colour) > 0.8;
}

/** @param {{cloth: string, back: string}} look */
export function clothOf({ cloth, back }) {
  return { "--cloth": cloth, "--back": back };
}
