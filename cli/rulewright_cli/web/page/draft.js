// Builds a move from touches, knowing only the list of legal moves. The action needn't be chosen first.

import { grouped } from "./dom.js";

/** @import { Choice, Move, Value } from "./types.js" */
/** @typedef {{move: Move, at: number, left: Value[]}} Way A move that is still possible: its open choice, and what that lacks. */
/** @typedef {{keys: string[], thing?: string}} Pick What was touched, and its id if it is on the table. */
/** @typedef {{value: Value, choice: Choice, moves: Move[]}} Option */

/**
 * At the first choice from `at` on that has any values.
 * @param {Move} move
 * @param {number} at
 * @returns {Way}
 */
function wayFrom(move, at) {
  while (at < move.choices.length && !move.choices[at].values.length) at += 1;
  return { move, at, left: move.choices[at]?.values ?? [] };
}

/** @param {Way} way */
function isLast({ move, at }) {
  return !wayFrom(move, at + 1).left.length;
}

export class Draft {
  /**
   * @param {Move[]} moves
   * @param {string | null} action
   * @param {Pick[]} picks
   */
  constructor(moves, action = null, picks = []) {
    this.moves = moves;
    this.action = action;
    this.picks = picks;
    /** @type {Value[]} What left nothing to choose, and was filled in. */
    this.given = [];
    /** @type {Value[]} What each pick turned out to be. */
    this.values = [];
    /** Whether the last pick was one of a set, which must be confirmed. */
    this.isInSet = false;
    /** @type {Way[]} */
    this.ways = moves.filter((move) => !action || move.action === action).map((move) => wayFrom(move, 0));
    this.#passForced();
    for (const pick of picks) {
      if (this.isOpen(pick.keys)) this.#take(pick.keys);
      else if (!this.isGiven(pick.keys)) this.ways = [];
    }
  }

  /** @param {string[]} keys */
  #take(keys) {
    const ways = this.ways.flatMap(({ move, at, left }) => {
      const found = left.findIndex((value) => keys.includes(value.key));
      return found < 0 ? [] : [{ move, at, left: left.toSpliced(found, 1), value: left[found] }];
    });
    this.values.push(ways[0].value);
    this.isInSet = ways.some(({ move, at }) => move.choices[at].many);
    this.ways = ways.map((way) => (way.left.length ? way : wayFrom(way.move, way.at + 1)));
    this.#passForced();
  }

  /** The last choice is never filled in, since a touch must end the move. */
  #passForced() {
    while (this.ways.length && this.actions.length === 1) {
      const [{ move, at, left }] = this.ways;
      const keysOf = (/** @type {Value[]} */ values) => values.map((value) => value.key).join();
      const isUntouched = left.length === move.choices[at]?.values.length;
      if (!isUntouched || this.ways.some((way) => way.at !== at || isLast(way) || keysOf(way.left) !== keysOf(left)))
        return;
      this.given.push(...left);
      this.ways = this.ways.map((way) => wayFrom(way.move, at + 1));
    }
  }

  /** @param {string[]} keys */
  isOpen(keys) {
    return this.ways.some(({ left }) => left.some((value) => keys.includes(value.key)));
  }

  /** @param {string[]} keys */
  isGiven(keys) {
    return this.given.some((value) => keys.includes(value.key));
  }

  get actions() {
    return [...new Set(this.ways.map(({ move }) => move.action))];
  }

  get isBegun() {
    return Boolean(this.action || this.picks.length);
  }

  /** The moves that need nothing more. */
  get whole() {
    return this.ways.filter((way) => !way.left.length).map((way) => way.move);
  }

  /** @returns {Option[]} The values that can come next. */
  get options() {
    const open = this.ways.flatMap(({ move, at, left }) =>
      left.map((value) => ({ value, choice: move.choices[at], move })),
    );
    const alike = [...grouped(open, ({ value }) => value.key).values()];
    return alike.map((ways) => ({ value: ways[0].value, choice: ways[0].choice, moves: ways.map((way) => way.move) }));
  }

  /** @param {Pick} pick */
  with(pick) {
    return new Draft(this.moves, this.action, [...this.picks, pick]);
  }

  /** @param {string} action */
  withAction(action) {
    return new Draft(this.moves, action, this.picks);
  }

  /**
   * What was picked after it stays, if it still makes sense.
   * @param {Pick} pick
   */
  without(pick) {
    const at = this.picks.indexOf(pick);
    const rest = new Draft(this.moves, this.action, this.picks.toSpliced(at, 1));
    return rest.ways.length ? rest : new Draft(this.moves, this.action, this.picks.slice(0, at));
  }

  /** The starts of moves that the server is asked to explain, had this word come next. */
  startsWith(/** @type {string} */ word, /** @type {string[]} */ otherActions) {
    const chosen = (/** @type {Way} */ { move, at }) =>
      move.choices.slice(0, at).flatMap((choice) => choice.values.map((value) => value.text));
    const open = this.ways.filter((way) => way.left.length && !way.move.choices[way.at].many);
    const starts = open.map((way) => [way.move.action, ...chosen(way), word].join(" "));
    return [...new Set([...starts, ...(this.isBegun ? [] : otherActions.map((action) => `${action} ${word}`))])];
  }
}
