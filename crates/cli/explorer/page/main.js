// What each click and key does.

/** @import { View } from "./explorer.js" */
import { byId, field, html, show } from "./dom.js";
import * as explorer from "./explorer.js";
import { showErrors, showPanels } from "./panels.js";
import { pointAt, showPicture } from "./picture.js";
import { ask, connection } from "./server.js";

const { act, state } = explorer;

/** @type {?import("./server.js").Graph} */
let named = null;

explorer.changes.addEventListener("change", () => {
  showErrors();
  if (!state.view) return;
  if (named !== state.view.graph) {
    named = state.view.graph;
    document.title = `${named.name} · dotbox`;
    field("graph").value = named.name;
  }
  showPicture(state.view);
  showPanels(state.view);
});

for (const news of ["lost", "found"]) {
  connection.addEventListener(news, () => {
    byId("offline").hidden = news === "found";
  });
}

/** @type {(name: string, text: string) => void} */
function save(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {View} view */
const stem = ({ graph }) =>
  graph.name
    .replace(/[^\w]+/g, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 60);

/** @type {(view: View, tikz: boolean) => Promise<void>} */
async function savePicture(view, tikz) {
  const moves = (state.showsValues && view.values?.moves) || [];
  const proven = moves.filter(({ worth }) => worth.lower === worth.upper);
  const values = proven.map(({ string, worth }) => [string, worth.lower]);
  const text = await ask("picture", { at: view.line, values, tikz });
  save(`${stem(view)}.${tikz ? "tex" : "svg"}`, text);
}

/** @param {?string} text */
async function copy(text) {
  await navigator.clipboard.writeText(text ?? "");
  state.notice = "Copied.";
}

let zoom = 1;

/** @param {number} factor */
function magnify(factor) {
  const box = byId("picture");
  zoom = Math.min(Math.max(zoom * factor, 1), 8);
  box.style.setProperty("--zoom", String(zoom));
  box.scrollTo((box.scrollWidth - box.clientWidth) / 2, (box.scrollHeight - box.clientHeight) / 2);
}

/** @type {(view: View, graph: string | null | undefined) => unknown} */
const step = (view, graph) => graph && explorer.open({ graph, kept: view.ply.names });

/** @type {Record<string, (view: View) => unknown>} By the id of their button, if they have one. */
const COMMANDS = {
  first: (view) => explorer.go(view, view.ply.root),
  back: (view) => explorer.walk(view, -1),
  forward: (view) => explorer.walk(view, 1),
  last: (view) => explorer.go(view, view.ply.end),
  above: (view) => explorer.go(view, view.ply.sibling(-1)),
  below: (view) => explorer.go(view, view.ply.sibling(1)),
  less: (view) => step(view, view.graph.steps[0]?.less),
  more: (view) => step(view, view.graph.steps[0]?.more),
  "best-move": (view) => explorer.advise(view, "move"),
  "best-line": (view) => explorer.advise(view, "line"),
  shown: (view) => {
    state.showsValues = !state.showsValues;
    explorer.seekValues(view);
  },
  pause: (view) => {
    const running = [view.advising, view.valuing].find((job) => job.isRunning);
    return running ? running.stop() : explorer.seekValues(view);
  },
  "play-P1": (view) => explorer.playAs(view, "P1"),
  "play-P2": (view) => explorer.playAs(view, "P2"),
  "play-stop": (view) => explorer.playAs(view, null),
  "review-stop": () => state.review?.job.stop(),
  "save-svg": (view) => savePicture(view, false),
  "save-tikz": (view) => savePicture(view, true),
  "save-record": (view) => save(`${stem(view)}.txt`, `${view.position.record}\n`),
  "copy-record": (view) => copy(view.position.record),
  "copy-command": (view) => copy(view.position.command),
  "zoom-in": () => magnify(1.5),
  "zoom-out": () => magnify(1 / 1.5),
  "help-open": () => /** @type {HTMLDialogElement} */ (byId("help")).showModal(),
  "type-graph": () => field("graph").select(),
  "type-move": () => field("move").select(),
  escape: () => Object.assign(state, { tool: "cut", anchor: null }),
};

/** @type {Record<string, string>} */
const KEYS = {
  home: "first",
  arrowleft: "back",
  arrowright: "forward",
  end: "last",
  arrowup: "above",
  arrowdown: "below",
  "-": "less",
  "+": "more",
  "=": "more",
  b: "best-move",
  l: "best-line",
  v: "shown",
  g: "type-graph",
  m: "type-move",
  "?": "help-open",
  escape: "escape",
};

/**
 * The number in an attribute of the element, or of one round it.
 * @param {Element} element
 * @param {string} name
 */
function numberAt(element, name) {
  const owner = element.closest(`[data-${name}]`);
  return owner && Number(owner.getAttribute(`data-${name}`));
}

/**
 * @param {View} view
 * @param {Element} target
 */
function touch(view, target) {
  const [string, coin, ply] = ["string", "coin", "ply"].map((name) => numberAt(target, name));
  const tool = target.closest("#picture") ? state.tool : "cut";
  if (ply !== null) return explorer.go(view, view.ply.root.find(ply));
  if (string !== null && tool === "remove") return explorer.change(view, { remove: string });
  if (string !== null && tool === "cut") {
    const isFree = !view.ply.cuts.includes(string) && !explorer.isComputersTurn(view);
    return isFree && explorer.play(view, { cuts: [string] });
  }
  if (coin !== null && tool === "add") {
    if (state.anchor !== null) return explorer.change(view, { add: [state.anchor, coin] });
    state.anchor = coin;
  }
  return step(view, target.getAttribute("data-graph"));
}

/** @param {Element} target */
function activate(target) {
  const command = COMMANDS[target.id];
  const graph = state.view?.graph;
  if (target.matches("[aria-disabled=true]")) return;
  if (command) act(command);
  else if (target.closest(".touchable, [data-key]")) {
    // Its numbers mean nothing in a graph that has been opened meanwhile.
    const place = target.matches("[data-graph]") ? "graph" : "move";
    act((view) => view.graph === graph && touch(view, target), place);
  }
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element) activate(target.closest("button, g") ?? target);
});

