// Requests to dotbox, and the types of its answers. Strings and coins go by their numbers.

/**
 * @typedef {"P1" | "P2"} Player
 * @typedef {[number, number]} Point
 * @typedef {{graph: string, cuts?: number[], record?: string, kept?: string[]}} Line
 *
 * @typedef {object} Plan
 * @property {[Point, Point]} frame
 * @property {Point[]} coins
 * @property {{path: Point[], tag: Point, crowded: boolean}[]} strings
 * @property {[Point, string][]} captions
 * @property {?{side: number, dots: Point[], drawn: Point[][], closed: [Point, string][]}} board
 *
 * @typedef {{name: string, value: number, less: ?string, more: ?string}} Step
 * @typedef {{name: string, labels: string[], names: string[], plan: Plan, steps: Step[]}} Graph
 * @typedef {{string: number, name: string, player: Player, kind: string, note: ?string}} Cut
 * @typedef {{role: string, length?: number, owner?: Player}} Coin
 *
 * @typedef {object} Position
 * @property {Cut[]} history
 * @property {Player} toMove
 * @property {Record<Player, number>} score
 * @property {?string} initials P1's, in a diagram.
 * @property {?string} result Once the game is over.
 * @property {Coin[]} coins
 * @property {string} structure
 * @property {string} record
 * @property {?string} command
 *
 * @typedef {{lower: number, upper: number, winner: ?(Player | "Tie"), result: ?string}} Worth
 * @typedef {{string: number, class: number, kind: string, optimal: ?boolean, worth: Worth}} Move
 * @typedef {{position: Worth, moves: Move[], nimstring: ?{value: string, winner: Player}}} Values
 * @typedef {{margin: ?number, lost: ?number, best: ?string, upset: boolean}} Judgement
 * @typedef {{steps: Judgement[], story: string[]}} Review
 * @typedef {{cuts: number[], proven: boolean}} Advice
 * @typedef {{values: Values, review: Review, move: Advice, line: Advice}} Reports
 *
 * @typedef {object} Answers
 * @property {{graph: string, record: string, families: string[][]}} start
 * @property {null} ping
 * @property {Graph} graph
 * @property {Position} position
 * @property {Line} edit
 * @property {string} picture
 * @property {{report: unknown, positions?: number, ended?: boolean, limit?: ?string}} search
 * @property {boolean} stop
 */

/** The milliseconds between checks that the server is there. */
const HEARTBEAT = 1500;

/** It sends `lost` when the server stops answering, and `found` when it answers again. */
export const connection = new EventTarget();

/** The server did not answer at all. */
export class Offline extends Error {}

/** @type {?string} */
let started = null;
let isLost = false;

/**
 * @template {keyof Answers} Kind
 * @param {Kind} kind
 * @param {object} [fields]
 * @returns {Promise<Answers[Kind]>}
 */
export async function ask(kind, fields) {
  let response;
  let text;
  try {
    response = await fetch("api", {
      method: "POST",
      body: JSON.stringify({ ask: kind, ...fields }),
    });
    text = await response.text();
  } catch {
    isLost = true;
    connection.dispatchEvent(new Event("lost"));
    throw new Offline();
  }
  // Another server may have another graph under the same name.
  started ??= response.headers.get("dotbox-started");
  if (started !== response.headers.get("dotbox-started")) {
    location.reload();
    throw new Offline();
  }
  if (isLost) {
    isLost = false;
    connection.dispatchEvent(new Event("found"));
  }
  if (!response.ok) throw new Error(text);
  return JSON.parse(text);
}

setInterval(() => ask("ping").catch(() => {}), HEARTBEAT);

/**
 * Follows a search to its end. Once the signal aborts it, nothing more is reported.
 * @template {keyof Reports} Task
 * @param {Task} task
 * @param {Line} at
 * @param {AbortSignal} signal
 * @param {(report: Reports[Task]) => void} onReport
 * @param {(positions: number) => void} [onCount] It is told how many have been searched.
 * @returns {Promise<?string>} The limit that ended it, if one did.
 */
export async function search(task, at, signal, onReport, onCount) {
  const id = crypto.randomUUID();
  const stop = () => ask("stop", { id }).catch(() => {});
  signal.addEventListener("abort", stop);
  while (!signal.aborted) {
    const { report, positions, ended, limit } = await ask("search", { id, at, task });
    if (report && !signal.aborted) onReport(/** @type {Reports[Task]} */ (report));
    if (positions && !signal.aborted) onCount?.(positions);
    if (ended) {
      signal.removeEventListener("abort", stop);
      return limit ?? null;
    }
  }
  // The first request to stop may have overtaken the one that started it.
  stop();
  return null;
}
