// The log: what has happened, in sentences, with the viewer's own notes among them.

import { verdict } from "./dialogs.js";
import { byId, html, replace } from "./dom.js";
import { spaced } from "./words.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { LogEvent, Update } from "./types.js" */

const MOVES_A_ROLL_LIES = 12;

/**
 * Makes one line of a move and a line after it that only says the same again, or says it more fully.
 * @param {LogEvent[]} events
 */
function withoutEchoes(events) {
  /** @type {LogEvent[]} */
  const kept = [];
  for (const event of events) {
    const move = event.kind === "event" && kept.findLast(({ kind, at }) => kind === "move" && at === event.at);
    const [, article, piece, from, to] = /^(An? |The |)(.+?) goes(?: from (.+?))? to (.+)\.$/.exec(event.text) ?? [];
    const route = ` moves from ${from} to ${to}.`;
    const isNext = move && move === kept.at(-1);
    if (move && piece && move.text.endsWith(route))
      move.text = move.text.replace(" moves ", () => ` moves ${article.toLowerCase()}${piece} `);
    else if (isNext && event.text.startsWith(`${move.text.slice(0, -1)} `)) move.text = event.text;
    else if (!(isNext && piece && move.text.includes(piece) && move.text.includes(to))) kept.push({ ...event });
  }
  return kept;
}

/** @param {LogEvent} event */
function isSealed({ kind, text }) {
  return kind === "move" && /^Seat \d+ has chosen\.$/.test(text);
}

export class Log {
  /** @type {{at: number, element: HTMLElement}[]} */
  #lines = [];
  /** @type {LogEvent[]} */
  #events = [];
  #names = "";

  /** Pointing at a line marks the places that it names, as not every board has its names printed on it. */
  constructor() {
    byId("log").addEventListener("pointerover", ({ target }) => {
      const text = /** @type {Element} */ (target).closest("p")?.textContent ?? "";
      const words = ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
      for (const cell of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".hit"))) {
        const name = spaced(cell.dataset.id?.split(":").at(-1) ?? "").toLowerCase();
        cell.classList.toggle("named-cell", /\D/.test(name) && words.includes(` ${name} `));
      }
    });
  }

  /**
   * Takes in an update's events without drawing them, so that it can be skipped.
   * @param {Update["log"]} log
   */
  take({ from, events }) {
    this.#events = [...this.#events.filter((event) => event.at < from), ...withoutEchoes(events)];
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
    const { result } = update.scene;
    const textOf = (/** @type {LogEvent} */ { kind, text }) =>
      kind === "end" && result ? verdict(drawing, result) : kind === "phase" ? text.replace(/^-- | --$/g, "") : text;
    for (let at = this.#lines.length; at < events.length; at++) {
      const event = events[at];
      const notes =
        events[at + 1]?.at === event.at ? [] : update.notes.filter((note) => note.at === event.at && !note.rating);
      const pinned = notes.map((note) => html("span", { class: "note", dir: "auto" }, note.note));
      const element = html("p", `is-${event.kind}`, drawing.rich(textOf(event)), pinned);
      if (event.kind === "move") this.#unseal(at);
      this.#lines.push({ at: event.at, element });
      log.append(element);
    }
    if (isAtEnd) log.scrollTop = log.scrollHeight;
    const last = events.findLastIndex((event) => event.kind === "move");
    const since = events.slice(Math.max(last, 0)).filter(({ kind }) => kind !== "phase" && kind !== "end");
    // There is little room, so the ruleset's own words stand for the rest.
    const recent = since.filter(({ kind }) => kind !== "event" || !since.some((other) => other.kind === "say"));
    replace(
      byId("ticker"),
      html(
        "span",
        {},
        last < 0 ? drawing.rich(drawing.legend.text) : recent.flatMap(({ text }) => [...drawing.rich(text), " "]),
      ),
    );
  }

  /**
   * Once a secret choice is told, the line that said only that it was made can go.
   * @param {number} told
   */
  #unseal(told) {
    const events = this.#events;
    const at = events.findLastIndex(
      (event, at) => at < told && (event.kind !== "move" || event.seat === events[told].seat),
    );
    if (at >= 0 && isSealed(events[at]) && !isSealed(events[told]))
      this.#lines[at].element.classList.add("is-outdated");
  }

  /**
   * Dims all that came after that move.
   * @param {number | null} at
   */
  pointAt(at) {
    byId("ticker").style.visibility = at === null ? "" : "hidden";
    for (const line of this.#lines) line.element.classList.toggle("later", at !== null && line.at > at);
    this.#lines.findLast((line) => at === null || line.at <= at)?.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * What the dice showed when they were last rolled in play, up to that move.
   * @param {number} at
   */
  latestRoll(at) {
    const isRoll = (/** @type {LogEvent} */ { kind, text }) =>
      kind === "dice" && /^The (die shows|dice show) \d+((,| and) \d+)*\.$/.test(text);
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
