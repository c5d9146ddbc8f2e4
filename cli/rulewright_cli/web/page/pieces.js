// Draws pieces with what they carry, and zones as fans, rows and piles.

import { colourNamed, tint } from "./colours.js";
import { badge, counterText, isSet } from "./counters.js";
import { entry, html, nameForReader, openDialog } from "./dom.js";
import { faceDrawing, formOf, goodDrawing, headingOfPiece, isWordy, nameOfPiece, rolledOn } from "./faces.js";
import { spotOn } from "./tiles.js";
import { counted, spaced, titled } from "./words.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Piece, Zone } from "./types.js" */
/**
 * Where a zone lies. `owned` is for one in a seat's own area, where nothing needs a mark to say whose it is.
 * `inLine` spreads them from the far edge, and `isKept` keeps the zone's place while it is empty.
 * @typedef {{id: string, owned?: boolean, attached?: boolean, onBoard?: boolean, hand?: boolean, inLine?: boolean, isKept?: boolean}} Setting
 */

const PILES = /(deck|pile|discard|grave|stock|heap|waste|bag|trash)/;
const MOST_IN_A_ROW = 14;
const MOST_IN_LINE = 5;

/**
 * @param {Drawing} drawing
 * @param {Piece} piece
 */
function countersOn(drawing, piece) {
  return piece.counters.filter((counter) => isSet(counter) && counter !== rolledOn(drawing, piece));
}

/**
 * @param {Drawing} drawing
 * @param {Piece} piece
 */
export function pieceText(drawing, piece) {
  const rolled = rolledOn(drawing, piece);
  const details = [
    rolled && `showing ${rolled.text}`,
    piece.side && `${drawing.nameOfSide(piece.side)}'s`,
    piece.face?.values,
    ...Object.entries(piece.face?.numbers ?? {}).map(([name, value]) => `${spaced(name)} ${value}`),
    ...Object.entries(piece.face?.captions ?? {}).map(([name, text]) => spaced(`${name} ${text}`)),
    ...countersOn(drawing, piece).map((counter) => counterText(drawing, counter)),
    ...piece.told,
  ];
  return [nameOfPiece(piece), ...details.filter(Boolean)].join(", ");
}

/**
 * A piece enlarged, with all that is printed on it and all that it carries.
 * @param {Drawing} drawing
 * @param {Piece} piece
 */
export function describePiece(drawing, piece) {
  const { face } = piece;
  const facts = Object.entries(face?.fields ?? {}).map(([name, value]) =>
    value === true ? name : `${name}: ${value}`,
  );
  const now = [piece.side && `${drawing.nameOfSide(piece.side)}'s`, ...(face?.values?.split("|") ?? [])];
  now.push(...piece.told, ...countersOn(drawing, piece).map((counter) => counterText(drawing, counter)));
  const text = face?.text || entry(drawing.legend.components, piece.type)?.text;
  const tags = (/** @type {string[]} */ texts) => texts.map((fact) => html("li", {}, drawing.rich(spaced(fact))));
  return html(
    "div",
    "enlarged",
    html("span", "piece", faceDrawing(drawing, piece)),
    html(
      "div",
      {},
      html("h2", { dir: "auto" }, drawing.prose(headingOfPiece(piece))),
      text && html("p", { class: "prose", dir: "auto" }, drawing.prose(text)),
      html("ul", "tags now", tags(now.flatMap((fact) => fact || []))),
      html("ul", "tags", tags(facts)),
      piece.remembered && html("p", {}, "It lies face down, but you remember it."),
    ),
  );
}

/**
 * @param {Drawing} drawing
 * @param {Zone} zone
 */
function describeZone(drawing, zone) {
  const facts = drawing.zoneFacts(zone.name);
  const size = zone.pieces.length ? counted(zone.pieces.length, zone.pieces[0].type) : "empty";
  return [html("h2", {}, `${titled(zone.name)}: ${size}`), facts.text && html("p", {}, drawing.rich(facts.text))];
}

/**
 * In a hand it goes without saying.
 * @param {Drawing} drawing
 * @param {Zone} zone
 * @param {Piece} piece
 * @param {Setting} setting
 */
