// The table's dialogs and its screen for picking a deck.

import { tint } from "./colours.js";
import { button, entry, html, openDialog, replace, toast } from "./dom.js";
import { listing, nameOf, spaced, titled } from "./words.js";

/** @import { Connection } from "./connection.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Deck, Picking, Problem, Result, Update } from "./types.js" */

export function openRules() {
  openDialog(
    "The rules",
    html("iframe", { src: `${location.pathname}/rules`, title: "The rulebook", sandbox: "" }),
    "rules",
  );
}

/**
 * @param {string} title
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} verb
 * @param {() => void} send
 */
function ask(title, label, field, verb, send) {
  const form = html(
    "form",
    { method: "dialog", onsubmit: send },
    html("label", {}, label, field),
    html("button", "button primary", verb),
  );
  openDialog(title, form);
  field.focus();
}

/** @param {Connection} connection */
export function askForNote(connection) {
  const field = html("textarea", { rows: 4, maxlength: 2000, required: true });
  ask(
    "A note for the designer",
    "What do you think of this moment? The other players don't see it.",
    field,
    "Pin it to this move",
    () => connection.send({ do: "note", text: field.value }),
  );
}

/**
 * @param {Connection} connection
 * @param {string} name
 */
export function askForName(connection, name) {
  const field = html("input", { type: "text", maxlength: 24, value: name, autocomplete: "nickname" });
  ask("Your name", "What should the others call you?", field, "Save", () =>
    connection.send({ do: "name", name: field.value }),
  );
}

/**
 * @param {Drawing} drawing
 * @param {Result} result
 */
export function verdict(drawing, { outcome, winners }) {
  const { seat, seats } = drawing.scene;
  if (outcome !== "win")
    return { draw: "It's a draw", loss: "The game is lost" }[outcome] ?? "The game was stopped unfinished";
  if (winners.length === seats.length && seats.length > 1) return "Everyone wins!";
  const names = winners.map((winner) => (winner === seat ? "you" : drawing.nameOf(winner)));
  const text = `${listing(names)} ${winners.length > 1 || winners[0] === seat ? "win" : "wins"}!`;
  return text.startsWith("you") && winners[0] === seat ? `Y${text.slice(1)}` : text;
}

/**
 * @param {Drawing} drawing
 * @param {Result} result
 * @param {Update} update
 * @param {Connection} connection
 * @param {() => void} lookBack
 */
export function openResult(drawing, result, update, connection, lookBack) {
  const seats = drawing.scene.seats.toSorted((a, b) => result.places[a.seat - 1] - result.places[b.seat - 1]);
  const rows = seats.map(({ seat, side }) =>
    html(
      "li",
      { class: result.winners.includes(seat) && "winner", ...tint(drawing.colourOf(side)) },
      html("span", { class: "avatar", "aria-hidden": "true" }, side.tag),
      html("bdi", {}, drawing.nameOf(seat), seat === update.seat && " (you)"),
      result.winners.includes(seat) && html("small", {}, "winner"),
      html("b", {}, result.scores?.[seat - 1]),
    ),
  );
  const why = entry(drawing.legend.endings, result.ending);
  const canRate = update.seat && !update.notes.some((note) => note.rating);
  const rematch =
    update.seat && button("Rematch", () => connection.send({ do: "rematch" }), { class: "button primary" });
  const look = button("Look through the game", () => {
    dialog.close();
    lookBack();
  });
  const content = [
    html("p", {}, drawing.rich(why ? `The rule: “${why}”` : `${titled(result.ending)}.`)),
    html("ol", "standings", rows),
    canRate && ratingForm(connection),
    html("div", "buttons", rematch, look),
  ];
  const dialog = openDialog(
    verdict(drawing, result),
    content.map((part) => part || null),
    "result",
  );
}

/** @param {Connection} connection */
function ratingForm(connection) {
  const stars = [1, 2, 3, 4, 5].map((rating) =>
    html(
      "label",
      "star",
      html("input", { type: "radio", name: "rating", value: rating, "aria-label": `${rating} of 5` }),
    ),
  );
  const comment = html("textarea", {
    rows: 2,
    maxlength: 2000,
    "aria-label": "Your comment",
    placeholder: "What was fun? What was unclear?",
  });
  const form = html(
    "form",
    "rating",
    html("fieldset", {}, html("legend", {}, "How was it?"), stars),
    comment,
    html("button", "button", "Tell the designer"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const rating = Number(new FormData(form).get("rating")) || undefined;
    if (!rating && !comment.value.trim()) return comment.focus();
    connection.send({ do: "note", text: comment.value, rating });
    form.replaceWith(html("p", { role: "status" }, "Thank you. It is saved with the game."));
  });
  return form;
}

/** It is drawn once, so that a half-typed list outlives the others' picks. */
export class DeckPicker {
  /**
   * @param {Picking} picking
   * @param {Connection} connection
   */
  constructor(picking, connection) {
    const linesOf = (/** @type {Deck} */ deck) =>
      Object.entries(deck.cards).map(([name, count]) => `${count} ${spaced(name)}`);
    this.buttons = picking.ready.map((deck) => {
      const content = [
        html("b", {}, titled(deck.name)),
        html("span", {}, deck.text),
        html(
          "small",
          {},
          linesOf(deck)
            .map((line) => line.replace(/^1 /, "").replace(/^(\d+) /, "$1\u00a0×\u00a0"))
            .join(", "),
        ),
      ];
      return button(content, () => connection.send({ do: "deck", ready: deck.name }), {
        class: "deck",
        "data-deck": deck.name,
      });
    });
    const list = html("textarea", {
      rows: 6,
      required: true,
      placeholder: picking.ready.slice(0, 1).flatMap(linesOf).slice(0, 3).join("\n"),
    });
    this.problems = html("ul", { class: "problems", "aria-live": "polite" });
    const form = html(
      "form",
      {},
      html("label", {}, "Or paste a list of your own, one card a line", list),
      this.problems,
      html("button", "button", "Use this list"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      replace(this.problems);
      connection.send({ do: "deck", list: list.value });
    });
    const intro = [html("h2", {}, "Pick your deck"), html("p", {}, picking.text)];
    this.element = html("div", "deck-picker", html("div", "sheet", intro, html("div", "decks", this.buttons), form));
  }

  /**
   * @param {Update} update
   * @param {Picking} picking
   * @returns {string} The line that says who is being waited for.
   */
  show(update, picking) {
    for (const one of this.buttons) one.setAttribute("aria-pressed", String(one.dataset.deck === picking.picked?.name));
    if (update.seat && !picking.picked) return "Pick a ready deck, or paste your own.";
    const others = listing(picking.waiting_for.map((seat) => nameOf(update, seat)));
    return `${update.seat ? "Your deck is in. " : ""}Waiting for ${others} to pick a deck.`;
  }

  /** @param {{reason: string, problems?: Problem[]}} refusal */
  refuse({ reason, problems }) {
    const lines = problems?.map(
      ({ line, place, text }) => `${place ? `Line ${line}: ` : ""}${text.replaceAll("`", "")}`,
    );
    if (lines)
      replace(
        this.problems,
        lines.map((line) => html("li", {}, line)),
      );
    else toast(reason);
    this.problems.scrollIntoView({ block: "center" });
  }
}
