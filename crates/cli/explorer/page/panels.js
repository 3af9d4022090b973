// All that stands around the picture, made anew from the state.

/**
 * @import { View } from "./explorer.js"
 * @import { Ply } from "./lines.js"
 * @import { Move, Player, Worth } from "./server.js"
 */
import { byId, classes, field, html, range, show, signed } from "./dom.js";
import { isComputersTurn, state } from "./explorer.js";

/** @type {(attributes: import("./dom.js").Attributes, ...children: import("./dom.js").Child[]) => HTMLElement} */
const button = (attributes, ...children) =>
  html("button", { type: "button", ...attributes }, ...children);

/** @param {string} text */
const capital = (text) => text.replace(/^./, (first) => first.toUpperCase());

/** @param {Worth} worth */
const outcome = ({ result, winner }) =>
  result?.replace("it is a tie,", "Tie") ?? (winner ? `${winner} wins` : "");

/** @type {(id: string, isOff: unknown) => void} */
const disable = (id, isOff) => byId(id).setAttribute("aria-disabled", String(Boolean(isOff)));

export function showErrors() {
  for (const place of ["graph", "record", "move"]) {
    const text = state.error?.place === place ? state.error.text : "";
    show(`${place}-error`, text);
    byId(place).setAttribute("aria-invalid", String(text !== ""));
  }
}

/** @param {View} view */
export function showPanels(view) {
  showControls(view);
  showSummary(view);
  showMoves(view);
  showLines(view);
  showReview(view);
  show("record-text", view.position.record);
  show("command-text", view.position.command);
}

/** @param {View} view */
function showControls(view) {
  const { graph, ply, position } = view;
  const steps = graph.steps.map(({ name, value, less, more }, index) => {
    /** @type {(graph: ?string, sign: string, verb: string) => HTMLElement} */
    const step = (graph, sign, verb) =>
      button(
        {
          "data-graph": graph,
          "data-key": verb + index,
          "aria-label": `${verb} ${name}`,
          "aria-disabled": !graph,
        },
        sign,
      );
    const label = html("span", {}, html("i", {}, name), ` = ${value}`);
    return html(
      "div",
      { class: "joined" },
      step(less, "−", "Lower"),
      label,
      step(more, "+", "Raise"),
    );
  });
  show("steps", ...steps);

  /** @param {Player} player */
  const seat = (player) => {
    const isToMove = player === position.toMove && !position.result;
    const who = state.side
      ? player === state.side
        ? "you"
        : "computer"
      : player === "P1" && position.initials;
    return html(
      "div",
      { class: classes("seat", player, isToMove && "to-move") },
      html("b", { class: "badge" }, player),
      who && html("span", { class: "muted" }, who),
      html("strong", {}, String(position.score[player])),
      isToMove && html("span", { class: "turn" }, "to move"),
    );
  };
  show("score", seat("P1"), seat("P2"));

  const hints = {
    cut:
      isComputersTurn(view) && !view.advising.isRunning && "It is the computer's turn. Go forward.",
    add: state.anchor === null ? "Choose a coin." : "Choose another coin, or the same for a loop.",
    remove: "Choose a string to take out of the graph.",
  };
  show("notice", state.notice || hints[state.tool]);
  for (const tool of byId("tools").querySelectorAll("input"))
    tool.checked = tool.value === state.tool;
  field("shown").checked = state.showsValues;
  const uncut = graph.names.find((_, string) =>
    position.history.every((it) => it.string !== string),
  );
  field("move").placeholder = uncut ? `Type a move, such as ${uncut}` : "";
  for (const id of ["first", "back"]) disable(id, !ply.parent);
  for (const id of ["forward", "last"]) disable(id, !ply.next);
  for (const id of ["best-move", "best-line"]) disable(id, position.result);
  for (const side of ["P1", "P2"]) {
    byId(`play-${side}`).setAttribute("aria-pressed", String(state.side === side));
  }
  disable("play-stop", !state.side);
}