function isFaceDown(drawing, zone, piece, setting) {
  const isOpen = drawing.zoneFacts(zone.name).seen_by === "everyone";
  const isMixed = isOpen || setting.attached || zone.pieces.some((other) => other.face_up);
  return Boolean(piece.face) && (piece.remembered || (!piece.face_up && isMixed));
}

/**
 * The top one of some pieces that lie together, with their number and all that it carries.
 * @param {Drawing} drawing
 * @param {Zone} zone
 * @param {Piece[]} pieces
 * @param {Setting} setting
 * @param {"pile" | number} at
 * @returns {HTMLElement}
 */
function slot(drawing, zone, pieces, setting, at) {
  const isPile = at === "pile";
  const last = pieces[pieces.length - 1];
  const isCovered = isPile && (zone.layout === "count" || last.remembered) && !last.face_up;
  const top = isCovered ? { ...last, face: null, tile: null, counters: [] } : last;
  const id = `${setting.id}/${at}`;
  // A unit on a board keeps its counters on its bottom piece.
  const counters = (isPile && setting.onBoard ? pieces : [top]).flatMap((piece) => countersOn(drawing, piece));
  const face = faceDrawing(drawing, top);
  const isDown = isFaceDown(drawing, zone, top, setting);
  const values = !face.classList.contains("named") && top.face?.values;
  const hasOwnColour = face.matches(".token, .die") && !face.matches(".back");
  const showsSide = !setting.owned && (!hasOwnColour || face.querySelector(".foot, .art"));
  const label = [
    pieces.length > 1 && !isPile && `${pieces.length} ×`,
    pieceText(drawing, top),
    isDown && "(face down)",
  ];
  if (isPile) label.push(pieces.length > 1 && `on top of ${pieces.length - 1} more`);
  const element = html(
    "button",
    {
      type: "button",
      class: ["piece", isDown && "face-down", pieces.length > 1 && "deep"],
      "--depth": Math.min(5, Math.ceil(Math.log2(pieces.length))),
    },
    face,
    top.side && showsSide && html("span", { class: "owner", ...tint(drawing.colourOf(top.side)) }, top.side.tag),
    pieces.length > 1 && html("span", "count", `×${pieces.length}`),
    top.told.length > 0 && toldDrawing(top),
    html(
      "span",
      "badges",
      values && html("span", "badge", html("b", {}, values)),
      counters.map((one) => badge(drawing, one)),
    ),
  );
  nameForReader(element, `${label.filter(Boolean).join(" ")}, in ${spaced(zone.name)}. ${top.face?.text ?? ""}`);
  const canBrowse = isPile && !setting.onBoard && pieces.length > 1 && pieces.some((piece) => piece.face);
  // The pieces deep in a pile are offered beside the prompt, unless the pile is one unit or nobody can tell them apart.
  const touchable = isPile && !setting.onBoard && top.face ? [top] : pieces;
  drawing.add({
    element,
    id,
    zone: setting.id,
    pieces,
    keys: touchable.flatMap((piece) => piece.keys),
    describe: () => [
      (top.face || top.told.length > 0) && describePiece(drawing, top),
      (isPile || !top.face) && describeZone(drawing, zone),
    ],
    open: canBrowse ? () => browse(drawing, zone) : undefined,
  });
  const carried = (isPile && setting.onBoard ? pieces : [top]).flatMap((piece) => piece.zones);
  const attached = carried.map((inner) =>
    piecesOf(drawing, inner, { id: `${id}/${inner.name}`, attached: true, owned: true }),
  );
  // A token has no room for its cost, so in its owner's supply that stands beside it.
  const cost = setting.owned && !face.matches(".card") && Object.values(top.face?.goods ?? {})[0];
  const price =
    cost &&
    html(
      "span",
      { class: "goods price", "aria-hidden": "true" },
      cost.map((good) => goodDrawing(drawing, good)),
    );
  const form = face.matches(".card") ? "card" : face.matches(".tile") ? "tile" : "token";
  return html(
    "span",
    `slot is-${form}`,
    element,
    features(drawing, top, id),
    attached.length > 0 && html("span", "attached", attached),
    price,
  );
}

