// The form that sets a table up. The server checks each change, so that a clash is explained as soon as it is ticked.

import { tint } from "./colours.js";
import { button, html, openDialog, replace } from "./dom.js";
import { ask, Refusal } from "./host.js";
import { titled } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{id: string, name: string, text: string}} HouseRule */
/** @typedef {HouseRule & {players: string, cloth: string, back: string, icons: number, motif: string, kind: string, mechanisms: string[], house_rules: HouseRule[]}} Game */
/** @typedef {{name: string, text: string, kind: string, default: string, min: number | null, max: number | null, one_of: string[] | null}} Option */
/** @typedef {{text: string, players: number, player_counts: number[], options: Option[], bots: Record<string, string>, sides: string[]}} Checked */

/**
 * @param {Child} title
 * @param {string} text
 */
function caption(title, text) {
  return html("span", {}, html("b", {}, title), text && html("small", {}, text));
}

export class SetUp {
  /**
   * @param {Game} game
   * @param {(table: any) => void} opened
   */
  constructor(game, opened) {
    this.game = game;
    /** @type {{game: string, house_rules: string[], prefer: string[], options: Record<string, string>, players: number | null}} */
    this.choice = { game: game.id, house_rules: [], prefer: [], options: {}, players: null };
    /** @type {string[]} */
    this.seats = [];
    this.checks = 0;
    this.shapes = { seats: "", options: "" }; // a part is drawn again only if it has changed, so that it keeps the focus
    this.text = html("p", {}, game.text);
    this.seatsPart = html("fieldset", {}, html("legend", {}, "Who plays"), "Reading the rules…");
    this.optionsPart = html("details", { hidden: true });
    this.problems = html("ul", { class: "problems", "aria-live": "polite" });
    this.start = html("button", { class: "button primary", disabled: true }, "Open the table");
    const rules = game.house_rules.map((rule) => this.#houseRule(rule));
    const rulesPart = rules.length > 0 && html("fieldset", {}, html("legend", {}, "House rules"), rules);
    const form = html("form", {}, this.text, this.seatsPart, rulesPart, this.optionsPart, this.problems, this.start);
    const dialog = openDialog(game.name, form, "set-up");
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const table = await this.#ask("open", { ...this.choice, seats: this.seats });
      if (!table) return;
      dialog.close();
      opened(table);
    });
    this.#check();
  }

  /**
   * Gives nothing if the server refuses, or if a later question has been asked.
   * @param {string} route
   * @param {object} body
   */
  async #ask(route, body) {
    const number = ++this.checks;
    this.start.disabled = true;
    try {
      const answer = await ask(route, body);
      if (number !== this.checks) return null;
      replace(this.problems);
      this.start.disabled = false;
      return answer;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (number === this.checks) this.#explain(error);
      return null;
    }
  }

  async #check() {
    /** @type {Checked | null} */
    const checked = await this.#ask("check", this.choice);
    if (!checked) return;
    replace(this.text, checked.text); // with the options' values in it
    this.seats = Array.from({ length: checked.players }, (_, at) => this.seats[at] ?? (at ? "normal" : "human"));
    this.seats = this.seats.map((name) => (name === "human" || Object.hasOwn(checked.bots, name) ? name : "normal"));
    const shapes = {
      seats: JSON.stringify([checked.players, checked.player_counts, checked.bots]),
      options: JSON.stringify(checked.options),
    };
    if (shapes.seats !== this.shapes.seats) this.#showSeats(checked);
    if (shapes.options !== this.shapes.options)
      replace(
        this.optionsPart,
        html("summary", {}, "Options"),
        checked.options.map((option) => this.#option(option)),
      );
    this.optionsPart.hidden = !checked.options.length;
    this.shapes = shapes;
  }

  /** @param {Refusal} refusal */
  #explain({ problems }) {
    const follow = (/** @type {string} */ id) =>
      button(`Follow ${this.game.house_rules.find((rule) => rule.id === id)?.name ?? id}`, () => {
        this.choice.prefer.push(id);
        this.#check();
      });
    const lines = problems.map(({ text, place, clash }) =>
      html(
        "li",
        {},
        text.replaceAll("`", ""),
        place && !clash.length && ` (${place})`,
        clash.length > 0 && html("div", "buttons", clash.map(follow)),
      ),
    );
    replace(this.problems, lines);
    this.problems.scrollIntoView({ block: "center" });
  }

  /** @param {HouseRule} rule */
  #houseRule({ id, name, text }) {
    const box = html("input", { type: "checkbox" });
    box.addEventListener("change", () => {
      const others = this.choice.house_rules.filter((other) => other !== id);
      Object.assign(this.choice, { house_rules: box.checked ? [...others, id] : others, prefer: [] });
      if (!box.checked) {
        // Its options and its numbers of players go with it.
        Object.assign(this.choice, { options: {}, players: null });
        this.shapes.options = "";
      }
      this.#check();
    });
    return html("label", "row", box, caption(name, text));
  }

  /** @param {Checked} checked */
  #showSeats({ players, player_counts: counts, bots, sides }) {
    const count = select(
      counts.map((one) => [String(one), `${one} players`]),
      String(players),
      (value) => {
        this.choice.players = Number(value);
        this.#check();
      },
    );
    const kinds = [
      ["human", "A person"],
      ...Object.keys(bots).map((bot) => [bot, `Bot: ${titled(bot).toLowerCase()}`]),
    ];
    const rows = this.seats.map((name, at) => {
      const avatar = html(
        "span",
        { class: "avatar", "aria-hidden": "true", ...tint(sides[at % sides.length]) },
        at + 1,
      );
      return html(
        "label",
        "row",
        avatar,
        caption(`Seat ${at + 1}`, ""),
        select(kinds, name, (value) => (this.seats[at] = value)),
      );
    });
    const hadFocus = this.seatsPart.contains(document.activeElement);
    replace(
      this.seatsPart,
      html("legend", {}, "Who plays"),
      counts.length > 1 && html("label", "row", caption("How many", ""), count),
      rows,
    );
    if (hadFocus) count.focus();
  }

  /** @param {Option} option */
  #option(option) {
    const value = Object.hasOwn(this.choice.options, option.name) ? this.choice.options[option.name] : option.default;
    const set = (/** @type {string} */ text) => {
      this.choice.options[option.name] = text;
      this.#check();
    };
    const label = caption(titled(option.name), option.text);
    if (option.one_of)
      return html(
        "label",
        "row",
        label,
        select(
          option.one_of.map((word) => [word, titled(word)]),
          value,
          set,
        ),
      );
    const type = { flag: "checkbox", number: "number" }[option.kind] ?? "text";
    const field = html("input", {
      type,
      value,
      checked: value === "true",
      ...(type === "number" && { min: option.min, max: option.max }),
    });
    field.addEventListener("change", () => set(type === "checkbox" ? String(field.checked) : field.value));
    return html("label", "row", label, field);
  }
}

/**
 * @param {string[][]} choices Each a value and its label.
 * @param {string} chosen
 * @param {(value: string) => void} change
 */
function select(choices, chosen, change) {
  const menu = html(
    "select",
    {},
    choices.map(([value, label]) => html("option", { value, selected: value === chosen }, label)),
  );
  menu.addEventListener("change", () => change(menu.value));
  return menu;
}
