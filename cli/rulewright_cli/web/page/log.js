// The log: what has happened, in sentences, with the viewer's own notes among them.

import { byId, html, replace } from "./dom.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { LogEvent, Update } from "./types.js" */

const MOVES_A_ROLL_LIES = 12;

/**
 * Whether a line says only that a piece goes where the move before it has just put it.
 * @param {LogEvent} event
 * @param {LogEvent | undefined} before
 */
function isEcho(event, before) {
  const [, piece, place] = /^(?:An? |The )?(.+?) goes(?: from .+?)? to (.+)\.$/.exec(event.text) ?? [];
  return (
    event.kind === "event" &&
    before?.kind === "move" &&
    [piece, place].every((part) => part && before.text.includes(part))
  );
}

export class Log {
  /** @type {{at: number, element: HTMLElement}[]} */
  #lines = [];
  /** @type {LogEvent[]} */
  #events = [];
  #names = "";

  /**
   * Takes in an update's events without drawing them, so that it can be skipped.
   * @param {Update["log"]} log
   */
  take({ from, events }) {
    this.#events = [...this.#events.filter((event) => event.at < from), ...events];
    for (const line of this.#lines) if (line.at >= from) line.element.remove();
    this.#lines = this.#lines.filter((line) => line.at < from);
  }

  /**
   * Only new lines are added, since a screen reader reads out all that is.
   * @param {Drawing} drawing
   * @param {Update} update
   */
  show(drawing, update) {
    const log = byId("log");
    const names = JSON.stringify([update.names, update.notes.length]);
    if (names !== this.#names) {
      this.#names = names;
      this.#lines = [];
      replace(log);
    }
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
    const events = this.#events;
    for (let at = this.#lines.length; at < events.length; at++) {
      const event = events[at];
      const notes =
        events[at + 1]?.at === event.at ? [] : update.notes.filter((note) => note.at === event.at && !note.rating);
      const text = event.kind === "phase" ? event.text.replace(/^-- | --$/g, "") : event.text;
      const pinned = notes.map((note) => html("span", "note", note.note));
      const element = html(
        "p",
        `is-${isEcho(event, events[at - 1]) && !pinned.length ? "echo" : event.kind}`,
        drawing.rich(text),
        pinned,
      );
      this.#lines.push({ at: event.at, element });
      log.append(element);
    }
    if (isAtEnd) log.scrollTop = log.scrollHeight;
    const last = events.findLastIndex((event) => event.kind === "move");
    const recent = events
      .slice(Math.max(last, 0))
      .filter((event, at, all) => event.kind !== "phase" && !isEcho(event, all[at - 1]));
    replace(
      byId("ticker"),
      html("span", {}, drawing.rich(last < 0 ? drawing.legend.text : recent.map((event) => event.text).join(" "))),
    );
  }

  /**
   * Dims all that came after that move.
   * @param {number | null} at
   */
  pointAt(at) {
    for (const line of this.#lines) line.element.classList.toggle("later", at !== null && line.at > at);
    this.#lines.findLast((line) => at === null || line.at <= at)?.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * What the dice showed when they were last rolled in play, up to that move.
   * @param {number} at
   */
  latestRoll(at) {
    const isRoll = (/** @type {LogEvent} */ { kind, text }) =>
      kind === "dice" && /^The (die shows|dice show) [^x]*$/.test(text);
    return (
      this.#events
        .findLast((event) => event.at > Math.max(0, at - MOVES_A_ROLL_LIES) && event.at <= at && isRoll(event))
        ?.text.match(/\d+/g)
        ?.map(Number) ?? []
    );
  }

  /** @param {number} at */
  moveAt(at) {
    return this.#events.find((event) => event.at === at && event.kind === "move");
  }
}
