// The tree of the moves that have been tried on one graph.

/** @import { Cut, Judgement, Values } from "./server.js" */

let made = 0;

/** A position, known by the moves that lead to it. */
export class Ply {
  id = made++;
  /** @type {Ply[]} The first is the main line, and the others are variations. */
  children = [];
  /** @type {?Ply} The child that was last visited. */
  next = null;
  /** @type {?Values} Kept once its search has finished. */
  values = null;
  /** @type {?Judgement} */
  judgement = null;

  /**
   * @param {?Ply} parent
   * @param {?Cut} cut
   */
  constructor(parent = null, cut = null) {
    this.parent = parent;
    this.cut = cut;
  }

  /** @returns {Ply[]} One for each move from the start to here. */
  get path() {
    return this.parent ? [...this.parent.path, this] : [];
  }

  get cuts() {
    return this.path.flatMap((ply) => ply.cut?.string ?? []);
  }

  get names() {
    return this.path.flatMap((ply) => ply.cut?.name ?? []);
  }

  /** @returns {Ply} */
  get root() {
    return this.parent?.root ?? this;
  }

  /** @returns {Ply} Where going forward ends. */
  get end() {
    return this.next?.end ?? this;
  }

  /**
   * Follows moves from here, adds those that are new, and makes them the way forward.
   * @param {Cut[]} history
   * @returns {Ply}
   */
  graft([cut, ...rest]) {
    if (!cut) return this;
    this.next = this.children.find((child) => child.cut?.string === cut.string) ?? null;
    if (!this.next) {
      this.next = new Ply(this, cut);
      this.children.push(this.next);
    }
    return this.next.graft(rest);
  }

  /** @param {number} offset */
  sibling(offset) {
    return this.parent?.children[this.parent.children.indexOf(this) + offset];
  }

  /**
   * @param {number} id
   * @returns {Ply | undefined}
   */
  find(id) {
    return id === this.id ? this : this.children.map((child) => child.find(id)).find(Boolean);
  }
}
