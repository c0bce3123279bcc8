// The figure's mounted shapes, its face and the guide, as SVG in the board's units.

import { fill, svg, uniqueId } from "../shell/dom.js";
import { ACTOR_COLOR } from "./editor.js";
import { add, angleOf, apply, between, distance, minus, turn } from "./geometry.js";
import { isEmpty, ringsOf, shapesOf, widthOf } from "./mounting.js";
import { backToFront, bonesOf, kindOf, newer, posed } from "./skeleton.js";
import { drawnIn, mapOf, springsOf, springsOn } from "./views.js";

export const STAND_IN_COLOR = "#5b8fd9"; // for the actor's, as in the SVG template
const GUIDE_WIDTH = 44;
const GUIDE_HEAD_RADIUS = 96;
const GUIDE_REACH = 60;
const HEADROOM = 220;
const THINNEST = 1.5;
const SIDE_SPACING = 0.76; // what is left of the eyes' spacing in profile
const PALM_WIDTH = 0.5; // in lengths of the hand

export const paintOf = (color) => (color === ACTOR_COLOR ? STAND_IN_COLOR : (color ?? "#000000"));

/** A lone point is a line of no length, which its caps make a disc. */
export function pathData(points, closed) {
  const steps = (points.length === 1 ? [points[0], points[0]] : points).map(([x, y]) => `${x.toFixed(2)} ${y.toFixed(2)}`);
  return steps.length ? `M${steps.join("L")}${closed ? "Z" : ""}` : "";
}

export function paintShape(shape, toBoard) {
  const [outline, ...holes] = ringsOf(shape).map((ring) => pathData(ring.map(toBoard), shape.closed));
  const color = paintOf(shape.color);
  if (!shape.closed) return svg("path.line", { d: outline, stroke: color, "stroke-width": Math.max(widthOf(shape), THINNEST) });
  if (!holes.length) return svg("path", { d: outline, fill: color });
  const id = uniqueId();
  const mask = svg("mask", { id }, svg("path", { d: outline, fill: "#fff" }), holes.map((d) => svg("path", { d })));
  return svg("g", mask, svg("path", { d: outline, fill: color, mask: `url(#${id})` }));
}

/** Where the face's features are on the board, or null. The gateway works out those that the file leaves open. */
export function faceOf(editor) {
  const { figure, report, places, view } = editor;
  if (view === "back" || !figure.face || !report?.face || isEmpty(figure.parts.head)) return null;
  const { toBoard } = mapOf(figure, { bone: "head", view: "front" }, places.head);
  const widening = Math.hypot(...minus(toBoard([1, 0]), toBoard([0, 0])));
  const { eyes, mouth, spacing, size, shift } = { ...report.face, ...figure.face };
  const slide = [view === "side" ? shift * widening : 0, 0];
  const [atEyes, atMouth] = [eyes, mouth].map((point) => add(toBoard(point), slide));
  const apart = spacing * widening * (view === "side" ? SIDE_SPACING : 1);
  return { eyes: atEyes, mouth: atMouth, spacing: apart, size: size * widening, color: report.face.color };
}

/** What the board shows of a person. */
export function personScenery(editor) {
  const [guide, painting, bones] = [svg("g"), new Painting(), svg("g")];
  return {
    layers: [guide, painting.element, bones],
    show({ px }) {
      painting.show(editor);
      fill(guide, paintGuide(editor));
      fill(bones, paintBones(editor, px));
    },
    extent(only) {
      const { figure, view, places } = editor;
      return (only ? [only] : Object.keys(places)).flatMap((bone) => {
        const { toBoard } = mapOf(figure, { bone, view }, places[bone]);
        const { from, to } = places[bone];
        const shapes = [null, ...springsOn(figure, bone)].flatMap((spring) => shapesOf(drawnIn(figure, { bone, view, spring })));
        const paint = shapes.flatMap((shape) =>
          shape.points.map((point) => [...toBoard(point), shape.closed ? 0 : widthOf(shape) / 2]),
        );
        return [[...from, GUIDE_REACH], bone === "head" ? add(from, [0, -HEADROOM]) : [...to, GUIDE_REACH], ...paint];
      });
    },
  };
}

/** Only the parts and the springs that have changed are painted again. */
class Painting {
  element = svg("g.painting");
  #layers = new Map(); // by bone and spring
  #face = svg("g.face");
  #order;

