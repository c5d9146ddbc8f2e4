// Says what the player is asked, in the ruleset's own words where it has some.

import { entry, grouped, html, openDialog } from "./dom.js";
import { listing, spaced, titled } from "./words.js";

/** @import { Draft } from "./draft.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Barred, Decision } from "./types.js" */

const MOST_ACTIONS_NAMED = 5;
const MOST_ACTIONS_EXPLAINED = 3;

/** @param {string} text */
function firstSentence(text) {
  return text.split(/(?<=\.) /)[0];
}

/** @param {Drawing} drawing */
export function aboutPhase({ legend, scene }) {
  return Object.entries(legend.phases).find(([name]) => spaced(name) === scene.phase)?.[1] ?? "";
}

/**
 * Such as `play a card`, where there is room for more than the action's name.
 * @param {Drawing} drawing
 * @param {Draft} draft
 * @param {string} action
 */
function phraseFor(drawing, draft, action) {
  if (action === "done") return "press Done";
  const first = draft.moves.find((move) => move.action === action)?.choices[0];
  const takesAPiece = first && !first.many && entry(drawing.legend.components, first.name);
  const isBare = takesAPiece && draft.actions.length < 3 && !action.includes("_");
  return isBare ? `${action} ${/^[aeiou]/.test(first.name) ? "an" : "a"} ${first.name}` : spaced(action);
}

/**
 * The question before anything has been touched, and the advice under it.
 * @param {Drawing} drawing
 * @param {Draft} draft
 */
function opening(drawing, draft) {
  const { actions } = draft;
  const { prompt } = drawing.scene;
  const textOf = (/** @type {string} */ action) => entry(drawing.legend.actions, action) ?? "";
  if (actions.length === 1 && actions[0] === "done")
    return [prompt || "There is nothing more to do here.", aboutPhase(drawing)];
  const phrases = actions.map((action) => phraseFor(drawing, draft, action));
  const choices = actions.length > MOST_ACTIONS_NAMED ? "Choose what to do." : `${titled(listing(phrases, "or"))}.`;
  if (actions.length === 1) {
    const text = textOf(actions[0]);
    const [next] = draft.options;
    const isBare = next && phrases[0] === spaced(actions[0]) && !phrases[0].includes(next.choice.name);
    const asked =
      prompt || firstSentence(text) || (isBare ? `${titled(actions[0])}: choose the ${next.choice.name}.` : choices);
    return [asked, (text.startsWith(asked) ? text.slice(asked.length) : text) || aboutPhase(drawing)];
  }
  const told = actions.filter((action) => action !== "done" && textOf(action));
  const each = told.map((action) => {
    const [name, text] = [titled(action), firstSentence(textOf(action))];
    return text.startsWith(`${name} `) ? `\`${name}\`${text.slice(name.length)}` : `\`${name}:\` ${text}`;
  });
  return [
    prompt || choices,
    (told.length > 1 && told.length <= MOST_ACTIONS_EXPLAINED && each.join(" ")) || aboutPhase(drawing),
  ];
}

/**
 * The question, and the advice under it.
 * @param {Drawing} drawing
 * @param {Draft} draft
 */
export function promptFor(drawing, draft) {
  if (!draft.isBegun) return opening(drawing, draft);
  const { prompt } = drawing.scene;
  const action = draft.actions.length === 1 ? draft.actions[0] : "";
  const text = entry(drawing.legend.actions, action) ?? "";
  if (draft.isInSet && prompt) return [prompt, text];
  const names = [...new Set(draft.options.map(({ choice }) => choice.name))];
  const step = names.length ? `choose the ${listing(names.slice(0, 3), "or the")}` : "";
  const isNamed = action && !names.includes(spaced(action));
  if (isNamed) return [`${titled(action)}: ${step || "confirm it, or cancel"}.`, prompt || text];
  const open = [...new Set(draft.ways.filter(({ left }) => left.length).map(({ move }) => spaced(move.action)))];
  const aim = !action && open.length === 1 ? ` to ${open[0]}` : "";
  const otherwise = step && !action && draft.whole.length ? ", or press a button" : "";
  return [`Now ${step || "choose what to do with it"}${aim}${otherwise}.`, prompt || text];
}

/**
 * All the help that there is for a decision: what each action does, and why the others are barred.
 * @param {Drawing} drawing
 * @param {Decision} decision
 * @param {Barred[]} barred
 */
export function explainDecision(drawing, { moves }, barred) {
  const line = (/** @type {string} */ action, /** @type {string} */ text) => [
    html("dt", {}, titled(action)),
    html("dd", {}, drawing.rich(text)),
  ];
  const textOf = (/** @type {string} */ action) => entry(drawing.legend.actions, action) ?? "";
  const open = [...new Set(moves.map((move) => move.action))].filter(textOf);
  const content = [
    html("p", {}, drawing.rich(aboutPhase(drawing))),
    open.length > 0 &&
      html(
        "dl",
        {},
        open.flatMap((action) => line(action, textOf(action))),
      ),
    barred.length > 0 && [
      html("h3", {}, "Not now"),
      html(
        "dl",
        {},
        [...grouped(barred, ({ reason }) => reason)].flatMap(([reason, alike]) =>
          line(listing(alike.map(({ action }) => action)), reason),
        ),
      ),
    ],
  ];
  openDialog("What you can do", html("div", { class: "help", tabindex: 0 }, content));
}
