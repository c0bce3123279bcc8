// The left panel: the parts, the springs, and what belongs to the whole figure.

import { fill, h, refill, set } from "../../shell/dom.js";
import { button, checkField, colorField, errorLine, numberField, section, sliderField, textField } from "../../shell/fields.js";
import { withLength, withNewSpring } from "../editing.js";
import { ACTOR_COLOR } from "../editor.js";
import { isEmpty, shapesOf } from "../mounting.js";
import { bonesOf, kindOf, newer, stage, titleOf } from "../skeleton.js";
import { drawnIn, isOwn, springsOf, upgraded } from "../views.js";
import { hexOf } from "./shapes.js";

const BONE_RANGE_PX = { min: 1, max: 5000 };
const NAME_CHARACTERS = 80;
const WITHOUT = { shoulders: "none", hips: "none" }; // any other that is left out is measured from the drawing

export function figurePanel(editor) {
  const { name, face, notes, ...reports } = wholeFigureFields(editor);
  const element = h(
    "aside.sidebar.figure-panel",
    section("Figure", name, face, notes),
    section("Parts", slotList(editor, "Parts", () => bonesOf(editor.figure).map((bone) => ({ bone, spring: null })))),
    section("Springs", springList(editor)),
    section("Hands", handFields(editor)),
    section("Proportions", proportionFields(editor)),
  );
  return { element, ...reports };
}

/** What a person and a creature both have. `notes` is where `fileError` and `showRemarks` tell of the file as a whole. */
export function wholeFigureFields(editor) {
  const [fileError, remarks] = [errorLine(), h("div.stack")];
  const name = textField({
    label: "Name",
    onChange(text) {
      if (!text.trim()) throw new Error("A figure needs a name.");
      if (text.length > NAME_CHARACTERS) throw new Error(`A name may have ${NAME_CHARACTERS} characters.`);
      editor.commit({ ...editor.figure, name: text.trim() });
    },
  });
  const face = checkField({
    label: "A face that blinks and talks",
    onChange: (isOn) => editor.commit({ ...editor.figure, face: isOn ? {} : undefined }),
  });
  editor.onChange(() => {
    name.set(editor.figure.name);
    face.set(Boolean(editor.figure.face));
  });

  const showRemarks = (warnings) => set(fill(remarks, warnings.map((text) => h("p.warning", text))), { hidden: !warnings.length });
  showRemarks([]);
  return { name: name.element, face: face.element, notes: [fileError.element, remarks], fileError, showRemarks };
}

/** A row for each of `listed()`, which says what is drawn for it in the view that is shown. */
function slotList(editor, label, listed) {
  const list = h("div.list", { role: "group", "aria-label": label });
  let [rows, known] = [[], null];
  editor.onChange(() => {
    const { figure, view } = editor;
    if (known !== (known = JSON.stringify(listed()))) {
      rows = listed().map((slot) => {
        const count = h("span.badge");
        const title = h("span.grow", titleOf(slot.spring ?? slot.bone));
        return { slot, count, row: h("button.item", { onclick: () => editor.select(slot) }, title, count) };
      });
      refill(list, rows.map(({ row }) => row));
    }
    for (const { slot, count, row } of rows) {
      const shapes = shapesOf(drawnIn(figure, { ...slot, view })).length;
      const isPosed = !slot.spring && kindOf(slot.bone) === "hand" && newer(figure, figure.hands);
      const text = !shapes ? (isPosed ? "automatic" : "empty") : isOwn(figure, { ...slot, view }) ? String(shapes) : "as front";
      set(row, { "aria-current": slot.bone === editor.bone && slot.spring === editor.spring });
      set(fill(count, text), { title: shapes ? "Shapes" : "Nothing is drawn for this part" });
    }
  });
  return list;
}

function springList(editor) {
  const listed = () => Object.entries(springsOf(editor.figure)).map(([spring, { part }]) => ({ bone: part, spring }));
  const add = button({
    icon: "plus",
    label: "Add a spring",
    title: "Hair, a tail, a cape or a skirt, which swings from the chosen part",
    onClick() {
      editor.change({ view: "front", mode: "draw", tool: "select" });
      const [figure, spring] = withNewSpring(editor.figure, editor.bone, editor.places[editor.bone], editor.pen.color);
      editor.commit(figure);
      editor.select({ bone: editor.bone, spring });
    },
  });
  editor.onChange(() => set(add, { disabled: isEmpty(editor.figure.parts[editor.bone]) || listed().length >= stage.most_springs }));
  return [slotList(editor, "Springs", listed), add];
}

function handFields(editor) {
  const commit = (hands) => editor.commit({ ...upgraded(editor.figure), hands });
  const drawn = checkField({ label: "Hands that point and grip", onChange: (isOn) => commit(isOn ? { color: ACTOR_COLOR } : undefined) });
  const color = colorField({
    label: "Skin",
    placeholder: "the actor’s",
    onChange: (text) => commit({ ...editor.figure.hands, color: text ? hexOf(text) : ACTOR_COLOR }),
  });
  const thickness = sliderField({
    label: "Thickness",
    min: 25,
    max: 400,
    unit: "%",
    onChange: (percent) => commit({ ...editor.figure.hands, thickness: percent / 100 }),
  });
  editor.onChange(() => {
    const hands = newer(editor.figure, editor.figure.hands);
    drawn.set(Boolean(hands));
    color.set(hands?.color === ACTOR_COLOR ? "" : hands?.color);
    thickness.set(100 * (hands?.thickness ?? 1));
    for (const { element } of [color, thickness]) set(element, { hidden: !hands });
  });
  return [drawn.element, color.element, thickness.element];
}

function proportionFields(editor) {
  return [...Object.keys(stage.proportions), ...stage.optional_proportions].map((kind) => {
    const optional = !(kind in stage.proportions);
    const field = numberField({
      label: titleOf(kind),
      unit: "px",
      ...BONE_RANGE_PX,
      optional,
      placeholder: optional ? (WITHOUT[kind] ?? "as drawn") : null,
      onChange: (length) => editor.commit(withLength(editor.figure, kind, length)),
    });
    editor.onChange(() => field.set(editor.figure.proportions?.[kind] ?? stage.proportions[kind]));
    return field.element;
  });
}
