// The board, the tools and the panels for a creature, which is built from segments as in Pivot.
//
// The figure is the tree of its .stk file. flattening.js gives any creature in the form that is edited, and anatomy.js
// answers questions about that. editing.js and limbs.js change it, and skinning.js keeps its drawn parts in place.

import { fill, h } from "../../shell/dom.js";
import { attempt, segmented } from "../../shell/fields.js";
import { Board } from "../board.js";
import { previewPanel } from "../panels/preview.js";
import { bindBoardKeys, zoomButtons } from "../toolbar.js";
import { jointsOf } from "./anatomy.js";
import { Builder } from "./builder.js";
import { withStyle } from "./editing.js";
import { CreatureEditor } from "./editor.js";
import { notices } from "./notices.js";
import { creatureScenery } from "./painting.js";
import { creaturePanel, segmentPanel } from "./panels.js";

const PREVIEWS = [["walk", "Walk"], ["run", "Run"], ["fall", "Fall"], ["turn", "Turn"]];
const TOOLS = {
  add: ["Add segment", "plus", "a", "Drag out of any joint to add a segment. Hold Shift to move the joint instead."],
  joint: ["Move joint", "pointer", "v", "Drag a joint. Those round it stay where they are."],
  branch: ["Move branch", "line", "b", "Drag a joint, and all that hangs from it comes along."],
};

export function creatureWorkshop(work, connection) {
  const editor = new CreatureEditor(work);
  const board = new Board(editor, () => builder, creatureScenery(editor));
  const builder = new Builder(editor, board);
  board.element.append(notices(editor));
  bindKeys(editor, board);

  const tools = segmented({
    label: "Tool",
    options: Object.entries(TOOLS).map(([tool, [title, icon, key]]) => [tool, title, { icon, key }]),
    onChange: (tool) => editor.change({ tool }),
  });
  const [chosen, hint] = [h("strong", { "aria-live": "polite" }), h("span")];
  editor.onChange(() => {
    tools.set(editor.tool);
    if (chosen.textContent !== editor.joint) fill(chosen, editor.joint);
    fill(hint, TOOLS[editor.tool][3]);
  });

  const { element: left, ...reports } = creaturePanel(editor);
  const elements = [
    left,
    h("div.workspace", h("div.toolbar", tools.element, zoomButtons(board)), board.element, h("div.statusbar", h("span.clip", chosen, hint))),
    h("aside.sidebar", previewPanel(editor, connection, PREVIEWS), segmentPanel(editor)),
  ];
  return { editor, board, elements, undo: () => editor.history.undo(), ...reports };
}

function bindKeys(editor, board) {
  const { shortcut } = editor;
  /** An edit by key ends any drag first, which would otherwise undo it. */
  const editing = (edit) => (event) => {
    board.cancelDrag();
    attempt(() => edit(event));
  };
  const toggleCircle = () => {
    const { flat, joint } = editor;
    if (!editor.isAtRoot) editor.commit(withStyle(flat, joint, { circle: !jointsOf(flat)[joint].circle || undefined }));
  };
  for (const [tool, [title, , key]] of Object.entries(TOOLS)) shortcut(key, title, () => editor.change({ tool }));
  shortcut(["[", "]"], "The joint before, or after", ({ key }) => editor.stepJoint(key === "[" ? -1 : 1));
  shortcut("n", "A new segment from the joint", editing(() => editor.addSegment()));
  shortcut("l", "Legs from the joint to the ground", editing(() => editor.addLeg()));
  shortcut("s", "Split the segment", editing(() => editor.split()));
  shortcut("c", "A circle, or a line", editing(toggleCircle));
  shortcut(["delete", "backspace"], "Delete the branch", editing(() => editor.remove({ isWithBranch: true })));
  shortcut(["shift+delete", "shift+backspace"], "Delete the joint alone", editing(() => editor.remove({ isWithBranch: false })));
  shortcut("escape", "Drop the drag", () => void board.cancelDrag());
  bindBoardKeys(editor, board, editing((step) => editor.nudge(step)));
}
