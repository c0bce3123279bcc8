// While drawing: the part's shapes, and the paint of the selected one or else of the next.

import { fill, h, set } from "../../shell/dom.js";
import { button, checkField, colorField, section, sliderField } from "../../shell/fields.js";
import { withShape, withShapes } from "../editing.js";
import { ACTOR_COLOR } from "../editor.js";
import { widthOf } from "../mounting.js";
import { paintOf } from "../painting.js";

export const PALETTE = {
  Ink: "#2b3242", Grey: "#8b95a7", White: "#ffffff", "Light skin": "#f3bf98", "Tan skin": "#c68a5e", Brown: "#7a4a2b",
  Red: "#e2553f", Orange: "#f08c2e", Yellow: "#f5c842", Green: "#4caf6e", Teal: "#2aa7a1", Navy: "#2f4a85",
  Purple: "#8a5cc9", Pink: "#ef8fb4",
};
const MOST_LISTED = 200;
const WIDEST_LINE_PX = 300;

export function shapePanel(editor) {
  /** Changes the pen, and the selected shape with it. */
  function paint(keys, { isTrial = false } = {}) {
    const { figure, slot, shape, shapeIndex } = editor;
    const { closed, ...pen } = keys;
    editor.change({ pen: { ...editor.pen, ...pen } });
    if (!shape) return;
    const changed = withShape(figure, slot, shapeIndex, (one) => ({ ...one, ...keys }));
    if (isTrial) editor.try(changed);
    else editor.commit(changed);
  }

  const color = colorField({
    label: "Colour",
    placeholder: "the actor’s",
    onInput: (text) => paint({ color: text }, { isTrial: true }),
    onChange: (text) => paint({ color: text ? hexOf(text) : ACTOR_COLOR }),
  });
  const swatches = Object.entries({ "The actor’s colour": ACTOR_COLOR, ...PALETTE }).map(([title, value]) => {
    const onclick = () => {
      color.setError(null);
      paint({ color: value });
    };
    const keys = { title, "aria-label": title, onclick, style: { backgroundColor: paintOf(value) } };
    return [value, h("button.paint", keys, value === ACTOR_COLOR && "A")];
  });
  const width = sliderField({
    label: "Width",
    min: 1,
    max: WIDEST_LINE_PX,
    onInput: (value) => paint({ width: value }, { isTrial: true }),
    onChange: (value) => paint({ width: value }),
  });
  const closed = checkField({
    label: "Closed and filled",
    onChange(isClosed) {
      const { shape, pen } = editor;
      if (isClosed && shape.points.length < 3) {
        closed.set(false);
        throw new Error("A closed shape needs three points.");
      }
      paint(isClosed ? { closed: true } : { closed: false, width: shape.width ?? pen.width });
    },
  });
  const list = shapeList(editor);

  editor.onChange(() => {
    const { shape, pen, tool } = editor;
    const shown = shape ? (shape.color ?? "#000000") : pen.color;
    color.set(shown === ACTOR_COLOR ? "" : shown);
    for (const [value, swatch] of swatches) set(swatch, { "aria-pressed": value === shown });
    width.set(shape && !shape.closed ? widthOf(shape) : pen.width);
    width.setDisabled(Boolean(shape?.closed) && tool !== "line");
    closed.set(shape?.closed);
    set(closed.element, { hidden: !shape });
  });
  const palette = h("div.palette", swatches.map(([, swatch]) => swatch));
  return h("div", section("Paint", palette, color.element, width.element, closed.element), section("Shapes", list));
}

/** Front to back, as in any drawing program. */
function shapeList(editor) {
  const rearrange = (change, shapeIndex) => {
    editor.commit(withShapes(editor.figure, editor.slot, change));
    editor.select(editor.slot, shapeIndex);
  };
  const move = (step) => {
    const { shape, shapeIndex } = editor;
    rearrange((shapes) => shapes.toSpliced(shapeIndex, 1).toSpliced(shapeIndex + step, 0, shape), shapeIndex + step);
  };
  const copy = () => rearrange((shapes) => shapes.toSpliced(editor.shapeIndex, 0, editor.shape), editor.shapeIndex + 1);
  const remove = () => rearrange((shapes) => shapes.toSpliced(editor.shapeIndex, 1), null);
  const [forward, back, ...others] = [
    button({ icon: "up", title: "Bring forward", onClick: () => move(1) }),
    button({ icon: "down", title: "Send back", onClick: () => move(-1) }),
    button({ icon: "copy", title: "Duplicate", onClick: copy }),
    button({ icon: "trash", title: "Delete the shape", key: "delete", onClick: remove }),
  ];
  const rows = h("div.list.shapes", { role: "group", "aria-label": "Shapes" });
  let listed = null;

  const row = (shape, index) =>
    h(
      "button.item",
      { "data-index": index, onclick: () => editor.change({ tool: "select", shapeIndex: index, point: null }) },
      h("span.swatch", { style: { backgroundColor: paintOf(shape.color) } }),
      h("span.grow", shape.closed ? "Shape" : shape.points.length > 1 ? "Line" : "Dot"),
      h("span.muted", `${shape.points.length} ${shape.points.length === 1 ? "point" : "points"}`),
    );

  editor.onChange(() => {
    const { shapes, shape, shapeIndex } = editor;
    const summary = String(shapes.slice(-MOST_LISTED).map(({ color, closed, points }) => [color, closed, points.length]));
    if (listed !== (listed = `${shapes.length} ${summary}`)) {
      const hidden = Math.max(shapes.length - MOST_LISTED, 0);
      const note = hidden ? `${hidden} more lie behind these.` : !shapes.length && "Nothing yet. Pick a tool, and draw over the guide.";
      fill(rows, shapes.slice(hidden).map((one, index) => row(one, hidden + index)).reverse(), note && h("p.hint", note));
    }
    for (const one of rows.querySelectorAll("button")) set(one, { "aria-current": Number(one.dataset.index) === shapeIndex });
    set(forward, { disabled: !shape || shapeIndex === shapes.length - 1 });
    set(back, { disabled: !shape || shapeIndex === 0 });
    for (const one of others) set(one, { disabled: !shape });
  });
  return [h("div.row", forward, back, ...others), rows];
}

/** The file gets what this browser makes of a CSS colour. */
export function hexOf(text) {
  if (text.toLowerCase() === ACTOR_COLOR.toLowerCase()) return ACTOR_COLOR;
  if (/^#([\da-f]{6}|[\da-f]{8})$/i.test(text)) return text.toLowerCase();
  if (!CSS.supports("color", text)) throw new Error(`"${text}" is not a colour. Try a name such as tomato, or #ff6347.`);
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.fillStyle = text;
  pen.fillRect(0, 0, 1, 1);
  const hex = [...pen.getImageData(0, 0, 1, 1).data].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return `#${hex.endsWith("ff") ? hex.slice(0, 6) : hex}`;
}
