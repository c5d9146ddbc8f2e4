// Makes elements. Every text goes in as a text node, so nothing that a ruleset or a player wrote is read as markup.

/** @typedef {Node | string | number | false | null | undefined} OneChild */
/** @typedef {OneChild | readonly (OneChild | readonly OneChild[])[]} Child */
/** @typedef {Record<string, unknown>} Attributes `--name` sets a style variable, and `onname` a listener. */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (Array.isArray(value)) element.setAttribute(name, value.filter(Boolean).join(" "));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes | string} attributes A text is the class.
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(
    document.createElement(tag),
    typeof attributes === "string" ? { class: attributes } : attributes,
    children,
  );
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function replace(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", class: "button", onclick, ...attributes }, label);
}

/**
 * Has a screen reader say this in place of what is drawn in the element.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function nameForReader(element, text) {
  for (const child of element.children) child.ariaHidden = "true";
  element.append(html("span", "for-reader", text));
  return element;
}

/**
 * An entry of a table whose keys are a designer's names, one of which may be `constructor`.
 * @template T
 * @param {Record<string, T> | undefined} table
 * @param {string} name
 */
export function entry(table, name) {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}

/**
 * @template T
 * @param {Iterable<T>} items
 * @param {(item: T) => string} keyOf
 */
export function grouped(items, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/**
 * Opens a modal dialog, which is removed when it closes.
 * @param {Child} title
 * @param {Child} content
 * @param {string} kind
 */
export function openDialog(title, content, kind = "") {
  for (const other of document.querySelectorAll("dialog")) other.remove();
  const close = button("✕", () => dialog.close(), { class: "close", "aria-label": "Close" });
  const head = html("div", "dialog-head", html("h2", { id: "dialog-title" }, title), close);
  const body = html("div", "dialog-body", content);
  const dialog = html("dialog", { class: kind, "aria-labelledby": "dialog-title", tabindex: -1 }, head, body);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  dialog.focus();
  return dialog;
}

/**
 * A message that goes away by itself, once there has been time to read it.
 * @param {Child} content
 */
export function toast(content) {
  const notice = html("p", "toast", content);
  document.querySelector(".toast")?.remove();
  byId("notices").append(notice);
  setTimeout(() => notice.remove(), 2500 + 45 * (notice.textContent?.length ?? 0));
}