/** @param {View} view */
function showSummary(view) {
  const { position, ply } = view;
  const values = state.showsValues ? view.values : null;
  /** @type {(title: string, detail: string, worth?: Worth) => void} */
  const verdict = (title, detail, worth) => {
    show(
      "verdict",
      worth && html("b", { class: classes("margin", worth.winner) }, range(worth)),
      html("div", {}, html("strong", {}, title), html("span", { class: "muted" }, detail)),
    );
  };
  if (position.result) {
    verdict(capital(position.result), "The game is over");
  } else if (values) {
    const detail = `Margin for ${position.toMove}${ply.parent ? ", on the coins left" : ", with best play"}`;
    verdict(outcome(values.position) || "Winner not yet known", detail, values.position);
  } else if (state.side) {
    verdict(isComputersTurn(view) ? "The computer's move" : "Your move", `You are ${state.side}`);
  } else {
    verdict(`${position.toMove} to move`, state.showsValues ? "" : "The values are hidden");
  }

  const nim = values?.nimstring;
  const nimstring = nim ? `${nim.value}, so ${nim.winner} has control` : "not yet known";
  /** @type {(name: string, text: string) => HTMLElement[]} */
  const fact = (name, text) => [html("dt", {}, name), html("dd", {}, text)];
  show(
    "facts",
    ...fact("Structure", position.result ? "no coin is left" : position.structure),
    ...fact("Nimstring", position.result ? "over" : state.showsValues ? nimstring : "hidden"),
  );

  showSearch(view);
}

/**
 * What the searches are doing, and the word on the button that changes that.
 * @param {View} view
 * @returns {[string, string]}
 */
function activity(view) {
  const { position, ply, values, valuing, advising } = view;
  const proven = values?.moves.filter(({ worth }) => worth.lower === worth.upper).length;
  const progress = values ? `: ${proven} of ${values.moves.length} moves proven` : "";
  const limit = advising.limit ?? valuing.limit;
  if (advising.isRunning) return ["Looking for best play", isComputersTurn(view) ? "" : "Stop"];
  if (valuing.isRunning) return [`Searching${progress}`, "Pause"];
  if (limit) return [`The search ${limit}`, ""];
  if (!state.showsValues || position.result) return ["", ""];
  return ply.values ? ["Every value is proven", ""] : [`Paused${progress}`, "Resume"];
}

/** @param {View} view */
function showSearch(view) {
  const { valuing, advising, searched } = view;
  const [status, control] = activity(view);
  const count = searched.toLocaleString("en", { notation: "compact" });
  show("searched", valuing.isRunning && searched > 0 && `${count} positions`);
  show("search-state", status);
  show("pause", control);
  byId("pause").hidden = !control;
  byId("search").classList.toggle("busy", valuing.isRunning || advising.isRunning);
}

/** @param {View} view */
function showMoves({ graph, position, values }) {
  if (position.result || !state.showsValues || !values) {
    const why = position.result
      ? "No string is left."
      : !state.showsValues && "The values are hidden.";
    show("values-panel", why && html("p", { class: "muted" }, why));
    return;
  }
  /** @type {Move[][]} */
  const alike = [];
  for (const move of values.moves) alike[move.class] = [...(alike[move.class] ?? []), move];
  alike.sort(([a], [b]) => b.worth.lower - a.worth.lower || b.worth.upper - a.worth.upper);
  /** @param {Move} move */
  const cut = ({ string }) =>
    button({ class: "move", "data-string": string, "data-key": string }, graph.names[string]);
  const rows = alike.map((moves) => {
    const [{ worth, optimal, kind }] = moves;
    return html(
      "tr",
      {},
      html(
        "td",
        {},
        html("b", { class: classes("value", worth.winner, optimal && "best") }, range(worth)),
      ),
      html("td", {}, outcome(worth)),
      html("td", { class: "muted" }, kind),
      html("td", {}, ...moves.map(cut)),
    );
  });
  const headings = ["Margin", "Result", "Kind", "Moves"].map((text) => html("th", {}, text));
  show(
    "values-panel",
    html("table", {}, html("thead", {}, html("tr", {}, ...headings)), html("tbody", {}, ...rows)),
  );
}

