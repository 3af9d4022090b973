// The position as SVG. The server says where everything stands, and the style sheet how it looks.

/**
 * @import { View } from "./explorer.js"
 * @import { Coin, Graph, Point, Worth } from "./server.js"
 */
import { byId, classes, html, range, show, signed, svg } from "./dom.js";
import { state } from "./explorer.js";

/** The most that a small graph is enlarged to fill the stage. */
const MAX_SCALE = 2.1;

/** @type {Record<string, string>} */
const ROLES = { loose: "loose", chain: "in a chain", ring: "in a ring", link: "on a link" };

/** @type {?{graph: Graph, wires: SVGElement[], coins: SVGElement[], tags: SVGElement[]}} */
let built = null;

/** @param {Point[]} points */
const path = ([from, ...rest]) => `M${from} ${rest.length > 1 ? "C" : "L"}${rest.join(" ")}`;

/** @param {Point} point */
const at = (point) => `translate(${point})`;

/** @type {(side: number, name: string) => SVGElement} */
const square = (side, name) =>
  svg("rect", { class: name, x: -side / 2, y: -side / 2, width: side, height: side, rx: 3 });

/**
 * The elements stay for as long as the graph does, so that they keep the focus.
 * @param {Graph} graph
 */
function build(graph) {
  const { frame, board, strings, captions } = graph.plan;
  const wires = strings.map((route, string) =>
    svg(
      "g",
      { "data-string": string },
      svg("path", { class: "reach", d: path(route.path) }),
      svg("path", { class: "thread", d: path(route.path) }),
    ),
  );
  const coins = graph.plan.coins.map((point, coin) =>
    svg("g", { transform: at(point), "data-coin": coin }),
  );
  const tags = strings.map(({ tag }, string) =>
    svg("g", { transform: at(tag), "data-string": string, role: "button" }),
  );
  const closed = (board?.closed ?? []).map(([point, initials]) =>
    svg(
      "g",
      { class: "closed", transform: at(point) },
      square(board?.side ?? 0, "box"),
      svg("text", {}, initials),
    ),
  );
  const picture = svg(
    "svg",
    { viewBox: frame.join(), class: board ? "board" : "graph", role: "group" },
    ...(board ? [...closed, ...coins, ...wires] : [...wires, ...coins]),
    ...(board?.drawn ?? []).map((line) => svg("path", { class: "drawn", d: path(line) })),
    ...(board?.dots ?? []).map(([cx, cy]) => svg("circle", { class: "dot", cx, cy, r: 3.6 })),
    ...captions.map(([[x, y], text]) => svg("text", { class: "caption", x, y }, text)),
    ...tags,
  );
  picture.style.setProperty("--width", `${frame[1][0] * MAX_SCALE}px`);
  picture.style.setProperty("--height", `${frame[1][1] * MAX_SCALE}px`);
  byId("picture").replaceChildren(picture);
  return { graph, wires, coins, tags };
}

/**
 * Each role has a shape of its own, so that no colour is needed to tell it.
 * @param {string} role
 * @param {string} text
 */
function token(role, text) {
  return [
    role === "ring" && svg("circle", { class: "halo", r: 13.5 }),
    role === "chain" ? square(21, "face") : svg("circle", { class: "face", r: 10.5 }),
    svg("text", {}, text),
  ].filter((part) => part !== false);
}

/** @type {(graph: Graph, coin: number, about: Coin) => SVGElement[]} */
function coinParts({ plan, labels }, coin, { role, owner, length }) {
  const what = owner
    ? `taken by ${owner}`
    : ROLES[role] && ROLES[role] + (length ? ` of ${length}` : "");
  const title = svg("title", {}, `Coin ${labels[coin]}${what ? `, ${what}` : ""}`);
  if (!plan.board) {
    return [title, ...token(role, owner ?? (plan.captions.length ? "" : labels[coin]))];
  }
  const marks = owner
    ? [svg("text", {}, owner)]
    : ROLES[role]
      ? token(role, `${length ?? ""}`)
      : [];
  return [title, square(plan.board.side, "box"), ...marks];
}

/**
 * A tag has room for one bound only, so it shows the one that says more.
 * @param {Worth} worth
 * @param {number} coins Those in play.
 */
function brief({ lower, upper }, coins) {
  if (lower === upper) return signed(lower);
  if (-lower === upper) return upper < coins ? `±${upper}` : "?";
  return -lower < upper
    ? `≥${signed(lower).replace("+", "")}`
    : `≤${signed(upper).replace("+", "")}`;
}

