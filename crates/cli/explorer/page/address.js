// The position in the page's address. It is in the fragment, which no request carries.

/**
 * @typedef {object} Address
 * @property {string} graph
 * @property {string} record The whole line.
 * @property {?number} at How many of its moves are made, unless all are.
 * @property {?import("./server.js").Player} side The user's, in a game against the computer.
 */

/** @returns {?Address} */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [graph, at, side] = ["graph", "at", "play"].map((name) => fields.get(name));
  if (!graph) return null;
  return {
    graph,
    record: fields.get("moves") ?? "",
    at: at && /^\d+$/.test(at) ? Number(at) : null,
    side: side === "P1" || side === "P2" ? side : null,
  };
}

/**
 * @param {Address} address
 * @param {boolean} isNew Whether the back button should return to the present address.
 */
export function writeAddress({ graph, record, at, side }, isNew) {
  const fields = new URLSearchParams({ graph });
  if (record) fields.set("moves", record);
  if (at !== null) fields.set("at", String(at));
  if (side) fields.set("play", side);
  const hash = `#${String(fields).replace(/%(3A|2C|3B|28|29)/g, decodeURIComponent)}`;
  if (hash !== location.hash) history[isNew ? "pushState" : "replaceState"](null, "", hash);
}
