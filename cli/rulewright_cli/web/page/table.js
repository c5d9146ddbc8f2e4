// A seat's page. It shows the server's updates one after another, and sends back what the player does.

import { Chooser } from "./choosing.js";
import { clothOf, usePalette } from "./colours.js";
import { Connection } from "./connection.js";
import { askForName, askForNote, DeckPicker, openResult, openRules, verdict } from "./dialogs.js";
import { button, byId, entry, html, replace, svg, toast } from "./dom.js";
import { Drawing, illustrate } from "./drawing.js";
import { fit, layOut, WIDE } from "./layout.js";
import { Log } from "./log.js";
import { isMotionWanted, showChanges, snapshotOf, stopMotion } from "./motion.js";
import { listenToPointing, lookAt, stopLooking } from "./pointing.js";
import { aboutPhase, explainDecision } from "./prompts.js";
import { listing, titled } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Thing } from "./drawing.js" */
/** @import { Legend, Move, Picking, Scene, Update } from "./types.js" */

const LEAST_MS_A_MOVE = 650;
const MOST_WAITING = 40;
const TOOLS = {
  Rules: "M5 4h11a3 3 0 0 1 3 3v13H8a3 3 0 0 1-3-3zM9 9h6M9 13h6",
  Hint: "M9 18h6M10 21h4M12 3a6 6 0 0 0-3.5 10.9V15h7v-1.1A6 6 0 0 0 12 3z",
  Undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  Note: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  Log: "M4 6h16M4 12h16M4 18h10",
};

class TablePage {
  constructor() {
    /** @type {Legend | null} */
    this.legend = null;
    /** @type {Update | null} The one that is on the screen. */
    this.update = null;
    /** @type {Update[]} Those that are still to be shown. */
    this.waiting = [];
    /** @type {Drawing | null} */
    this.drawing = null;
    /** @type {Chooser | null} */
    this.chooser = null;
    /** @type {DeckPicker | null} */
    this.picker = null;
    /** @type {number | null} The move that is being looked back at. */
    this.past = null;
    /** @type {number[]} */
    this.present = [];
    /** @type {{text: string, label: HTMLElement} | null} The last move that was made here. */
    this.sent = null;
    this.timer = 0;
    this.isFitted = false; // to a table under these rules
    this.hasShownResult = false;
    this.log = new Log();
    this.connection = new Connection(
      (message) => this.hear(message),
      (trouble) => this.notice("connection", trouble),
    );
    listenToPointing(
      () => this.chooser,
      (thing) => this.touch(thing),
    );
    WIDE.addEventListener("change", () => this.drawing && this.draw(this.drawing.scene, false, null));
    addEventListener("resize", () => fit(byId("felt"), true));
    byId("ticker").addEventListener("click", () => this.toggleLog());
    byId("felt").addEventListener("pointerdown", () => document.body.matches(".shows-log") && this.toggleLog());
  }

  /** @param {any} message */
  hear(message) {
    if (message.type === "legend") this.takeLegend(message.legend);
    else if (message.type === "table") this.queue(message);
    else if (message.type === "present") this.takePresent(message.seats);
    else if (message.type === "past" && message.at === this.past) this.showPast(message.scene);
    else if (message.type === "hint") this.chooser?.suggest(message);
    else if (message.type === "why") this.say(message.reason ?? this.chooser?.otherReason ?? "");
    else if (message.type === "barred" && this.chooser)
      explainDecision(this.chooser.drawing, this.chooser.decision, message.barred);
    else if (message.type === "rematch") location.assign(message.token);
    else if (message.type === "refused" && message.do === "deck") this.picker?.refuse(message);
    else if (message.type === "refused") {
      if (message.do === "move") this.chooser?.cancel();
      this.say(message.reason);
    }
  }

  /** @param {string} text */
  say(text) {
    if (text) toast(this.drawing?.rich(text) ?? text);
  }

  introduce() {
    const { text } = this.legend ?? {};
    const ticker = byId("ticker").firstElementChild;
    if (text && ticker && (this.update?.steps || ticker.scrollHeight > ticker.clientHeight + 4))
      toast([html("b", {}, "How to play. "), html("span", {}, this.drawing?.rich(text))]);
  }

  /**
   * A message that stays until it is replaced, or taken away with nothing.
   * @param {string} name
   * @param {Child} content
   */
  notice(name, content) {
    const old = document.querySelector(`[data-notice="${name}"]`);
    const notice = html("div", { class: "notice", "data-notice": name }, content);
    if (old?.textContent === notice.textContent) return;
    old?.remove();
    if (content) byId("notices").prepend(notice); // above any toast, so that its buttons keep still when that goes
  }

