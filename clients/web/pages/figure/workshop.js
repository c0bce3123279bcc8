// The board, the tools and the panels for a person.

import { fill, h, set } from "../shell/dom.js";
import { button } from "../shell/fields.js";
import { Assembler } from "./assembler.js";
import { Board } from "./board.js";
import { copiedToTwin } from "./editing.js";
import { Editor } from "./editor.js";
import { isEmpty } from "./mounting.js";
import { personScenery } from "./painting.js";
import { figurePanel } from "./panels/figure.js";
import { mountPanel } from "./panels/mount.js";
import { previewPanel } from "./panels/preview.js";
import { shapePanel } from "./panels/shapes.js";
import { springPanel } from "./panels/spring.js";
import { Pen } from "./pen.js";
import { Selector } from "./selector.js";
import { titleOf, twinOf } from "./skeleton.js";
import { bindKeys, statusbar, toolbar } from "./toolbar.js";
import { isOwn, withoutView } from "./views.js";

const PREVIEWS = [["walk", "Walk"], ["turn", "Turn round"]];

export function personWorkshop(work, connection) {
  const editor = new Editor(work);
  const toolOf = () => (editor.mode === "assemble" ? assembler : editor.tool === "select" ? selector : pen);
  const board = new Board(editor, toolOf, personScenery(editor));
  const [pen, selector, assembler] = [Pen, Selector, Assembler].map((Tool) => new Tool(editor, board));
  bindKeys(editor, board, { pen, selector, assembler });

  const { element: left, ...reports } = figurePanel(editor);
  const panels = { draw: shapePanel(editor), assemble: mountPanel(editor) };
  const twin = button({ label: "Copy", onClick: () => editor.commit(copiedToTwin(editor.figure, editor.bone)) });
  const forget = button({ label: "Remove this view", onClick: () => editor.commit(withoutView(editor.figure, editor.slot)) });
  editor.onChange(() => {
    set(forget, { hidden: editor.view === "front" || !isOwn(editor.figure, editor.slot) });
    for (const [mode, panel] of Object.entries(panels)) set(panel, { hidden: mode !== editor.mode });
    const label = !editor.spring && twinOf(editor.bone) && `Copy to the ${titleOf(twinOf(editor.bone)).toLowerCase()}`;
    set(fill(twin, label), { hidden: !label, "aria-label": label, disabled: isEmpty(editor.figure.parts[editor.bone]) });
  });

  const preview = previewPanel(editor, connection, PREVIEWS);
  const elements = [
    left,
    h("div.workspace", toolbar(editor, board), board.element, statusbar(editor)),
    h("aside.sidebar", preview, springPanel(editor), Object.values(panels), h("div.stack.twin", twin, forget)),
  ];
  return { editor, board, elements, undo: () => (pen.isDrawing ? pen.takeBack() : editor.history.undo()), ...reports };
}
