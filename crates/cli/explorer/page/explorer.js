// What the user is looking at, and all that changes it.

/** @import { Advice, Graph, Line, Player, Position, Review, Values } from "./server.js" */
import { readAddress, writeAddress } from "./address.js";
import { Ply } from "./lines.js";
import { ask, Offline, search } from "./server.js";

/** Long enough for the eye to follow the computer's moves, and too short to feel like a wait. */
const pause = () => new Promise((resolve) => setTimeout(resolve, 300));

/** One search. `limit` is what ended it early. */
class Job extends AbortController {
  isRunning = false;
  /** @type {?string} */
  limit = null;
  ending = Promise.resolve();

  stop() {
    this.isRunning = false;
    this.abort();
  }
}

/**
 * A position, with all that is known or sought about it. Each search reports only to the view that
 * began it, so a late answer can never be shown against another position.
 */
export class View {
  valuing = new Job();
  advising = new Job();
  /** The positions that the search for its values has been through. */
  searched = 0;

  /**
   * @param {Graph} graph
   * @param {Ply} ply
   * @param {Position} position
   */
  constructor(graph, ply, position) {
    this.graph = graph;
    this.ply = ply;
    this.position = position;
    /** @type {?Values} */
    this.values = ply.values;
  }

  /** @returns {Line} */
  get line() {
    return { graph: this.graph.name, cuts: this.ply.cuts };
  }
}

export const state = {
  /** @type {?View} */
  view: null,
  showsValues: true,
  /** @type {?Player} The user's, in a game against the computer. */
  side: null,
  /** @type {"cut" | "add" | "remove"} What a click on the picture does. */
  tool: "cut",
  /** @type {?number} The first coin of a string that is being added. */
  anchor: null,
  /** @type {?{end: Ply, job: Job, report: ?Review}} */
  review: null,
  notice: "",
  /** @type {?{place: string, text: string}} The place is the box whose text was at fault. */
  error: null,
};

/** It sends `change` when the state should be shown again. */
export const changes = new EventTarget();

function changed() {
  changes.dispatchEvent(new Event("change"));
}

/** @type {Map<string, View>} By address, so that the back button finds the variations too. */
const visited = new Map();

let queue = Promise.resolve();

/** @type {(error: unknown, place: string) => void} */
function fail(error, place) {
  if (error instanceof Error && !(error instanceof Offline)) {
    state.error = { place, text: error.message };
  }
}

/** @type {(work: () => unknown, place?: string) => Promise<void>} */
function enqueue(work, place = "move") {
  queue = queue
    .then(work)
    .catch((error) => fail(error, place))
    .then(changed);
  return queue;
}

/**
 * Does what the user asks, after what they asked before, so that no quick key is lost.
 * @param {(view: View) => unknown} work
 * @param {string} [place] Where an error is shown.
 */
export function act(work, place) {
  return enqueue(() => {
    Object.assign(state, { error: null, notice: "" });
    return state.view && work(state.view);
  }, place);
}

/**
 * @param {(signal: AbortSignal) => Promise<?string>} work
 * @returns {Job}
 */
function start(work) {
  const job = new Job();
  job.isRunning = true;
  job.ending = work(job.signal)
    .then((limit) => {
      job.limit = job.signal.aborted ? null : limit;
    })
    .catch((error) => fail(job.signal.aborted ? null : error, "move"))
    .finally(() => {
      job.isRunning = false;
      changed();
    });
  return job;
}

/** @param {View} view */
export function seekValues(view) {
  view.valuing.stop();
  if (!state.showsValues || view.ply.values || view.position.result) return;
  view.valuing = start(async (signal) => {
    /** @param {Partial<View>} news */
    const learn = (news) => {
      Object.assign(view, news);
      changed();
    };
    const limit = await search(
      "values",
      view.line,
      signal,
      (values) => learn({ values }),
      (searched) => learn({ searched }),
    );
    if (!limit && !signal.aborted) view.ply.values = view.values;
    return limit;
  });
}

/** @param {View} view */
export const isComputersTurn = ({ position }) =>
  state.side !== null && state.side !== position.toMove && !position.result;

/** @type {(view: View, isNew: boolean) => void} */
function remember(view, isNew) {
  const { end, path } = view.ply;
  const at = end === view.ply ? null : path.length;
  writeAddress(
    { graph: view.graph.name, record: end.names.join(" "), at, side: state.side },
    isNew,
  );
  visited.set(location.hash, view);
}

/**
 * @param {View} view
 * @param {{isNew?: boolean, isMove?: boolean}} how `isNew` makes a step for the back button. After
 *   a move the computer replies, even in a line that has been played before.
 */
function enter(view, { isNew = true, isMove = false } = {}) {
  state.view?.valuing.stop();
  state.view?.advising.stop();
  if (state.review?.end.root !== view.ply.root) {
    state.review?.job.stop();
    state.review = null;
  }
  Object.assign(state, { view, anchor: null });
  for (const ply of view.ply.path) if (ply.parent) ply.parent.next = ply;
  seekValues(view);
  if (isComputersTurn(view) && (isMove || !view.ply.next)) advise(view, "move");
  remember(view, isNew);
}

