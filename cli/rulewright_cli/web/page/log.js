// The log: what has happened, in sentences, with the viewer's own notes among them.

import { byId, html, replace } from "./dom.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { LogEvent, Update } from "./types.js" */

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
      const notes = events[at + 1]?.at === event.at ? [] : update.notes.filter((note) => note.at === event.at && !note.rating);
      const text = event.kind === "phase" ? event.text.replace(/^-- | --$/g, "") : event.text;
      const pinned = notes.map((note) => html("span", "note", note.note));
      const element = html("p", `is-${event.kind}`, drawing.rich(text), pinned);
      this.#lines.push({ at: event.at, element });
      log.append(element);
    }
    if (isAtEnd) log.scrollTop = log.scrollHeight;
    const last = events.findLastIndex((event) => event.kind === "move");
    const recent = events.slice(Math.max(last, 0)).filter((event) => event.kind !== "phase");
    replace(byId("ticker"), html("span", {}, drawing.rich(last < 0 ? drawing.legend.text : recent.map((event) => event.text).join(" "))));
  }

  /**
   * Dims all that came after that move.
   * @param {number | null} at
   */
  pointAt(at) {
    for (const line of this.#lines) line.element.classList.toggle("later", at !== null && line.at > at);
    this.#lines.findLast((line) => at === null || line.at <= at)?.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} at */
  moveAt(at) {
    return this.#events.find((event) => event.at === at && event.kind === "move");
  }
}
