// The pointer on a creature: it drags new segments out of joints, or moves them.

import { svg } from "../../shell/dom.js";
import { add, between, distance, distanceToSegment, minus } from "../geometry.js";
import { jointsOf, parentOf, placeOf, widthsOf } from "./anatomy.js";
import { snapped, withMove, withSegment } from "./limbs.js";
import { faultyJoints } from "./notices.js";

// In px of the screen.
const DOT = 5.5;
const CHOSEN_DOT = 7;
const REACH = 14;
const SHORTEST_SEGMENT = 10;

export class Builder {
  #editor;
  #board;

  constructor(editor, board) {
    [this.#editor, this.#board] = [editor, board];
  }

  handles() {
    const { flat, joint: chosen, problem } = this.#editor;
    const faulty = faultyJoints(flat, problem);
    return this.#chosenFirst().toReversed().map((joint) => {
      const [cx, cy] = placeOf(flat, joint);
      const classes = `${joint === chosen ? "chosen" : ""} ${faulty.includes(joint) ? "faulty" : ""}`;
      const r = (joint === chosen ? CHOSEN_DOT : DOT) * this.#board.px;
      return svg("circle.joint-dot", { cx, cy, r, class: classes, "data-joint": joint }, svg("title", joint));
    });
  }

  press(at, { shiftKey }) {
    const [editor, { flat, tool }] = [this.#editor, this.#editor];
    const joint = this.#nearest((one) => distance(at, placeOf(flat, one)));
    if (joint === undefined) return this.#board.panning(at, () => this.#chooseSegment(at));
    editor.change({ joint });
    const from = placeOf(flat, joint);
    const grown = (to) => (distance(from, to) < SHORTEST_SEGMENT * this.#board.px ? null : withSegment(flat, joint, snapped(flat, to)));
    const moved = (to) => withMove(flat, joint, minus(snapped(flat, add(from, minus(to, at))), from), { isWithBranch: tool === "branch" });
    let change = null;
    return {
      move(to) {
        change = tool === "add" && !shiftKey ? grown(to) : moved(to);
        editor.joint = change?.[1] ?? joint;
        editor.try(change?.[0] ?? null);
      },
      end: () => change && editor.apply(change),
      cancel: () => (editor.joint = joint),
    };
  }

  /** Of joints that lie on one another, the chosen one is on top. */
  #chosenFirst() {
    return [...new Set([this.#editor.joint, ...Object.keys(jointsOf(this.#editor.flat))])];
  }

  /** The joint for which `gapTo` is least, if that is within reach. */
  #nearest(gapTo) {
    const nearest = this.#chosenFirst().reduce((best, joint) => (gapTo(joint) < gapTo(best) ? joint : best));
    return gapTo(nearest) <= REACH * this.#board.px ? nearest : undefined;
  }

  #chooseSegment(at) {
    const { flat } = this.#editor;
    const joint = this.#nearest((one) => {
      const [from, to] = [placeOf(flat, parentOf(flat, one) ?? one), placeOf(flat, one)];
      if (jointsOf(flat)[one].circle) return Math.max(distance(at, between(from, to)) - distance(from, to) / 2, 0);
      return Math.max(distanceToSegment(at, from, to) - Math.max(...widthsOf(flat, one)) / 2, 0);
    });
    if (joint !== undefined) this.#editor.change({ joint });
  }
}
