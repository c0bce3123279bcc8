// The bars above and below the board, and the keys that go with them.

import { fill, h, set } from "../shell/dom.js";
import { attempt, button, segmented } from "../shell/fields.js";
import { times } from "./geometry.js";
import { isEmpty } from "./mounting.js";
import { VIEWS, bonesOf, titleOf } from "./skeleton.js";
import { isOwn } from "./views.js";

const TOOLS = {
  select: ["Select", "pointer", "v", "Drag a shape or its points. Drag a small dot to add a point."],
  line: ["Line", "line", "l", "Click point by point and press Enter, or drag to draw freehand."],
  shape: ["Closed shape", "shape", "s", "Click point by point and end on the first, or drag to draw freehand."],
  ellipse: ["Ellipse", "circle", "e", "Drag from corner to corner. Shift makes a circle."],
};
const ASSEMBLING = "Drag a part to move it, its knob to turn it, its box to scale it. Shift turns in steps.";
const STANDING_IN = "The front stands in for this view until you change it.";
const NO_FRONT = "Draw this part from the front first.";
const CHAIN = "Drag the green joints to lay the chain along the shapes.";
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
const LONG_NUDGE = 10;
const ZOOM_STEP = 1.4;

export function toolbar(editor, board) {
  const modes = segmented({
    label: "Mode",
    options: [["draw", "Draw", { key: "d" }], ["assemble", "Assemble", { key: "a" }]],
    onChange: (mode) => editor.change({ mode }),
  });
  const tools = segmented({
    label: "Tool",
    options: Object.entries(TOOLS).map(([tool, [title, icon, key]]) => [tool, title, { icon, key, iconOnly: true }]),
    onChange: (tool) => pickTool(editor, tool),
  });
  const views = segmented({
    label: "Seen from",
    options: VIEWS.map((view, index) => [view, titleOf(view), { key: String(index + 1) }]),
    onChange: (view) => pickView(editor, view),
  });
  editor.onChange(() => {
    modes.set(editor.mode);
    tools.set(editor.tool);
    views.set(editor.view);
    set(tools.element, { hidden: editor.mode !== "draw" });
  });
  return h("div.toolbar", modes.element, tools.element, views.element, zoomButtons(board));
}

export function zoomButtons(board) {
  return h(
    "div.zooms",
    button({ icon: "minus", title: "Zoom out", key: "-", onClick: () => board.zoom(1 / ZOOM_STEP) }),
    button({ icon: "plus", title: "Zoom in", key: "+", onClick: () => board.zoom(ZOOM_STEP) }),
    button({ icon: "fit", title: "Fit the figure", key: "f", onClick: () => board.fit() }),
  );
}

export function statusbar(editor) {
  const [part, hint] = [h("strong"), h("span")];
  editor.onChange(() => {
    fill(part, titleOf(editor.spring ?? editor.bone));
    fill(hint, hintFor(editor));
  });
  return h("div.statusbar", h("span.clip", part, hint));
}

function hintFor({ figure, slot, mode, tool, shape }) {
  if (slot.view !== "front" && isEmpty(figure.parts[slot.bone])) return NO_FRONT;
  if (!isOwn(figure, slot)) return STANDING_IN;
  if (slot.spring && tool === "select" && !shape) return CHAIN;
  return mode === "draw" ? TOOLS[tool][3] : ASSEMBLING;
}

export function bindKeys(editor, board, { pen, selector, assembler }) {
  const shortcut = editor.shortcut;
  const stepPart = (step) => {
    const bones = bonesOf(editor.figure);
    editor.select({ bone: bones.at((bones.indexOf(editor.bone) + step) % bones.length) });
  };
  const escape = () => {
    if (board.cancelDrag()) return;
    if (pen.isDrawing) pen.cancel();
    else if (editor.tool !== "select") editor.change({ tool: "select" });
    else editor.select(editor.slot, editor.point ? editor.shapeIndex : null);
  };
  shortcut("d", "Draw", () => editor.change({ mode: "draw" }));
  shortcut("a", "Assemble", () => editor.change({ mode: "assemble" }));
  for (const [tool, [title, , key]] of Object.entries(TOOLS)) shortcut(key, title, () => pickTool(editor, tool));
  shortcut(["1", "2", "3"], "The front, the side or the back", ({ key }) => pickView(editor, VIEWS[key - 1]));
  shortcut("enter", "Finish the shape", () => pen.isDrawing && attempt(() => pen.finish()));
  shortcut("escape", "Drop it, or the selection", escape);
  shortcut(["delete", "backspace"], "Delete the point or the shape", () => (pen.isDrawing ? pen.takeBack() : selector.remove()));
  shortcut(["[", "]"], "The part before, or after", ({ key }) => stepPart(key === "[" ? -1 : 1));
  shortcut([",", "."], "The point before, or after", ({ key }) => selector.stepPoint(key === "," ? -1 : 1));
  bindBoardKeys(editor, board, (step) => (editor.mode === "draw" ? selector : assembler).nudge(step));
  shortcut("shift+f", "Fit the part", () => board.fit(editor.bone));
}

/** The arrows, which give `onNudge` a step, and the keys that zoom. */
export function bindBoardKeys({ shortcut }, board, onNudge) {
  const nudge = ({ key, shiftKey }) => onNudge(times(ARROWS[key.toLowerCase()], shiftKey ? LONG_NUDGE : 1));
  shortcut(Object.keys(ARROWS), `Nudge; with Shift, ${LONG_NUDGE} times as far`, nudge);
  shortcut(Object.keys(ARROWS).map((key) => `shift+${key}`), null, nudge);
  shortcut(["+", "=", "-"], "Zoom", ({ key }) => board.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP));
  shortcut("f", "Fit the figure", () => board.fit());
}

function pickView(editor, view) {
  editor.change({ view, shapeIndex: null });
}

/** Paint that is chosen next is then for the new shape, and not for the last. */
function pickTool(editor, tool) {
  editor.change({ mode: "draw", tool, ...(tool !== "select" && { shapeIndex: null }) });
}
