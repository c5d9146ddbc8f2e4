// The host's page: the shelf of games, and the tables with their links.

import { clothOf, tint } from "./colours.js";
import { button, byId, html, openDialog, replace, toast } from "./dom.js";
import { ask } from "./host.js";
import { SetUp } from "./set_up.js";
import { nameOf, spaced } from "./words.js";

/** @import { Game } from "./set_up.js" */
/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} title
 * @property {string} game
 * @property {number} opened
 * @property {string[]} players
 * @property {string[]} names
 * @property {string} result
 * @property {string} record
 * @property {number[]} present
 * @property {string} news
 * @property {boolean} can_cut
 * @property {{seat: number, url: string}[]} seats
 * @property {string} watch
 */

const REFRESH_MS = 2000;
let shown = "";

/** @param {Game} game */
function gameBox(game) {
  const icon = (/** @type {number} */ at) =>
    html("img", { src: `${location.pathname}/icon/${game.id}/${at}`, alt: "", loading: "lazy" });
  const art = game.icons ? Array.from({ length: game.icons }, (_, at) => icon(at)) : [html("i"), html("i")];
  const lid = ["lid", game.motif, !["cards", "dice"].includes(game.motif) && "board"];
  const players = html(
    "small",
    {},
    `${game.players} ${game.players === "1" ? "player" : "players"}`,
    game.kind && ` · ${game.kind}`,
  );
  const content = [
    html("span", { class: lid, ...clothOf(game) }, art, html("b", {}, game.name), " ", players),
    html("span", "blurb", game.text),
    html("small", "mechanisms", game.mechanisms.join(" · ")),
  ];
  return html(
    "li",
    {},
    button(content, () => new SetUp(game, opened), { class: "game", "data-game": game.id }),
  );
}

/**
 * A person who plays only against bots goes straight to the table.
 * @param {Table} table
 */
async function opened(table) {
  if (table.seats.length === 1) return location.assign(localLink(table.seats[0].url));
  await showTables();
  scrollTo(0, 0);
  /** @type {HTMLElement | null} */ (byId("open").querySelector("a"))?.focus();
}

/** @param {string} url */
function tokenOf(url) {
  return url.slice(url.lastIndexOf("/") + 1);
}

/**
 * The same seat by the address that the host came by, which may not be the public one.
 * @param {string} url
 */
function localLink(url) {
  return `../table/${tokenOf(url)}`;
}

/**
 * @param {string} title
 * @param {string} url
 */
function share(title, url) {
  const address = html("input", {
    type: "text",
    class: "address",
    readonly: true,
    value: url,
    "aria-label": "The link",
  });
  const isLocal = /^https?:\/\/(127\.|localhost|\[::1\])/.test(url);
  const warning =
    isLocal &&
    html(
      "p",
      "news",
      "This link works only on this computer. For others to join, start the server with --host or --public-url.",
    );
  const code = html("img", {
    class: "code",
    src: `${location.pathname}/qr/${tokenOf(url)}`,
    alt: "A QR code of the link",
  });
  openDialog(title, [code, address, warning]);
  address.select();
}

/**
 * @param {string} title
 * @param {string} url
 * @param {string} verb
 */
function linkButtons(title, url, verb) {
  // Only a secure page may write to the clipboard.
  const copy = () =>
    (navigator.clipboard?.writeText(url) ?? Promise.reject()).then(
      () => toast(`Copied the link for ${title}.`),
      () => share(title, url),
    );
  return [
    html(
      "a",
      { class: "button primary", href: localLink(url), target: "_blank", "aria-label": `${verb}: ${title}` },
      verb,
    ),
    button("Copy link", copy, { "aria-label": `Copy link: ${title}` }),
    button("QR", () => share(title, url), { "aria-label": `QR code: ${title}` }),
  ];
}

/**
 * @param {string} route
 * @param {Table} table
 */
function tell(route, table) {
  ask(route, { id: table.id }).then(showTables, (error) => toast(error.message));
}

/** @param {Table} table */
function confirmClosing(table) {
  const close = button("Close the table", () => {
    dialog.close();
    tell("close", table);
  });
  const saved = html("p", "news", table.record);
  const dialog = openDialog(`Close ${table.title}?`, [
    html("p", {}, "Its links will stop working. Its saved game stays in this file:"),
    saved,
    close,
  ]);
}

/** @param {Table} table */
function tableCard(table) {
  const seats = table.players.map((player, at) => {
    const url = table.seats.find(({ seat }) => seat === at + 1)?.url;
    const name = nameOf(table, at + 1);
    const state = !url ? `${spaced(player)} bot` : table.present.includes(at + 1) ? "at the table" : "not here";
    const avatar = html("span", { class: "avatar", "aria-hidden": "true", ...tint("#4d5966") }, at + 1);
    return html(
      "li",
      {},
      avatar,
      html("span", {}, html("bdi", {}, name), html("small", {}, state)),
      url && linkButtons(name, url, table.result ? "Open" : "Sit"),
    );
  });
  const eye = html("span", { class: "avatar", "aria-hidden": "true", ...tint("#6b6557") }, "◉");
  const watch = html("li", {}, eye, html("span", {}, "Onlookers"), linkButtons("onlookers", table.watch, "Watch"));
  const when = new Date(table.opened * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const close = button("Close", () => confirmClosing(table), {
    class: "button quiet",
    "aria-label": `Close ${table.title}`,
  });
  return html(
    "li",
    { class: "table" },
    html("div", "table-head", html("h3", {}, table.title), html("small", {}, when), close),
    table.result && html("p", {}, table.result),
    table.news && html("p", "news", table.news),
    table.can_cut && button("Reload anyway", () => tell("reload", table)),
    html("ul", "links", seats, watch),
  );
}

async function showTables() {
  /** @type {{tables: Table[]}} */
  const { tables } = await ask("tables");
  if (JSON.stringify(tables) === shown) return;
  shown = JSON.stringify(tables);
  for (const [id, title] of [
    ["open", "Open tables"],
    ["finished", "Finished tables"],
  ]) {
    const cards = tables.filter((table) => Boolean(table.result) === (id === "finished")).map(tableCard);
    replace(byId(id), cards.length > 0 && [html("h2", {}, title), html("ul", "tables", cards)]);
  }
}

async function keepFresh() {
  if (!document.hidden) await showTables().catch((error) => toast(error.message));
  setTimeout(keepFresh, REFRESH_MS);
}

keepFresh();
/** @type {{games: Game[]}} */
const { games } = await ask("games");
const search = /** @type {HTMLInputElement} */ (byId("search"));
const showGames = () => {
  const fits = (/** @type {Game} */ game) =>
    [game.name, game.kind, game.text, ...game.mechanisms]
      .join(" ")
      .toLowerCase()
      .includes(search.value.toLowerCase().trim());
  replace(byId("games"), games.filter(fits).map(gameBox));
};
search.addEventListener("input", showGames);
showGames();
