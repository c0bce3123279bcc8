// What is wrong with a creature, or what to do next, shown over the board.

import { h, refill } from "../../shell/dom.js";
import { errorLine } from "../../shell/fields.js";
import { bonesOf, bonesOfPart, chainsOf, hasJoint, headOf, legsOf } from "./anatomy.js";
import { doubtsAbout } from "./limbs.js";

const NO_LEGS = "Drag from a joint down to the ground, and it has legs to walk on.";
const WHICH_SKELETON = /^in the skeleton ".*?": /;
const MOST_DOUBTS = 2;

/** The joints that the gateway's error is about, as far as its path tells. */
export function faultyJoints(figure, problem) {
  const [top, kind, name] = problem?.path ?? [];
  if (top === "face") return [headOf(figure)];
  if (top === "parts" && kind !== undefined) return bonesOfPart(figure, kind);
  if (kind === "chains" && Object.hasOwn(chainsOf(figure), name)) return bonesOf(chainsOf(figure)[name]);
  return kind === "joints" && hasJoint(figure, name) ? [name] : [];
}

export function notices(editor) {
  const [error, others] = [errorLine(), h("div.stack", { role: "status" })];
  let shown;
  editor.onChange(() => {
    const { flat, problem } = editor;
    if (shown !== (shown = problem?.detail)) error.show(shown && sentence(shown.replace(WHICH_SKELETON, "")));
    const doubts = doubtsAbout(flat).slice(0, MOST_DOUBTS).map((text) => h("p.warning", text));
    refill(others, doubts, !problem && !legsOf(flat).length && h("p.advice", NO_LEGS));
  });
  return h("div.stack.notices", error.element, others);
}

const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