/**
 * What its holder has been told of it: large what it is, and small what it is not.
 * @param {Piece} piece
 */
function toldDrawing({ told, face }) {
  const marks = told.map((fact) => {
    const word = fact.split(" ").at(-1) ?? "";
    const colour = !face && colourNamed(word);
    const isNot = fact.startsWith("not ");
    return (
      !(isNot && face) &&
      html(isNot ? "i" : "b", { "--letters": word.length, ...(colour && tint(colour)) }, isNot && "not ", spaced(word))
    );
  });
  return html("span", ["told", face && "brief"].filter(Boolean).join(" "), marks);
}

/**
 * The parts of a tile that can be chosen, with the pieces that stand on them.
 * @param {Drawing} drawing
 * @param {Piece} piece
 * @param {string} pieceId
 */
function features(drawing, { tile }, pieceId) {
  if (!tile) return [];
  return tile.features.map((feature, at) => {
    const [x, y] = spotOn(tile, feature);
    const id = `${pieceId}/feature/${at}`;
    const element = html("button", { type: "button", class: "feature-spot", "aria-label": spaced(feature.terrain) });
    drawing.add({ element, id, keys: feature.keys, describe: () => html("h2", {}, titled(feature.terrain)) });
    const zones = feature.zones.filter((zone) => zone.pieces.length);
    const standing = zones.map((zone) => piecesOf(drawing, zone, { id: `${id}/${zone.name}`, onBoard: true }));
    const owners = feature.counters.filter(isSet).map((counter) => badge(drawing, counter));
    return html("span", { class: "feature", "--x": x, "--y": y }, element, standing, owners);
  });
}

/**
 * @param {Drawing} drawing
 * @param {Zone} zone
 */
function browse(drawing, zone) {
  const spread = { ...zone, layout: "row", pieces: zone.pieces.toReversed() };
  const shown = piecesOf(drawing.aside(), spread, { id: "browsed", owned: true });
  for (const piece of shown.querySelectorAll("button")) piece.tabIndex = 0;
  const order = zone.ordered && html("p", {}, "From the top down.");
  openDialog(`${titled(zone.name)}: ${counted(zone.pieces.length, zone.pieces[0].type)}`, [order, shown], "browse");
}

/**
 * @param {Drawing} drawing
 * @param {Zone} zone
 * @param {Setting} setting
 */
function isPile(drawing, zone, setting) {
  if (zone.layout) return zone.layout !== "row";
  const { seen_by: seenBy, most, holds } = drawing.zoneFacts(zone.name);
  const size = Math.max(most ?? 0, zone.pieces.length);
  if (setting.hand || setting.attached) return false;
  if (seenBy === "nobody") return !zone.pieces.some((piece) => piece.face_up) && (size > 6 || PILES.test(zone.name));
  if (seenBy !== "everyone" || formOf(drawing, holds) !== "card") return false;
  return PILES.test(zone.name) || (zone.ordered && !setting.owned && size > MOST_IN_A_ROW);
}

/**
 * Pieces that look the same and lie side by side are drawn as one, where they are tokens or where they are many.
 * @param {Drawing} drawing
 * @param {Zone} zone
 * @param {Setting} setting
 */
function runsIn(drawing, zone, setting) {
  /** @type {Piece[][]} */
  const runs = [];
  const lookOf = (/** @type {Piece} */ piece) => JSON.stringify({ ...piece, keys: null });
  for (const piece of zone.pieces) {
    const form = formOf(drawing, piece.type);
    const isFew = zone.pieces.length <= (form === "card" ? 7 : setting.onBoard ? 5 : setting.hand ? 6 : 0);
    const canJoin = !isFew && form !== "die" && (!zone.ordered || !setting.hand) && (piece.face || form !== "card");
    const run = runs.at(-1);
    if (run && canJoin && (!zone.ordered || zone.pieces.length > 5) && lookOf(run[0]) === lookOf(piece))
      run.push(piece);
    else runs.push([piece]);
  }
  return runs;
}

/**
 * A zone's pieces, with no label.
 * @param {Drawing} drawing
 * @param {Zone} zone
 * @param {Setting} setting
 * @returns {HTMLElement}
 */