/** @param {Ply} ply */
const slip = ({ judgement }) => (judgement?.upset ? "??" : judgement?.lost ? "?" : "");

/** @param {View} view */
function showLines(view) {
  /** @param {Ply} ply */
  const chip = (ply) =>
    button(
      {
        class: classes("ply", ply.cut?.player),
        "data-ply": ply.id,
        "data-key": ply.id,
        "aria-current": ply === view.ply,
        title: ply.cut && `${ply.cut.player}: ${ply.cut.note ?? ply.cut.kind}`,
      },
      ply.cut && html("small", {}, `${ply.path.length}`),
      ply.cut && ply.cut.player !== ply.parent?.cut?.player && html("b", {}, ply.cut.player),
      html("bdi", {}, ply.cut ? ply.cut.name + slip(ply) : "Start"),
      ply.cut?.note && html("i", {}, "double-deal"),
    );
  /** @type {(ply: Ply) => HTMLElement[]} */
  const after = ({ children: [main, ...others] }) => {
    const aside = others.map((ply) =>
      html("div", { class: "variation" }, chip(ply), ...after(ply)),
    );
    return main ? [chip(main), ...aside, ...after(main)] : [];
  };
  const { root } = view.ply;
  const hint = !root.next && html("span", { class: "muted" }, "Click a string to cut it.");
  if (show("lines", chip(root), hint, ...after(root))) {
    const [box, current] = [byId("lines"), byId("lines").querySelector("[aria-current]")];
    if (current instanceof HTMLElement) box.scrollTop = current.offsetTop - box.clientHeight / 2;
  }
}

/** @param {View} view */
function showReview(view) {
  const { end, job, report } = state.review ?? {};
  byId("review-stop").hidden = !job?.isRunning;
  const limit = job?.limit && `The review ${job.limit}`;
  show("review-state", job?.isRunning ? "Working back from the last move…" : limit);
  if (!end || !report) {
    show("review");
    return;
  }
  const widest = Math.max(1, ...report.steps.map(({ margin }) => Math.abs(margin ?? 0)));
  const bars = end.path.map((ply, index) => {
    const { margin } = report.steps[index];
    const bar = button({
      class: classes(margin === null ? "unknown" : margin > 0 ? "P1" : margin < 0 ? "P2" : "Tie"),
      "data-ply": ply.id,
      "data-key": `bar${index}`,
      "aria-current": ply === view.ply,
      tabindex: -1,
      title: `After move ${index + 1}: ${margin === null ? "not known" : `${signed(margin)} for P1`}`,
    });
    bar.style.setProperty("--share", String(Math.abs(margin ?? 0) / widest));
    return bar;
  });
  const slips = end.path.filter(slip).map((ply) => {
    const { lost, best } = ply.judgement ?? {};
    const name = `${ply.path.length}. ${ply.cut?.name}${slip(ply)}`;
    return html(
      "li",
      {},
      button({ class: "move", "data-ply": ply.parent?.id, "data-key": `slip${ply.id}` }, name),
      ` cost ${ply.cut?.player} a margin of ${lost}.`,
      best && ` ${best} was best.`,
    );
  });
  show(
    "review",
    html(
      "div",
      { class: "chart" },
      html("div", {}, html("b", {}, "P1"), html("b", {}, "P2")),
      ...bars,
    ),
    html("p", {}, report.story[0]),
    html("ul", {}, ...slips),
    ...report.story.slice(1).map((sentence) => html("p", {}, sentence)),
  );
}