/** @type {(element: SVGElement, name: string, children?: SVGElement[]) => void} */
function dress(element, name, children) {
  element.setAttribute("class", classes(name, element.classList.contains("pointed") && "pointed"));
  const isSame = (/** @type {Node} */ child, /** @type {number} */ index) =>
    child.isEqualNode(element.children[index]);
  if (children && !(children.length === element.children.length && children.every(isSame))) {
    element.replaceChildren(...children);
  }
}

/** @param {View} view */
export function showPicture({ graph, position, values }) {
  if (built?.graph !== graph) built = build(graph);
  const { wires, coins, tags } = built;
  const cuts = new Map(position.history.map((cut) => [cut.string, cut]));
  const moves = new Map(state.showsValues ? values?.moves.map((move) => [move.string, move]) : []);
  const inPlay = position.coins.filter(({ role }) => role !== "taken" && role !== "bare").length;
  const hasChoice = [...moves.values()].some((move) => !move.optimal);
  const focused = tags.findIndex((tag) => tag.matches(":focus"));

  for (const [string, name] of graph.names.entries()) {
    const [cut, move] = [cuts.get(string), moves.get(string)];
    const isTouchable = state.tool === "cut" ? !cut : state.tool === "remove";
    const look = classes(
      cut && `cut ${cut.player}`,
      cut && cut === position.history.at(-1) && "last",
      move?.optimal && "best",
      move?.worth.winner,
      isTouchable && "touchable",
    );
    const text = move ? brief(move.worth, inPlay) : "";
    const words = classes(name, move && range(move.worth), move?.optimal && "best", move?.kind);
    const width = Math.max(20, 7 + 5.6 * text.length);
    dress(wires[string], classes("wire", look, move?.optimal && hasChoice && "bold"));
    dress(
      tags[string],
      classes("tag", look, !move && "blank", graph.plan.strings[string].crowded && "crowded"),
      [
        svg("title", {}, words),
        svg("rect", { x: -width / 2, y: -7, width, height: 14, rx: 7 }),
        svg("text", {}, text),
      ],
    );
    tags[string].setAttribute("tabindex", isTouchable ? "0" : "-1");
    tags[string].setAttribute("aria-hidden", String(!isTouchable));
  }
  if (tags[focused]?.tabIndex < 0) {
    [...tags.slice(focused), ...tags].find((tag) => tag.tabIndex === 0)?.focus();
  }

  for (const [coin, about] of position.coins.entries()) {
    const isTouchable = state.tool === "add" && about.role !== "bare";
    const look = classes("coin", about.role, about.owner, coin === state.anchor && "anchor");
    dress(coins[coin], classes(look, isTouchable && "touchable"), coinParts(graph, coin, about));
    coins[coin].setAttribute("role", isTouchable ? "button" : "img");
    if (isTouchable) coins[coin].setAttribute("tabindex", "0");
    else coins[coin].removeAttribute("tabindex");
  }

  /** @type {(name: string, parts: SVGElement[], text: string) => HTMLElement} */
  const key = (name, parts, text) =>
    html(
      "span",
      {},
      svg("svg", { viewBox: "-15 -15 30 30" }, svg("g", { class: name }, ...parts)),
      text,
    );
  const pill = () => [svg("rect", { x: -14, y: -9, width: 28, height: 18, rx: 9 })];
  const winners = new Set([...moves.values()].map((move) => move.worth.winner));
  const roles = Object.keys(ROLES).filter((role) => position.coins.some((it) => it.role === role));
  show(
    "legend",
    [...moves.values()].some((move) => move.optimal) &&
      key(classes("tag best", values?.position.winner), pill(), "best"),
    .../** @type {const} */ (["P1", "Tie", "P2"])
      .filter((winner) => winners.has(winner))
      .map((winner) => key(`tag ${winner}`, pill(), winner === "Tie" ? "tie" : `${winner} wins`)),
    ...roles.map((role) => key(`coin ${role}`, token(role, ""), ROLES[role])),
    [...moves.keys()].some((string) => graph.plan.strings[string].crowded) &&
      html("span", {}, "Point at a string whose value has no room."),
  );
}

/**
 * Marks one string in the picture, or none.
 * @param {?number} string
 */
export function pointAt(string) {
  for (const elements of [built?.wires ?? [], built?.tags ?? []]) {
    for (const [index, it] of elements.entries()) it.classList.toggle("pointed", index === string);
  }
}