export function piecesOf(drawing, zone, setting) {
  const { pieces } = zone;
  if (!pieces.length) {
    const form = formOf(drawing, drawing.zoneFacts(zone.name).holds);
    const element = html("button", { type: "button", class: "piece", "aria-label": `${spaced(zone.name)}, empty` });
    element.append(html("span", `face empty ${form === "pawn" ? "token" : form}`));
    drawing.add({
      element,
      id: `${setting.id}/empty`,
      keys: [],
      zone: setting.id,
      describe: () => describeZone(drawing, zone),
    });
    return html("span", "pile", html("span", `slot is-${form === "pawn" ? "token" : form}`, element));
  }
  const isWide = pieces.some((piece) => piece.face && formOf(drawing, piece.type) === "card" && isWordy(piece.face));
  if (setting.inLine) return inLine(drawing, zone, setting);
  if (isPile(drawing, zone, setting)) return html("span", "pile", slot(drawing, zone, pieces, setting, "pile"));
  const slots = runsIn(drawing, zone, setting).map((run, at) => slot(drawing, zone, run, setting, at));
  for (const [at, one] of slots.entries()) one.style.setProperty("--at", String(at - (slots.length - 1) / 2));
  if (!slots.every((one) => one.matches(".is-card"))) return html("span", "heap", slots);
  const carries = pieces.some(
    (piece) => piece.zones.length || piece.told.length || piece.face?.values || countersOn(drawing, piece).length,
  );
  // Backs need no room, unless one of them in particular can be chosen.
  const seen = pieces.filter((piece) => piece.face).length;
  const isUnseen = !carries && seen <= pieces.length / 2 && !(zone.ordered && setting.hand);
  const spacing = isUnseen
    ? "unseen"
    : isWide
      ? "wide"
      : carries || zone.layout === "row" || (zone.ordered && setting.hand && pieces.length < 7)
        ? "apart"
        : "";
  return html("span", { class: ["fan", spacing], "--n": slots.length, "--seen": seen }, slots);
}

/**
 * Every card shows its top edge. Tokens stand in line up to a few, and the last of those has the count of the rest.
 * @param {Drawing} drawing
 * @param {Zone} zone
 * @param {Setting} setting
 */
function inLine(drawing, zone, setting) {
  const singly = formOf(drawing, zone.pieces[0].type) === "card" ? zone.pieces.length : MOST_IN_LINE - 1;
  const runs = [...zone.pieces.slice(0, singly).map((piece) => [piece]), zone.pieces.slice(singly)].filter(
    (run) => run.length,
  );
  const slots = runs.map((run, at) => slot(drawing, zone, run, setting, at));
  slots.at(-1)?.querySelector(".count")?.replaceChildren(String(zone.pieces.length));
  return html("span", "in-line", slots);
}

/**
 * A zone with its name under it, or nothing for one that is empty and seldom used.
 * @param {Drawing} drawing
 * @param {Zone} zone
 * @param {Setting} setting
 */
export function zoneDrawing(drawing, zone, setting) {
  const count = zone.pieces.length;
  if (
    !count &&
    !setting.isKept &&
    !drawing.zoneFacts(zone.name).has_handle &&
    drawing.zoneFacts(zone.name).in_use < 0.3
  )
    return null;
  const pieces = piecesOf(drawing, zone, setting);
  // On its top piece, a pile's count would hide what is printed, or be taken for it.
  const onPile = !setting.isKept && pieces.querySelector(":scope.pile > .slot > .piece > .count");
  if (onPile) onPile.remove();
  const isCounted = count > 3 || (setting.hand && drawing.zoneFacts(zone.name).most !== 1);
  const size = (onPile || (pieces.matches(".fan") && isCounted)) && html("b", {}, count);
  const isLaidOut = pieces.matches(".fan") && !setting.hand && drawing.zoneFacts(zone.name).seen_by === "everyone";
  const classes = ["zone", !count && "is-empty", isLaidOut && "is-laid-out"];
  const label = html("span", { class: "label", "aria-hidden": "true" }, spaced(zone.name), " ", size);
  return html("div", { class: classes, role: "group", "aria-label": titled(zone.name) }, pieces, label);
}