/**
 * @param {View} view
 * @param {Ply | null | undefined} ply
 */
export async function go({ graph }, ply, isNew = true) {
  if (!ply) return;
  const position = await ask("position", { at: { graph: graph.name, cuts: ply.cuts } });
  enter(new View(graph, ply, position), { isNew });
}

/**
 * Against the computer, a step passes over its moves.
 * @param {View} view
 * @param {-1 | 1} direction
 */
export function walk(view, direction) {
  const isMine = (/** @type {Ply} */ ply) => !state.side || ply.cut?.player === state.side;
  if (direction < 0) return go(view, view.ply.path.findLast(isMine)?.parent);
  const ahead = view.ply.end.path.slice(view.ply.path.length);
  return go(
    view,
    ahead.find((ply) => !ply.next || isMine(ply.next)),
  );
}

/**
 * @param {View} view
 * @param {{cuts?: number[], record?: string}} moves
 */
export async function play(view, { cuts = [], record }, isNew = true) {
  const at = { graph: view.graph.name, cuts: [...view.ply.cuts, ...cuts], record };
  const position = await ask("position", { at });
  const ply = view.ply.root.graft(position.history);
  enter(new View(view.graph, ply, position), { isNew, isMove: true });
}

/**
 * Plays the best move or the best line once it is found, unless the user has moved on.
 * @param {View} view
 * @param {"move" | "line"} task
 */
export async function advise(view, task) {
  if (view.position.result) return;
  const isReply = task === "move" && isComputersTurn(view);
  /** @type {Advice | undefined} */
  let advice;
  const follow = async () => {
    if (!advice || job.signal.aborted) return;
    await play(view, { cuts: advice.cuts }, !isReply);
    const name = view.graph.names[advice.cuts[0]];
    if (!advice.proven)
      state.notice = `${name} is a rule of thumb: no move was proven best in time.`;
  };
  const job = start(async (signal) => {
    if (isReply) await pause();
    const limit = await search(task, view.line, signal, (found) => {
      advice = found;
    });
    enqueue(follow);
    return limit;
  });
  view.advising.stop();
  view.advising = job;
  // A quick answer is played in its turn, so that the next key applies to the position after it.
  if (!isReply) await Promise.race([job.ending, pause()]).then(follow);
}

/**
 * Goes to a line of any graph. On the same graph, the variations stay.
 * @param {Line} line
 * @param {?number} at How many of its moves to make, unless all.
 */
export async function open(line, at = null, isNew = true) {
  const known = state.view?.graph.name === line.graph ? state.view : null;
  const [graph, position] = await Promise.all([
    known?.graph ?? ask("graph", { graph: line.graph }),
    ask("position", { at: line }),
  ]);
  const root = known?.ply.root ?? new Ply();
  const view = new View(graph, root.graft(position.history), position);
  if (at === null || at >= position.history.length) enter(view, { isNew });
  else await go(view, view.ply.path[at - 1] ?? root, isNew);
  const dropped = (line.kept?.length ?? 0) - position.history.length;
  if (dropped > 0) {
    state.notice = `${dropped} of the moves cannot be made here. The others are kept.`;
  }
}

/** @param {string} graph */
export function openTyped(graph) {
  return enqueue(() => {
    Object.assign(state, { error: null, notice: "" });
    return open({ graph });
  }, "graph");
}

/**
 * Goes where the address says. With none, or a faulty first one, it goes to the default.
 * @param {Line} fallback
 */
export function openAddress(fallback) {
  const [address, seen] = [readAddress(), visited.get(location.hash)];
  enqueue(() => {
    if (state.side !== (address?.side ?? null)) state.showsValues = !address?.side;
    Object.assign(state, { side: address?.side ?? null, error: null, notice: "" });
    if (seen) return go(seen, seen.ply, false);
    const { graph, record } = address ?? fallback;
    return open({ graph, record }, address?.at, false);
  }, "graph");
  enqueue(() => state.view ?? open(fallback), "graph");
}

/**
 * @param {View} view
 * @param {{add: [number, number]} | {remove: number}} edit
 */
export async function change(view, edit) {
  await open(await ask("edit", { at: view.line, edit }));
}

/**
 * @param {View} view
 * @param {?Player} side The user's, or none to stop playing.
 */
export function playAs({ graph, ply, position }, side) {
  Object.assign(state, { side, showsValues: !side, tool: "cut" });
  enter(new View(graph, ply, position), { isMove: true });
}

/**
 * Reviews a record, or with none the present line.
 * @param {View} view
 * @param {string} record
 */
export async function review({ graph, ply }, record) {
  const at = { graph: graph.name, ...(record.trim() ? { record } : { cuts: ply.end.cuts }) };
  const position = await ask("position", { at });
  if (position.history.length === 0) throw new Error("there is no move to review");
  const end = ply.root.graft(position.history);
  Object.assign(state, { side: null, showsValues: true });
  enter(new View(graph, end, position));
  state.review?.job.stop();
  const job = start((signal) =>
    search("review", at, signal, (report) => {
      for (const [index, ply] of end.path.entries()) ply.judgement = report.steps[index];
      state.review = { end, job, report };
      changed();
    }),
  );
  state.review = { end, job, report: null };
}
