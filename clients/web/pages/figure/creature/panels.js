// The side panels for a creature: the whole figure and its joints on the left, and the chosen segment on the right.

import { fill, h, set } from "../../shell/dom.js";
import { button, checkField, colorField, numberField, section, segmented, selectField, sliderField, textField } from "../../shell/fields.js";
import { wholeFigureFields } from "../panels/figure.js";
import { PALETTE, hexOf } from "../panels/shapes.js";
import { titleOf } from "../skeleton.js";
import { chainsOf, headOf, inOrder, jointsOf, limbOf, lineTo, partsOn, sizeOf, trunkOf, usualWidth, widthsOf } from "./anatomy.js";
import { withJointNamed, withStyle } from "./editing.js";
import { omitted } from "./flattening.js";
import { withMirror, withRole } from "./limbs.js";
import { paintOf } from "./painting.js";
import { rounding } from "./skinning.js";

const HEIGHT_M = { min: 0.1, max: 100 };
const WIDTH = { min: 0, max: 100, step: 0.5, unit: "%" }; // of the figure's size
const ROLES = ["leg", "arm", "wing", "tail", "ear", "jaw"];
const MOST_INDENTS = 4;

export function creaturePanel(editor) {
  const { name, face, notes, ...reports } = wholeFigureFields(editor);
  const commit = (keys) => editor.commit({ ...editor.figure, ...keys });
  const height = numberField({ label: "Height", unit: "m", ...HEIGHT_M, optional: true, placeholder: "1", onChange: (metres) => commit({ height: metres ?? undefined }) });
  const coat = colorField({
    label: "Coat",
    placeholder: "auto",
    onInput: (color) => editor.try({ ...editor.figure, color }),
    onChange: (text) => commit({ color: text ? hexOf(text) : undefined }),
  });
  const lines = widthField(editor, "Lines", (width) => ({ ...editor.figure, width }));
  editor.onChange(() => {
    height.set(editor.figure.height);
    coat.set(editor.figure.color);
    lines.show(editor.figure.width ?? usualWidth(editor.flat));
  });
  const whole = section("Creature", name, height.element, coat.element, lines.element, face, notes);
  return { element: h("aside.sidebar.figure-panel", whole, section("Joints", jointList(editor))), ...reports };
}

export function segmentPanel(editor) {
  const name = textField({ label: "Joint", onChange: (text) => editor.apply(withJointNamed(editor.flat, editor.joint, text.trim())) });
  const role = selectField({ label: "Part of", options: [], onChange: (value) => editor.apply(withRole(editor.flat, editor.joint, value)) });
  const mirror = checkField({
    label: "A left one and a right one",
    onChange: (isOn) => editor.commit(withMirror(editor.flat, limbOf(editor.flat, editor.joint), isOn)),
  });
  const looks = h("div.stack", lookFields(editor));
  const split = button({ label: "Split", title: "Put a joint in the middle", key: "s", onClick: () => editor.split() });
  const remove = button({ icon: "trash", title: "Delete it, with all that hangs from it", key: "delete", onClick: () => editor.remove({ isWithBranch: true }) });
  const actions = h(
    "div.row",
    button({ label: "Extend", title: "Add a segment from this joint", key: "n", onClick: () => editor.addSegment() }),
    button({ label: "Add legs", title: "From this joint to the ground", key: "l", onClick: () => editor.addLeg() }),
    split,
    remove,
  );

  let [shownFor, offered] = [];
  editor.onChange(() => {
    const { flat, joint, isAtRoot } = editor;
    const limb = chainsOf(flat)[limbOf(flat, joint)];
    if (shownFor !== (shownFor = joint)) for (const field of [name, role]) field.setError(null);
    const [isHead, isTrunk] = [joint === headOf(flat), trunkOf(flat).includes(joint)];
    const options = [!isHead && [null, "The body"], ["head", "The head"], ...(isTrunk ? [] : ROLES.map((one) => [one, titleOf(one)]))].filter(Boolean);
    if (offered !== (offered = String(options))) role.setOptions(options);
    name.set(joint);
    role.set(limb?.role ?? (isHead ? "head" : null));
    role.setDisabled(isAtRoot);
    mirror.set(limb?.mirror);
    set(mirror.element, { hidden: !limb });
    set(looks, { hidden: isAtRoot });
    for (const one of [split, remove]) set(one, { disabled: isAtRoot });
  });
  return section("Segment", actions, name.element, role.element, mirror.element, looks);
}

