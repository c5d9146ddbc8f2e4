// Lights what can be chosen, takes touches, and fills the bar with whatever can't be touched on the table.

import { colourNamed, tint } from "./colours.js";
import { button, byId, entry, grouped, html, replace, toast } from "./dom.js";
import { Draft } from "./draft.js";
import { faceDrawing, nameOfPiece } from "./faces.js";
import { describePiece } from "./pieces.js";
import { Pins } from "./pins.js";
import { usesKeyboard } from "./pointing.js";
import { promptFor } from "./prompts.js";
import { stepper } from "./stepper.js";
import { tileDrawing } from "./tiles.js";
import { spaced, titled } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Option } from "./draft.js" */
/** @import { Drawing, Thing } from "./drawing.js" */
/** @import { Decision, Move, Piece, Value } from "./types.js" */
/** @typedef {{play: (move: Move, label: HTMLElement) => void, askWhy: (starts: string[]) => void, askForHelp: () => void}} Requests */

const MOST_NUMBER_BUTTONS = 7;
const MANY = 24; // things that are lit at once. More are lit only faintly

export class Chooser {
  /**
   * @param {Drawing} drawing
   * @param {Decision} decision
   * @param {Requests} requests
   * @param {Chooser | null} earlier Its half-made move is kept, if the decision is still the same.
   */
  constructor(drawing, decision, requests, earlier) {
    this.drawing = drawing;
    /** @type {Decision} */
    this.decision = decision;
    this.requests = requests;
    const kept = earlier?.draftFor(decision);
    /** @type {Draft} */
    this.draft = new Draft(decision.moves, kept?.action, kept?.picks);
    this.isSent = false;
    this.turns = 0; // how often the tile that is about to be laid has been turned
    /** @type {Set<string>} */
    this.open = new Set();
    /** @type {Map<Thing, string>} Piles and places that stand for an action, as a deck does for drawing. */
    this.handles = new Map();
    /** @type {Map<Thing, Move>} Where the piece that has been picked can be put down, to end the move. */
    this.landings = new Map();
    this.show();
  }

  /**
   * The half-made move, if that decision is still this one.
   * @param {Decision} decision
   * @returns {Draft | null}
   */
  draftFor(decision) {
    const textsOf = (/** @type {Decision} */ { moves }) => moves.map((move) => move.text).join("\n");
    return !this.isSent && textsOf(this.decision) === textsOf(decision) ? this.draft : null;
  }

