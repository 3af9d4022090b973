// Making elements. Text only ever enters the page as text, never as markup.

/**
 * @typedef {Record<string, string | number | boolean | null | undefined>} Attributes
 * @typedef {Node | string | false | null | undefined} Child
 */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes Those that are false or missing are left out.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {(string | false | null | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * Gives an element these children. If nothing differs it is left alone, so that no click or
 * selection is lost, and otherwise the focus passes to the child with the same `data-key`.
 * @param {string} id
 * @param {Child[]} children
 * @returns {boolean} Whether anything changed.
 */
export function show(id, ...children) {
  const old = byId(id);
  const fresh = filled(/** @type {Element} */ (old.cloneNode()), {}, children);
  if (fresh.isEqualNode(old)) return false;
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  old.replaceChildren(...fresh.childNodes);
  const heir = old.querySelector(`[data-key="${focused?.getAttribute("data-key")}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  return true;
}

/** @param {number} margin */
export const signed = (margin) => (margin < 0 ? `−${-margin}` : margin > 0 ? `+${margin}` : "0");

/** @param {{lower: number, upper: number}} bounds */
export const range = ({ lower, upper }) =>
  lower === upper ? signed(lower) : `${signed(lower)}..${signed(upper)}`;
