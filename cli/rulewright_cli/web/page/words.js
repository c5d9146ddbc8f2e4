// Puts a ruleset's names into words.

/** @param {string} name */
export function spaced(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} name */
export function titled(name) {
  const text = spaced(name);
  return /^\S+\p{Lu}/u.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1); // `iPod` stays
}

/**
 * @param {string[]} items
 * @param {string} word
 */
export function listing(items, word = "and") {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${word} ${items.at(-1)}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  const plural = noun === "die" ? "dice" : noun.endsWith("s") ? noun : `${noun}s`;
  return `${count} ${spaced(count === 1 ? noun : plural)}`;
}

/**
 * A person's own name, or else the seat's.
 * @param {{names: string[]}} table
 * @param {number} seat
 */
export function nameOf(table, seat) {
  return table.names[seat - 1] || `Seat ${seat}`;
}
