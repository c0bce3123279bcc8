// How a creature is being edited: the chosen joint, the tool, and what the keys and the buttons do.

import { times } from "../geometry.js";
import { FigureEditor } from "../work.js";
import { hasJoint, inOrder, lineTo, rootOf, sizeOf } from "./anatomy.js";
import { blankCreature, onwardFrom, withSplit, withoutBranch, withoutJoints } from "./editing.js";
import { flattened, isCreature } from "./flattening.js";
import { snapped, withMove, withNewLeg, withSegment } from "./limbs.js";

// In sizes.
const NEW_SEGMENT = 0.35;
const NUDGE = 0.01;

export class CreatureEditor extends FigureEditor {
  tool = "add"; // or joint, branch
  joint; // the chosen one, which stands for the segment that ends at it too
  showsProblems = true;
  #ancestry = []; // of the chosen joint, to fall back along when it goes

  constructor(work) {
    super(work, isCreature, blankCreature());
    this.joint = work.selection.joint;
    this.settle();
  }

  /** The figure, in the form in which its skeleton can be changed. */
  get flat() {
    return flattened(this.figure);
  }

  get isAtRoot() {
    return this.joint === rootOf(this.flat);
  }

  startAfresh() {
    this.change({ joint: rootOf(this.flat), tool: "add", problem: null });
  }

  settle() {
    const { flat } = this;
    this.joint = [...this.#ancestry, this.joint].findLast((joint) => hasJoint(flat, joint)) ?? rootOf(flat);
    this.#ancestry = lineTo(flat, this.joint);
    return { joint: this.joint };
  }

  /** Commits a change that also says which joint to choose. */
  apply([figure, joint], merge) {
    this.joint = joint;
    this.commit(figure, merge);
  }

  stepJoint(step) {
    const joints = inOrder(this.flat);
    this.change({ joint: joints.at((joints.indexOf(this.joint) + step) % joints.length) });
  }

  nudge(step) {
    const { flat, joint, tool } = this;
    this.apply(withMove(flat, joint, times(step, NUDGE * sizeOf(flat)), { isWithBranch: tool === "branch" }), `nudge ${joint}`);
  }

  addSegment() {
    const { flat, joint } = this;
    this.apply(withSegment(flat, joint, snapped(flat, onwardFrom(flat, joint, NEW_SEGMENT * sizeOf(flat)))));
  }

  addLeg() {
    this.apply(withNewLeg(this.flat, this.joint));
  }

  split() {
    if (!this.isAtRoot) this.apply(withSplit(this.flat, this.joint));
  }

  remove({ isWithBranch }) {
    if (this.isAtRoot) throw new Error("Everything hangs from this joint, so it cannot be deleted.");
    this.apply(isWithBranch ? withoutBranch(this.flat, this.joint) : withoutJoints(this.flat, [this.joint]));
  }
}