  /** @param {Legend} legend */
  takeLegend(legend) {
    this.legend = legend;
    this.isFitted = false;
    usePalette(legend.palette);
    for (const [name, value] of Object.entries(clothOf(legend))) document.body.style.setProperty(name, value);
    replace(byId("title"), legend.name);
    const houseRules = legend.house_rules.length > 0 && html("p", {}, `With ${listing(legend.house_rules)}.`);
    replace(
      byId("about"),
      html("summary", {}, "How to play"),
      html("p", { dir: "auto" }, legend.text),
      houseRules,
      button("Read the rules", openRules, { class: "link" }),
    );
  }

  /** @param {number[]} seats */
  takePresent(seats) {
    const others = (/** @type {number[]} */ some) => String(some.filter((seat) => seat !== this.update?.seat));
    const hasChanged = others(seats) !== others(this.present);
    this.present = seats;
    if (hasChanged && this.update && !this.timer) this.show(this.update);
  }

  // Updates

  /** @param {Update} update */
  queue(update) {
    this.waiting.push(update);
    if (this.waiting.length > MOST_WAITING || !isMotionWanted()) this.skip();
    else if (!this.timer) this.next();
    else this.showBar();
  }

  next() {
    this.timer = 0;
    const update = this.waiting.shift();
    if (!update) return;
    if (!update.picking) this.log.take(update.log);
    const hasMoved = Boolean(this.drawing) && update.steps !== this.update?.steps;
    const time = this.show(update);
    if (hasMoved && isMotionWanted()) this.timer = setTimeout(() => this.next(), Math.max(time + 120, LEAST_MS_A_MOVE));
    else this.next();
  }

  skip() {
    clearTimeout(this.timer);
    stopMotion();
    for (const update of this.waiting.splice(0, this.waiting.length - 1))
      if (!update.picking) this.log.take(update.log);
    this.next();
  }

  /**
   * @param {Update} update
   * @returns {number} The milliseconds that its pieces take to move.
   */
  show(update) {
    const earlier = this.update;
    const hasMoved = update.steps !== earlier?.steps;
    this.update = update;
    this.showTools(update);
    if (update.picking) return this.showPicking(update, update.picking);
    this.picker = null;
    const time =
      this.past === null ? this.draw(update.scene, hasMoved, this.log.moveAt(update.steps)?.seat ?? null) : 0;
    if (this.drawing) this.log.show(this.drawing, update);
    this.showBar();
    this.showNotices(update);
    if (earlier && update.steps < earlier.steps) this.say("A move was taken back.");
    else if (earlier?.undo && !update.undo && !hasMoved) this.say("The move stands.");
    else if (earlier?.notes && update.notes.length > earlier.notes.length)
      this.say("Your note is saved with the game.");
    const isOver = Boolean(update.scene.result);
    // On a narrow screen nothing else tells a newcomer what the game is about.
    if (!earlier?.scene && update.seat && !update.can_undo && !isOver && !byId("about").offsetWidth) this.introduce();
    if (isOver && !this.hasShownResult) setTimeout(() => this.openResult(), isMotionWanted() ? time + 900 : 0);
    this.hasShownResult = isOver;
    return time;
  }

  /**
   * @param {Scene} scene
   * @param {boolean} hasMoved
   * @param {number | null} mover
   */
  draw(scene, hasMoved, mover) {
    const { legend, update, drawing: old } = this;
    if (!legend || !update) return 0;
    const felt = byId("felt");
    const before = old && hasMoved && snapshotOf(old);
    const restore = keepPlace(felt);
    stopLooking();
    illustrate(scene, scene);
    const drawing = new Drawing(legend, scene, update.names);
    this.drawing = drawing;
    const rename = () => askForName(this.connection, update.names[(update.seat ?? 1) - 1]);
    layOut(drawing, felt, { present: this.present, rename, roll: this.log.latestRoll(this.past ?? update.steps) });
    replace(byId("phase"), [titled(scene.phase), scene.turn > 0 && `turn ${scene.turn}`].filter(Boolean).join(" · "));
    drawing.leaveCellsToBoards();
    document.body.classList.toggle("is-over", Boolean(scene.result));
    this.showBar(); // its height decides the room that is left
    fit(felt, !this.isFitted);
    this.isFitted = true;
    restore();
    return before ? showChanges(before, drawing, mover) : 0;
  }