  show(editor) {
    const { figure, places, mode } = editor;
    const isChosen = ({ bone, spring }) => bone === editor.bone && spring === editor.spring;
    const stacked = stackedSlots(figure, editor.view);
    const slots = mode === "draw" ? [...stacked.filter((slot) => !isChosen(slot)), editor.slot] : stacked;
    const keys = slots.map(({ bone, spring }) => String([bone, spring]));
    const layers = slots.map((slot, index) => painted(this.#layers.get(keys[index]), figure, slot, places[slot.bone]));
    this.#layers = new Map(layers.map((layer, index) => [keys[index], layer]));
    layers.forEach(({ group }, index) => group.classList.toggle("faded", mode === "draw" && !isChosen(slots[index])));
    this.#face.classList.toggle("faded", mode === "draw" && !isChosen({ bone: "head", spring: null }));
    fill(this.#face, paintFace(faceOf(editor)));
    if (this.#order === (this.#order = String(keys))) return;
    fill(this.element, slots.map(({ bone, spring }, index) => [layers[index].group, bone === "head" && !spring && this.#face]));
  }
}

/** Back to front. */
function stackedSlots(figure, view) {
  return backToFront(figure, view).flatMap((bone) => {
    const those = (isOver) => springsOn(figure, bone).filter((spring) => covers(figure, { bone, view, spring }) === isOver);
    return [...those(false), null, ...those(true)].map((spring) => ({ bone, view, spring }));
  });
}

/** Whether a spring is painted over its part: if it wraps it, or hangs on the side that is seen, as a tie does. */
function covers(figure, slot) {
  const side = { ...slot, view: "side" };
  const { toBoard } = mapOf(figure, side, posed(figure, "side")[slot.bone]);
  const ahead = drawnIn(figure, side).points.reduce((sum, point) => sum + toBoard(point)[0], 0);
  return Boolean(springsOf(figure)[slot.spring].wraps) || { front: ahead > 1, side: false, back: ahead < 1 }[slot.view];
}

/** A slot's layer: its `group`, and the `inputs` that it was painted from. */
function painted(before, figure, slot, place) {
  const hands = !slot.spring && kindOf(slot.bone) === "hand" && newer(figure, figure.hands);
  const inputs = [drawnIn(figure, slot), figure.parts[slot.bone], hands, JSON.stringify([place, slot.view])];
  if (before?.inputs.every((input, index) => input === inputs[index])) return before;
  const group = before?.group ?? svg("g.part", { "data-bone": slot.bone, "data-spring": slot.spring });
  const { toBoard } = mapOf(figure, slot, place);
  const shapes = shapesOf(inputs[0]).map((shape, index) => svg("g", { "data-shape": index }, paintShape(shape, toBoard)));
  return { group: fill(group, hands && paintPalm(hands, place), shapes), inputs };
}

/** Stands in for a hand that the stage draws. */
function paintPalm({ color = ACTOR_COLOR, thickness = 1 }, { from, to }) {
  const [[cx, cy], rx] = [between(from, to), distance(from, to) / 2];
  const transform = `rotate(${angleOf(minus(to, from))} ${cx} ${cy})`;
  return svg("ellipse", { cx, cy, rx, ry: rx * PALM_WIDTH * thickness, transform, fill: paintOf(color) });
}

/** A plain body to draw over. Clicking a piece of it picks that part. */
function paintGuide({ places, bone: chosen, mode, figure }) {
  const isMissing = (bone) => isEmpty(figure.parts[bone]) && !["hand", "foot"].includes(kindOf(bone));
  return bonesOf(figure).filter((bone) => mode === "draw" || isMissing(bone)).map((bone) => {
    const { from, to } = places[bone];
    const keys = { "data-bone": bone, class: bone === chosen ? "chosen" : null };
    if (bone === "head") return svg("circle.guide", { ...keys, cx: from[0], cy: from[1] - GUIDE_HEAD_RADIUS - 10, r: GUIDE_HEAD_RADIUS });
    const out = apply(turn(places[bone].angle), [GUIDE_WIDTH / 2, 0]);
    const arc = (end) => `A${GUIDE_WIDTH / 2} ${GUIDE_WIDTH / 2} 0 0 1 ${end}`;
    const d = `M${add(from, out)}L${add(to, out)}${arc(minus(to, out))}L${minus(from, out)}${arc(add(from, out))}Z`;
    return svg("path.guide", { ...keys, d });
  });
}

function paintBones(editor, px) {
  const { figure, places, bone: chosen, mode, spring } = editor;
  const chain = spring && svg("path.chain", { d: pathData(editor.drawn.points.map(editor.map.toBoard)) });
  const bones = bonesOf(figure).filter((bone) => mode === "draw" || bone === chosen).map((bone) => {
    const { from, to } = places[bone];
    const joints = [from, to].map(([cx, cy]) => svg("circle", { cx, cy, r: 3 * px }));
    return svg("g.bone", { class: bone === chosen ? "chosen" : null }, svg("path", { d: pathData([from, to]) }), joints);
  });
  return [bones, chain];
}

function paintFace(face) {
  if (!face) return null;
  const { eyes, mouth, spacing, size, color } = face;
  const lips = `M${add(mouth, [-1.4 * size, 0])}h${2.8 * size}`;
  return [
    [-0.5, 0.5].map((side) => svg("circle", { cx: eyes[0] + side * spacing, cy: eyes[1], r: size, fill: color })),
    svg("path.line", { d: lips, stroke: color, "stroke-width": 0.6 * size }),
  ];
}