  /** @param {Draft} draft */
  #go(draft, isSure = false) {
    const [move] = draft.whole;
    const touchable = new Set(this.decision.moves.filter((one) => one.choices.length).map((one) => one.action));
    // One touch makes a move only if it can't have been meant as the start of another.
    const isPlain = isSure || draft.action || draft.picks.length > 1 || touchable.size === 1;
    this.draft = draft;
    this.turns = 0;
    if (move && draft.ways.length === 1 && draft.picks.length && !draft.isInSet && isPlain) this.#play(move);
    else this.show();
  }

  /** @param {Move} move */
  #play(move) {
    this.isSent = true;
    this.show();
    this.requests.play(move, this.#moveLabel(move));
  }

  cancel() {
    this.isSent = false;
    this.#go(new Draft(this.decision.moves));
  }

  /**
   * Picks a bot's move, ready to be confirmed, and says how the next best compare.
   * @param {{move: string, result: string, others: [string, string][]}} hint
   */
  suggest(hint) {
    const named = (/** @type {string} */ text) => this.decision.moves.find((one) => one.text === text);
    const move = named(hint.move);
    if (!move || this.isSent) return;
    this.draft = new Draft(this.decision.moves, move.action);
    const values = move.choices.flatMap((choice) => choice.values);
    while (this.draft.given.length + this.draft.values.length < values.length) {
      const { key } = values[this.draft.given.length + this.draft.values.length];
      const thing = this.drawing.things.find((one) => one.keys.includes(key) && this.#hasSpare(one));
      this.draft = this.draft.with({ keys: [key], thing: thing?.id });
    }
    this.turns = Math.max(
      0,
      this.draft.ways.findIndex((way) => way.move === move),
    );
    this.show();
    for (const picked of document.querySelectorAll("#felt .picked")) picked.scrollIntoView({ block: "nearest" });
    const pins = new Pins(this.drawing);
    const label = (/** @type {Move} */ one) => html("b", {}, this.#moveLabel(one, pins));
    const best = label(move);
    const others = hint.others.flatMap(([text, rating]) => {
      const other = named(text);
      return other ? [html("br", {}), label(other), ` ${rating}.`] : [];
    });
    const result = hint.result ? `, which ${hint.result}.` : ".";
    toast(["A bot would choose this.", html("br", {}), best, result, ...others, ...pins.elements]);
  }

  // Touches

  /** @param {Thing} thing */
  #hasSpare(thing) {
    const picked = this.draft.picks.filter((pick) => pick.thing === thing.id).length;
    return picked < (this.draft.isInSet ? (thing.pieces?.length ?? 1) : 1);
  }

  /** @param {Thing} thing */
  isLit(thing) {
    return !this.isSent && thing.keys.some((key) => this.open.has(key)) && this.#hasSpare(thing);
  }

  /** @param {Thing} thing */
  isPicked(thing) {
    return this.draft.picks.some((pick) => pick.thing === thing.id) || this.draft.isGiven(thing.keys);
  }

  /**
   * Whether the touch did anything.
   * @param {Thing} touched
   * @param {boolean} isSure True for the end of a drag.
   */
  touch(touched, isSure = false) {
    if (this.isSent) return true;
    const things = touched.under ? [touched, touched.under] : [touched];
    const inColumn = touched.column?.filter((thing) => this.isLit(thing)) ?? [];
    const lit = things.find((thing) => this.isLit(thing)) ?? (inColumn.length === 1 ? inColumn[0] : undefined);
    const action = things.map((thing) => this.handles.get(thing)).find(Boolean);
    const pick = this.draft.picks.findLast((one) => things.some((thing) => thing.id === one.thing));
    const afresh = new Draft(this.decision.moves, this.draft.action);
    const other = !isSure && !this.draft.isInSet && things.find((thing) => afresh.isOpen(thing.keys));
    const landing = this.landings.get(touched);
    if (landing) this.#play(landing);
    else if (lit) this.#go(this.draft.with({ keys: lit.keys, thing: lit.id }), isSure);
    else if (isSure) return false;
    else if (action) this.#begin(action);
    else if (pick && this.#previews().length) this.#turn();
    else if (pick) this.#change(this.draft.without(pick));
    else if (other) this.#go(afresh.with({ keys: other.keys, thing: other.id }));
    else return this.draft.isGiven(touched.keys);
    return true;
  }

  /** @param {string} action */
  #begin(action) {
    const draft = this.draft.withAction(action);
    if (draft.ways.length === 1 && draft.whole.length) this.#play(draft.whole[0]);
    else this.#change(draft);
  }

  #findHandles() {
    const { drawing, draft } = this;
    this.handles.clear();
    for (const action of this.isSent || draft.isBegun ? [] : draft.actions) {
      const handle = entry(drawing.legend.handles, action);
      const thing = drawing.things.find(
        ({ id }) => id === handle || id === `${handle}/pile` || id === `${handle}/empty`,
      );
      if (thing && !this.isLit(thing) && !this.handles.has(thing)) this.handles.set(thing, action);
    }
  }

  #findLandings() {
    const { drawing, draft } = this;
    const held = drawing.things.find((thing) => thing.id === draft.picks[0]?.thing);
    const zoneOf = (/** @type {Move} */ move) => entry(drawing.legend.landings, move.action);
    const words = Object.values(held?.pieces?.at(-1)?.face?.fields ?? {}).map((word) => String(word).toLowerCase());
    this.landings.clear();
    for (const move of held && !this.isSent ? draft.whole : []) {
      const zone = zoneOf(move);
      if (!zone || draft.whole.some((other) => other !== move && zoneOf(other) === zone)) continue;
      // It is in the middle, or the player's own, or under a word that is printed on the piece, such as its suit.
      const isThere = (/** @type {string[]} */ [name, place]) =>
        name === zone && (!place || place === `seat${drawing.scene.seat}` || words.includes(place.split(":")[1]));
      const there = drawing.things.findLast((thing) => isThere(thing.zone?.split("/").reverse() ?? []));
      if (there && there.zone !== held?.zone && !this.isLit(there)) this.landings.set(there, move);
    }
  }

  /**
   * Like `#go`, but it never makes the move.
   * @param {Draft} draft
   */
  #change(draft) {
    this.draft = draft;
    this.show();
  }

  /**
   * Asks the server why a thing can't be chosen. It answers with a rule, or with nothing.
   * @param {Thing} thing
   */
  explain(thing) {
    const words = [thing, thing.under].flatMap(
      (one) => one?.keys.filter((key) => /^piece:[^#]*$|^(?!piece:)/.test(key)).slice(-1) ?? [],
    );
    const { barred } = this.decision;
    this.requests.askWhy(words.flatMap((key) => this.draft.startsWith(key.slice(key.indexOf(":") + 1), barred)));
  }

  /** What to say when no rule is to blame. */
  get otherReason() {
    const onTable = this.drawing.things.some((thing) => this.isLit(thing));
    return `That can't be chosen now. ${onTable ? "Choose something that is lit." : "Use one of the buttons below."}`;
  }

  // The table and the bar

  show() {
    const { drawing, draft } = this;
    const { options } = draft;
    this.open = new Set(options.map(({ value }) => value.key));
    const reachable = new Set();
    this.#findHandles();
    this.#findLandings();
    byId("bar").ariaBusy = String(this.isSent);
    byId("bar").dataset.given = JSON.stringify(draft.given.map((value) => value.key));
    for (const thing of drawing.things) {
      const isLit = this.isLit(thing) || this.handles.has(thing) || this.landings.has(thing);
      const isPicked = this.isPicked(thing);
      thing.element.classList.toggle("lit", isLit);
      thing.element.classList.toggle("picked", isPicked);
      thing.element.tabIndex = isLit || isPicked ? 0 : -1;
      if (isLit || isPicked) thing.element.setAttribute("aria-pressed", String(isPicked));
      else thing.element.removeAttribute("aria-pressed");
      if (this.isLit(thing)) for (const key of thing.keys) reachable.add(key);
    }
    byId("felt").classList.toggle(
      "has-many-lit",
      drawing.things.filter((thing) => this.isLit(thing)).length > MANY && !draft.isBegun,
    );
    this.#showPreview();
    // With the keyboard, the focus goes on to what can be chosen next.
    const focused = document.activeElement;
    const isStranded = focused === document.body || (focused?.matches(".picked") && !(draft.isInSet && options.length));
    const hadFocus = byId("choices").contains(focused) || (isStranded && usesKeyboard());
    replace(
      byId("choices"),
      this.isSent ? null : this.#buttons(options.filter(({ value }) => !reachable.has(value.key))),
    );
    const next =
      document.querySelector('#choices [data-id="turn"]') ?? document.querySelector("#felt .lit, #choices button");
    if (hadFocus && next instanceof HTMLElement) next.focus({ preventScroll: true });
    this.#showPrompt();
  }

  #showPrompt() {
    const { drawing } = this;
    const [asked, advice] = promptFor(drawing, this.draft);
    const nudge = !this.draft.isBegun && drawing.things.some((thing) => this.isLit(thing)) && "Touch what is lit.";
    const turning = this.#previews().length > 0 && "Place it, or first turn it to another way that fits.";
    replace(byId("status"), html("b", "your-turn", "Your turn"), " ", drawing.rich(turning || asked));
    replace(byId("advice"), asked.startsWith(advice.slice(0, -1)) ? nudge : drawing.rich(advice));
  }

  #helpButton() {
    const attributes = {
      class: "button quiet why",
      "aria-label": "What you can do",
      title: "What you can do, and what not",
    };
    return button("?", this.requests.askForHelp, attributes);
  }

  /** @param {Option[]} offTable */
  #buttons(offTable) {
    const { draft } = this;
    const back = draft.isBegun && button("Cancel", () => this.cancel(), { class: "button quiet" });
    const previews = this.#previews();
    if (previews.length) {
      const move = previews[this.turns % previews.length];
      const place = button("Place it", () => this.#play(move), { class: "button primary", "data-move": move.text });
      return [previews.length > 1 && button("↻ Turn", () => this.#turn(), { "data-id": "turn" }), place, back];
    }
    const isSettled = draft.actions.length === 1;
    const byAction = grouped(draft.ways, ({ move }) => move.action);
    const unfinished = new Set(draft.ways.filter((way) => way.left.length).map((way) => way.move.action));
    const actions = [...byAction].flatMap(([action, ways]) => {
      const whole = ways
        .filter((way) => !way.left.length)
        .map((way) => this.#confirmButton(way.move, ways.filter((one) => !one.left.length).length > 1));
      const choose = () => this.#change(draft.withAction(action));
      // The only action that has choices needs no button, while they can all be made on the table.
      const isOpen = !isSettled && whole.length < ways.length && (offTable.length > 0 || unfinished.size > 1);
      return [
        ...whole,
        isOpen && this.#explained(button(`${titled(action)}…`, choose, { "data-action": action }), action),
      ];
    });
    const loose = draft.picks
      .filter((pick) => !pick.thing)
      .map((pick) => {
        const label = this.#valueLabel(
          draft.values.find((value) => pick.keys.includes(value.key)) ?? { key: "", text: "", titled: "" },
        );
        return button([label, " ✕"], () => this.#change(draft.without(pick)), {
          class: "button chosen",
          title: "Take it back",
        });
      });
    return [loose, isSettled ? this.#valueButtons(offTable) : [], actions, !draft.isBegun && this.#helpButton(), back];
  }

  /**
   * @param {Move} move
   * @param {boolean} hasTwin Whether another whole move has the same action.
   */
  #confirmButton(move, hasTwin) {
    const isEmptySet = !this.draft.picks.length && move.choices.length > 0;
    const isAsk = entry(this.drawing.legend.actions, move.action) === undefined;
    const plain = isAsk
      ? isEmptySet
        ? "Choose none"
        : "Confirm"
      : `${titled(move.action)}${isEmptySet ? " none" : ""}`;
    const isPrimary = this.draft.isBegun || this.decision.moves.length === 1;
    const attributes = { class: ["button", isPrimary && "primary"], "data-move": move.text };
    const made = button(hasTwin ? this.#moveLabel(move) : plain, () => this.#play(move), attributes);
    return this.#explained(made, move.action, move.notes);
  }

  /**
   * Lets a button be hovered over or held, to read what it does.
   * @param {HTMLElement} element
   * @param {string} action
   * @param {string[]} notes
   */
  #explained(element, action, notes = []) {
    const texts = [entry(this.drawing.legend.actions, action), ...notes].flatMap((text) => text || []);
    return this.#described(element, () => [
      html("h2", {}, titled(action)),
      texts.map((text) => html("p", {}, this.drawing.rich(text))),
    ]);
  }

  /**
   * @param {HTMLElement} element
   * @param {() => Child} describe
   */
  #described(element, describe) {
    const keys = JSON.parse(element.dataset.keys ?? "[]");
    this.drawing.aside().add({ element, id: "", keys, describe }).element.tabIndex = 0;
    return element;
  }

  /** @param {Option[]} options */
  #valueButtons(options) {
    const pick = (/** @type {Value} */ value) => this.#go(this.draft.with({ keys: [value.key] }), true);
    const numbers = options.filter(({ value }) => value.key.startsWith("number:"));
    const stepped = numbers.length > MOST_NUMBER_BUTTONS ? numbers : [];
    const buttons = options
      .filter((option) => !stepped.includes(option))
      .map(({ value, moves }) => {
        const piece = this.#pieceFor(value);
        const colour = !piece && !this.drawing.icon(value.text) && colourNamed(value.text);
        const look = piece
          ? html("span", { class: "piece", "aria-hidden": "true" }, faceDrawing(this.drawing, piece))
          : colour && html("i", { class: "swatch", ...tint(colour) });
        const element = button([look, this.#valueLabel(value)], () => pick(value), {
          class: "button option",
          "data-keys": JSON.stringify([value.key]),
        });
        if (piece?.face) return this.#described(element, () => describePiece(this.drawing, piece));
        return moves[0].notes.length ? this.#explained(element, moves[0].action, moves[0].notes) : element;
      });
    // Where a move has several choices, the same words may serve for more than one.
    const { choice, moves } = options[0] ?? {};
    const isOneOfSeveral = buttons.length > 0 && moves?.some((move) => move.choices.length > 1);
    const name = isOneOfSeveral && choice && html("span", "choice-name", `${titled(choice.name)}:`);
    return [name, ...buttons, stepped.length > 0 && stepper(stepped, pick)];
  }

  /**
   * The piece that a value names, if it is deep in a pile.
   * @param {Value} value
   * @returns {Piece | undefined}
   */
  #pieceFor({ key }) {
    return this.drawing.things.flatMap((thing) => thing.pieces ?? []).find((piece) => piece.keys.includes(key));
  }

  /** @param {Value} value */
  #valueLabel(value) {
    const { drawing } = this;
    const piece = value.key.startsWith("piece:") ? this.#pieceFor(value) : undefined;
    const text = value.key.startsWith("player:")
      ? value.text.replace("seat", "Seat ")
      : value.titled.replace(/@(.*)/, " in $1").replace("#", " no. ");
    const flag = value.key.startsWith("flag:") && (value.text === "true" ? "Yes" : "No");
    const hasOwnTitle = spaced(value.titled) !== spaced(value.text);
    const isPlain = piece?.face && !value.text.includes("@") && !hasOwnTitle;
    return html(
      "span",
      {},
      drawing.rich(
        flag || (isPlain ? nameOfPiece(piece) : /^[a-z]+\d+$/.test(text) || hasOwnTitle ? text : titled(text)),
      ),
    );
  }

  /**
   * @param {Move} move
   * @param {Pins} [pins]
   */
  #moveLabel(move, pins) {
    const values = move.choices.flatMap((choice) => choice.values);
    const labels = values.flatMap((value, at) => [at ? ", " : ": ", pins?.at(value.key) ?? this.#valueLabel(value)]);
    return html("span", {}, titled(move.action), labels, /( \(\d+\))$/.exec(move.text)?.[1]);
  }

  // A tile is shown at its cell and turned there, in place of a list of headings.

  #previews() {
    const moves = this.draft.ways.map((way) => way.move);
    const cell = moves[0]?.preview?.cell;
    const isPlaced = cell && this.draft.picks.some((pick) => pick.keys.includes(cell));
    return isPlaced && moves.every((move) => move.preview?.cell === cell) ? moves : [];
  }

  #turn() {
    this.turns += 1;
    this.show();
  }

  #showPreview() {
    document.querySelector(".preview")?.remove();
    const moves = this.#previews();
    const preview = moves[this.turns % moves.length]?.preview;
    const cell = preview && this.drawing.things.find((thing) => thing.keys.includes(preview.cell));
    if (preview) cell?.element.after(html("span", "preview face tile drawn", tileDrawing(this.drawing, preview.tile)));
  }
}