  /**
   * @param {Update} update
   * @param {Picking} picking
   */
  showPicking(update, picking) {
    if (!this.picker) {
      this.picker = new DeckPicker(picking, this.connection);
      replace(byId("felt"), update.seat ? this.picker.element : null);
    }
    replace(byId("status"), this.picker.show(update, picking));
    return 0;
  }

  // The bar

  showBar() {
    const { update, drawing } = this;
    if (!update || !drawing || update.picking) return;
    const { decision } = drawing.scene;
    const isAsked = decision && !this.waiting.length && this.past === null;
    document.body.classList.toggle("is-asked", Boolean(isAsked));
    document.title = `${isAsked ? "● Your turn · " : ""}${drawing.legend.name}`;
    byId("bar").dataset.revision = this.waiting.length ? "" : String(update.scene.revision);
    if (isAsked && this.chooser?.drawing === drawing) return;
    const play = (/** @type {Move} */ move, /** @type {HTMLElement} */ label) => {
      this.sent = { text: move.text, label };
      this.connection.send({ do: "move", move: move.text, revision: update.scene.revision });
    };
    const askWhy = (/** @type {string[]} */ begun) => this.connection.send({ do: "why", begun: begun.slice(0, 20) });
    const askForHelp = () => this.connection.send({ do: "barred" });
    if (isAsked) {
      this.chooser = new Chooser(drawing, decision, { play, askWhy, askForHelp }, this.chooser);
      return;
    }
    byId("bar").ariaBusy = "false";
    if (!decision) this.chooser = null;
    const [status, advice, buttons] =
      this.past === null ? this.whileWaiting(update, drawing) : this.whileLookingBack(update, drawing, this.past);
    const focused = /** @type {HTMLElement | null} */ (byId("choices").querySelector(":focus"))?.dataset.id;
    replace(byId("status"), status);
    replace(byId("advice"), advice);
    replace(byId("choices"), buttons);
    /** @type {HTMLElement | null} */ (byId("choices").querySelector(`[data-id="${focused}"]`))?.focus();
  }

  /**
   * @param {Update} update
   * @param {Drawing} drawing
   * @returns {[Child, Child, Child]}
   */
  whileWaiting(update, drawing) {
    const { result, thinking, chosen } = update.scene;
    const skip =
      this.waiting.length > 0 && button("Skip ahead", () => this.skip(), { class: "button quiet", "data-id": "skip" });
    if (result) {
      const canRematch = update.seat || update.has_rematch;
      const rematch = button(
        update.has_rematch ? "Go to the rematch" : "Rematch",
        () => this.connection.send({ do: "rematch" }),
        { class: "button primary" },
      );
      const why = entry(drawing.legend.endings, result.ending) ?? "";
      return [
        html("b", {}, verdict(drawing, result)),
        drawing.rich(why && `The rule: “${why}”`),
        [button("Result", () => this.openResult()), canRematch ? rematch : null],
      ];
    }
    const others = thinking.filter((seat) => seat !== update.seat);
    const absent = others.filter((seat) => update.players[seat - 1] === "human" && !this.present.includes(seat));
    const named = (/** @type {number[]} */ seats) => listing(seats.map((seat) => `Seat ${seat}`));
    const advice = absent.length
      ? `${named(absent)} ${absent.length > 1 ? "don't" : "doesn't"} have the table open.`
      : aboutPhase(drawing);
    const status = others.length ? `${chosen ? "Your choice is in. " : ""}Waiting for ${named(others)}…` : "…";
    const choice = chosen && chosen === this.sent?.text && html("span", "choice-name", this.sent.label);
    return [drawing.rich(status), drawing.rich(advice), [choice, skip]];
  }

  /**
   * @param {Update} update
   * @param {Drawing} drawing
   * @param {number} at
   * @returns {[Child, Child, Child]}
   */
  whileLookingBack(update, drawing, at) {
    /** @type {[string, string, number][]} */
    const steps = [
      ["«", "The start", 0],
      ["‹", "One move back", at - 1],
      ["›", "One move on", at + 1],
      ["»", "The latest move", update.steps],
    ];
    const buttons = steps.map(([sign, label, to]) =>
      button(sign, () => this.lookBack(to), { "aria-label": label, "data-id": sign }),
    );
    const leave = button("Back to the game", () => this.lookBack(null), { class: "button primary" });
    const status = html("b", {}, at ? `Move ${at} of ${update.steps}` : "The start");
    return [status, drawing.rich(this.log.moveAt(at)?.text ?? ""), [...buttons, leave]];
  }