for (const kind of ["pointerover", "focusin"]) {
  document.addEventListener(kind, ({ target }) => {
    const isAimed =
      target instanceof Element && (kind !== "focusin" || target.matches(":focus-visible"));
    if (isAimed) pointAt(numberAt(target, "string"));
  });
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!(target instanceof Element) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.closest("dialog")) return;
  const command = KEYS[key.toLowerCase()];
  if (target instanceof HTMLElement && target.matches("textarea, input:not([type])")) {
    if (key === "Escape") target.blur();
  } else if (target instanceof SVGElement && (key === "Enter" || key === " ")) {
    event.preventDefault();
    activate(target);
  } else if (command && !(key.startsWith("Arrow") && target.matches("[type=radio]"))) {
    // Where there is no variation to choose, these keys scroll as usual.
    const isIdle = ["above", "below"].includes(command) && !state.view?.ply.parent?.children[1];
    if (!isIdle) event.preventDefault();
    act(COMMANDS[command], ["less", "more"].includes(command) ? "graph" : "move");
  }
});

for (const radio of document.querySelectorAll("[type=radio]")) {
  // After a click, the arrow keys should walk the line, and not the choices.
  radio.addEventListener("click", (event) => {
    if (event instanceof PointerEvent && event.pointerType && radio instanceof HTMLElement)
      radio.blur();
  });
}

byId("tools").addEventListener("change", ({ target }) => {
  const tool = /** @type {HTMLInputElement} */ (target).value;
  act(() => Object.assign(state, { tool, anchor: null }));
});

byId("tabs").addEventListener("change", () => {
  for (const tab of byId("tabs").querySelectorAll("input")) {
    byId(`${tab.value}-panel`).hidden = !tab.checked;
  }
});

/** @type {(id: string, handle: () => void) => void} */
function onSubmit(id, handle) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

onSubmit("graph-form", async () => {
  await explorer.openTyped(field("graph").value);
  if (!state.error) field("graph").blur();
});

onSubmit("move-form", () => {
  const record = field("move").value;
  act(async (view) => {
    if (explorer.isComputersTurn(view)) return;
    await explorer.play(view, { record });
    if (field("move").value === record) field("move").value = "";
  });
});

onSubmit("review-form", () =>
  act((view) => explorer.review(view, field("record").value), "record"),
);

const { families, ...given } = await ask("start");
show("families", ...families.map(([value, , about]) => html("option", { value }, about)));
addEventListener("popstate", () => explorer.openAddress(given));
explorer.openAddress(given);
