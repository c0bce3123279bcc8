// Figures in and out: the built-in ones, files, and the live stage.

import { openDialog, toast } from "../shell/dialogs.js";
import { h } from "../shell/dom.js";
import { button } from "../shell/fields.js";
import { bytesOf, onFileDrop, pickFiles, saveFile } from "../shell/files.js";
import { shortcut } from "../shell/keys.js";
import { latest } from "../shell/latest.js";
import { blankCreature } from "./creature/editing.js";
import { blankFigure } from "./editing.js";
import { titleOf } from "./skeleton.js";

const FIRST_FIGURE = "hat";
const LARGEST_FILE_BYTES = 16 * 1024 * 1024;

/**
 * Gives the buttons. `workshop()` is the one for the figure that is open. Opening another is a step of the history, so
 * it loses nothing that Undo cannot bring back.
 */
export function filing(work, connection, workshop) {
  const { history } = work;
  const reporting = (task) => async (...args) => {
    try {
      await task(...args);
      workshop().fileError.show();
    } catch (error) {
      workshop().fileError.show(error.message);
      workshop().fileError.element.scrollIntoView({ block: "nearest" });
    }
  };

  function begin({ figure, warnings = [] }, how = "commit") {
    history[how](figure);
    const { editor, board, showRemarks } = workshop();
    editor.startAfresh();
    showRemarks(warnings);
    board.fit();
  }

  async function builtIn(name) {
    return connection.request("figure_open", { name: `${name}.stk`, data: await connection.request("figure_file", { name }) });
  }

  const open = reporting(async ([file]) => {
    if (!file) return;
    if (file.size > LARGEST_FILE_BYTES) throw new Error(`${file.name}: a figure's file has a limit of 16 MiB`);
    begin(await connection.request("figure_open", { name: file.name, data: await bytesOf(file) }));
  });
  const pick = async () => open(await pickFiles(".stk,.svg,.json"));

  const stem = () => history.state.name.replace(/[^\p{L}\p{N}_-]+/gu, "_").replace(/^_|_$/g, "") || "figure";
  const written = () => {
    document.activeElement.blur(); // so that what is half typed counts
    return connection.request("figure_write", { figure: history.state });
  };
  const save = reporting(async () => {
    const text = await written();
    saveFile(`${stem()}.stk`, text, "application/json");
  });
  const send = reporting(async () => {
    const text = await written();
    const [name, figure] = [stem(), `${stem()}.stk`];
    await connection.upload(figure, text);
    const { created } = await connection.request("spawn", { name, figure, if_exists: "keep" });
    if (!created) await connection.request("update", { name, figure });
    toast(created ? `“${name}” is on the stage.` : `“${name}” on the stage is now this figure.`);
  });

  async function choose() {
    const choice = (title, about, make) => {
      const onclick = reporting(async () => {
        dialog.close();
        begin(await make());
      });
      return h("button.item", { onclick }, h("strong", title), h("span.muted.clip", about));
    };
    const blank = choice("Blank", "Only the guide", () => ({ figure: blankFigure() }));
    const creature = choice("Creature", "A back and a head, to drag limbs out of", () => ({ figure: blankCreature() }));
    const list = h("div.list.starts", blank, creature);
    const dialog = openDialog("Start from", list);
    const known = Object.entries(await connection.request("figures"));
    list.append(...known.map(([name, about]) => choice(titleOf(name), about, () => builtIn(name))));
  }

  const check = latest(async (figure) => {
    const found = await connection.request("figure_check", { figure }).then(
      (report) => ({ report, problem: null }),
      (problem) => ({ problem: problem.code === "bad_input" ? problem : null }),
    );
    if (figure === history.state) workshop().editor.change(found);
  });
  history.onChange(check);
  connection.on("reconnected", () => check(history.state));
  if (!work.isFresh) check(history.state);
  else reporting(async () => {
    const first = await builtIn(FIRST_FIGURE);
    if (work.isFresh) begin(first, "reset");
  })();

  onFileDrop(open);
  shortcut("mod+o", "Open a figure", () => void pick());
  shortcut("mod+s", "Save it", () => void save());
  return {
    files: [
      button({ icon: "file", label: "New", kind: "quiet", onClick: choose }),
      button({ icon: "open", label: "Open", title: "Open a .stk or SVG file", key: "mod+o", kind: "quiet", onClick: pick }),
      button({ icon: "download", label: "Save", title: "Save as .stk", key: "mod+s", kind: "quiet", onClick: save }),
    ],
    send: button({ icon: "person", label: "Put on stage", onClick: send }),
  };
}