  /** @param {number | null} at */
  lookBack(at) {
    if (!this.update) return;
    this.skip();
    this.chooser = null;
    this.past = at === null ? null : Math.max(0, Math.min(at, this.update.steps));
    if (document.body.matches(".shows-log")) this.toggleLog();
    if (this.past === null) this.show(this.update);
    else this.connection.send({ do: "past", at: this.past });
    this.log.pointAt(this.past);
  }

  /** @param {Scene} scene */
  showPast(scene) {
    this.draw(scene, true, this.log.moveAt(this.past ?? 0)?.seat ?? null);
  }

  openResult() {
    const { drawing, update } = this;
    if (drawing && update?.scene.result)
      openResult(drawing, update.scene.result, update, this.connection, () => this.lookBack(0));
  }

  // Round the table

  /** @param {Update} update */
  showTools(update) {
    const isSeated = update.seat !== null && !update.picking;
    const send = (/** @type {string} */ request) =>
      this.connection.send({ do: request, revision: this.update?.scene.revision });
    const hint = () => {
      this.say(this.chooser ? "Thinking…" : "You can have a hint when it is your turn.");
      if (this.chooser) send("hint");
    };
    /** @type {[keyof typeof TOOLS, () => void, boolean][]} */
    const tools = [
      ["Rules", openRules, true],
      ["Hint", hint, isSeated],
      ["Undo", () => send("undo"), isSeated],
      ["Note", () => askForNote(this.connection), isSeated],
      ["Log", () => this.toggleLog(), true],
    ];
    const shown = tools.filter(([, , isShown]) => isShown);
    if (byId("tools").childElementCount !== shown.length) {
      const icon = (/** @type {string} */ d) =>
        svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));
      replace(
        byId("tools"),
        shown.map(([name, act]) => button([icon(TOOLS[name]), name], act, { class: "tool", id: `tool-${name}` })),
      );
      const stepBack = () => this.lookBack((this.past ?? this.update?.steps ?? 0) - 1);
      replace(byId("history"), !update.picking && button("‹ Step back through the game", stepBack));
    }
    document.getElementById("tool-Undo")?.setAttribute("aria-disabled", String(!update.can_undo));
  }

  toggleLog() {
    byId("tool-Log").setAttribute("aria-expanded", String(document.body.classList.toggle("shows-log")));
    this.log.pointAt(this.past);
  }

  /** @param {Update} update */
  showNotices({ undo, seat, trouble }) {
    const rich = (/** @type {string} */ text) => html("span", {}, this.drawing?.rich(text));
    const answer = (/** @type {string} */ label, /** @type {boolean} */ agrees) =>
      button(label, () => this.connection.send({ do: "answer_undo", agrees }), {
        class: agrees ? "button primary" : "button",
      });
    this.notice("trouble", trouble);
    if (!undo || !seat) {
      this.notice("undo", null);
    } else if (undo.waiting_for.includes(seat)) {
      this.notice("undo", [
        rich(`Seat ${undo.seat} asks to take back their last move, and all since.`),
        answer("Allow it", true),
        answer("No", false),
      ]);
    } else {
      const others = listing(undo.waiting_for.map((other) => `Seat ${other}`));
      this.notice("undo", [rich(`Waiting for ${others} to agree to the undo.`), answer("Never mind", false)]);
    }
  }

  /** @param {Thing} thing */
  touch(thing) {
    const chooser = this.chooser?.drawing === this.drawing ? this.chooser : null;
    stopLooking();
    if (chooser?.touch(thing)) return;
    if (thing.open) thing.open();
    else if (chooser && thing.keys.length && !thing.element.matches(".plate")) chooser.explain(thing);
    else if (this.waiting.length) this.skip();
    else lookAt(thing);
  }
}

/**
 * Notes the focus and the scrolling, and gives what puts them back in the next drawing.
 * @param {HTMLElement} felt
 */
function keepPlace(felt) {
  const all = (/** @type {string} */ selector) => /** @type {HTMLElement[]} */ ([...felt.querySelectorAll(selector)]);
  const focused = all(":focus-visible")[0]?.dataset.id;
  const scrolled = new Map(all("[data-scroll]").map((one) => [one.dataset.scroll, [one.scrollLeft, one.scrollTop]]));
  return () => {
    for (const one of all("[data-scroll]"))
      [one.scrollLeft, one.scrollTop] = scrolled.get(one.dataset.scroll) ?? [0, 0];
    const next = all("[data-id]").find((one) => one.dataset.id === focused) ?? all(".lit")[0] ?? all(".tabletop")[0];
    if (focused !== undefined) next?.focus({ preventScroll: true });
  };
}

new TablePage();
