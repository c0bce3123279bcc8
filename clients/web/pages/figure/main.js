// The figure editor. It shows the workshop for the kind of figure that is open: a person or a creature.
//
// A workshop is {editor, board, elements, undo(), fileError, showRemarks(warnings)}.

import { Connection } from "../shell/connection.js";
import { fill, h } from "../shell/dom.js";
import { mountFrame } from "../shell/frame.js";
import { historyButtons } from "../shell/history.js";
import { creatureWorkshop } from "./creature/workshop.js";
import { filing } from "./filing.js";
import { stage } from "./skeleton.js";
import { Work } from "./work.js";
import { personWorkshop } from "./workshop.js";

const connection = new Connection();
const { main, tools } = mountFrame(connection);
Object.assign(stage, await connection.request("figure_skeleton"));

const work = new Work();
const [person, creature] = [personWorkshop(work, connection), creatureWorkshop(work, connection)];
const workshop = () => (creature.editor.isActive ? creature : person);

function showWorkshop() {
  const { elements, editor } = workshop();
  if (elements[0].isConnected) return;
  main.classList.toggle("creature", creature.editor.isActive);
  fill(main, elements);
  editor.change({});
}

work.history.onChange(showWorkshop);
const { files, send } = filing(work, connection, workshop);
const undo = () => workshop().board.cancelDrag() || workshop().undo();
fill(tools, files, h("span.divider"), historyButtons(work.history, { undo }), h("span.divider"), send);
showWorkshop();