/** How the chosen segment is drawn. */
function lookFields(editor) {
  const styled = (keys) => withStyle(editor.flat, editor.joint, keys);
  const widths = () => widthsOf(editor.flat, editor.joint);
  const withWidths = (start, end) => styled({ width: start === end ? start : [start, end] });
  const shape = segmented({
    label: "Shape",
    options: [[false, "Line", { icon: "minus" }], [true, "Circle", { icon: "circle", key: "c" }]],
    onChange: (isCircle) => editor.commit(styled({ circle: isCircle || undefined })),
  });
  const width = widthField(editor, "Width", (start) => withWidths(start, widths()[0] === widths()[1] ? start : widths()[1]));
  const tip = widthField(editor, "At its tip", (end) => withWidths(widths()[0], end));
  const color = colorField({
    label: "Colour",
    placeholder: "the coat’s",
    onInput: (text) => editor.try(styled({ color: text })),
    onChange: (text) => editor.commit(styled({ color: text ? hexOf(text) : undefined })),
  });
  const swatches = Object.entries({ "The coat’s colour": undefined, ...PALETTE }).map(([title, value]) => {
    const onclick = () => {
      color.setError(null);
      editor.commit(styled({ color: value }));
    };
    return [value, h("button.paint", { title, "aria-label": title, onclick }, !value && "C")];
  });
  const strip = () => editor.commit({ ...editor.figure, parts: omitted(editor.figure.parts, partsOn(editor.flat, editor.joint)) });
  const [about, covering] = [h("p.hint.grow"), button({ label: "Remove", title: "Remove that part", class: "small", onClick: strip })];
  const drawn = h("div.row", about, covering);

  editor.onChange(() => {
    const { flat, joint } = editor;
    const [own, parts] = [jointsOf(flat)[joint], partsOn(flat, joint)];
    shape.set(Boolean(own.circle));
    [width, tip].forEach((field, end) => set(field.show(widths()[end]), { hidden: Boolean(own.circle) }));
    color.set(own.color);
    for (const [value, swatch] of swatches) set(swatch, { "aria-pressed": value === own.color, style: { backgroundColor: paintOf(flat, value) } });
    fill(about, `Under the part “${parts.join("”, “")}”`);
    set(drawn, { hidden: !parts.length });
  });
  return [drawn, shape.element, width.element, tip.element, color.element, h("div.palette", swatches.map(([, swatch]) => swatch))];
}

/** A slider in hundredths of the figure's size. `changed` gets a width in the figure's own unit, as `show` does. */
function widthField(editor, label, changed) {
  const figureFor = (percent) => changed(rounding(editor.flat)((percent / 100) * sizeOf(editor.flat)));
  const field = sliderField({ label, ...WIDTH, onInput: (percent) => editor.try(figureFor(percent)), onChange: (percent) => editor.commit(figureFor(percent), label) });
  const show = (width) => {
    field.set(Math.round((1000 * width) / sizeOf(editor.flat)) / 10);
    return field.element;
  };
  return { element: field.element, show };
}

/** The trunk down the left, and each branch indented under the joint that it hangs from. */
function jointList(editor) {
  const list = h("div.list.joints", { role: "group", "aria-label": "Joints" });
  let [rows, known, chosen] = [[], null, null];
  editor.onChange(() => {
    const entries = listed(editor.flat);
    if (known !== (known = JSON.stringify(entries))) {
      const hadFocus = list.contains(document.activeElement);
      rows = entries.map(({ joint, depth, badge }) => {
        const keys = { onclick: () => editor.change({ joint }), style: { "--depth": depth } };
        return [joint, h("button.item", keys, h("span.grow.clip", joint), badge && h("span.badge", badge))];
      });
      fill(list, rows.map(([, row]) => row));
      if (hadFocus) new Map(rows).get(editor.joint).focus();
    }
    for (const [joint, row] of rows) set(row, { "aria-current": joint === editor.joint });
    const isBesideTheBoard = getComputedStyle(list.closest(".sidebar")).overflowY === "auto";
    if (chosen !== (chosen = editor.joint) && isBesideTheBoard) new Map(rows).get(chosen).scrollIntoView({ block: "nearest" });
  });
  return list;
}

function listed(figure) {
  const trunk = trunkOf(figure);
  return inOrder(figure).map((joint) => {
    const outer = lineTo(figure, joint).filter((one) => !trunk.includes(one));
    const limb = chainsOf(figure)[limbOf(figure, joint)];
    const startsALimb = limb && limbOf(figure, jointsOf(figure)[joint].parent) !== limbOf(figure, joint);
    return { joint, depth: Math.min(outer.length, MOST_INDENTS), badge: startsALimb ? limb.role + (limb.mirror ? "s" : "") : null };
  });
}
