// What the board shows of a creature: the ground, its segments and drawn parts from the side, and its bones over those.

import { fill, svg, uniqueId } from "../../shell/dom.js";
import { ACTOR_COLOR } from "../editor.js";
import { add, apply, between, distance, minus, times, turn } from "../geometry.js";
import { STAND_IN_COLOR } from "../painting.js";
import {
  bonesOf, bonesOfPart, chainsOf, groundOf, headOf, isMirrored, jointsOf, limbOf, limbsOf, parentOf, partsOf, placeOf, placesOf, sizeOf,
  usualWidth, widthsOf,
} from "./anatomy.js";
import { faultyJoints } from "./notices.js";
import { middleOfHead } from "./skinning.js";

const ROOM = 0.3; // in sizes: round each joint, to draw more in
const TWIN_ASIDE = 0.07; // in sizes: how far ahead the far one of a pair is shown
const CURVE_STEPS = 5;
const TAG_PX = 11;
const TAG_OUT_PX = 24;
const EYE_AT = [0.6, -0.15]; // in radii of a round head, as is its size
const EYE_SIZE = 0.135;
const SEEN_PAINTS = ["side", "right"];

export function creatureScenery(editor) {
  const [ground, twins, flesh, bones] = [svg("g"), svg("g.twins"), svg("g.flesh"), svg("g")];
  let painted;
  return {
    layers: [ground, twins, flesh, bones],
    show({ box: [left, , right, bottom], px }) {
      const { flat } = editor;
      const y = groundOf(flat);
      const earth = svg("rect.earth", { x: left, y, width: right - left, height: Math.max(bottom - y, 0) });
      fill(ground, earth, svg("line.horizon", { x1: left, x2: right, y1: y, y2: y }));
      if (painted !== (painted = flat)) {
        fill(twins, svg("g", { transform: `translate(${TWIN_ASIDE * sizeOf(flat)} 0)` }, paintFlesh(flat, true)));
        fill(flesh, paintFlesh(flat, false), paintFlesh(flat, true), paintEye(flat));
      }
      fill(bones, paintBones(editor), limbsOf(flat).map(([, limb]) => paintTag(flat, limb, px)));
    },
    extent() {
      const { flat } = editor;
      const drawn = Object.values(partsOf(flat)).flatMap(({ shapes = [] }) => shapes.filter(({ paint }) => !paint).flatMap(({ points }) => points));
      const joints = placesOf(flat);
      return [...[...joints, [joints[0][0], groundOf(flat)]].map((at) => [...at, ROOM * sizeOf(flat)]), ...drawn];
    },
  };
}

/** As CSS. What has no colour of its own has the coat's. */
export function paintOf(figure, color, shade = 0) {
  const own = [color, figure.color].find((one) => one && one.toLowerCase() !== ACTOR_COLOR.toLowerCase()) ?? STAND_IN_COLOR;
  const css = [own, own.replace(/[\s_-]/g, "")].find((one) => CSS.supports("color", one)) ?? STAND_IN_COLOR;
  return shade ? `color-mix(in srgb, ${css}, ${shade > 0 ? "black" : "white"} ${100 * Math.abs(shade)}%)` : css;
}

/** The segments and the parts that are in pairs, or else those that are not. */
function paintFlesh(figure, isPaired) {
  const isWanted = (joint) => joint !== undefined && isMirrored(figure, joint) === isPaired;
  const segments = Object.entries(jointsOf(figure)).filter(([name, { parent }]) => parent !== undefined && isWanted(name));
  const strokes = segments.map(([name, { parent, at, circle, color }]) => {
    const [from, [start, end]] = [placeOf(figure, parent), widthsOf(figure, name)];
    const balls = circle ? [[...between(from, at), distance(from, at) / 2]] : [[...from, start / 2], [...at, end / 2]];
    return svg("path", { d: throughBalls(balls), style: { fill: paintOf(figure, color) } });
  });
  const parts = Object.entries(partsOf(figure)).filter(([name]) => isWanted(bonesOfPart(figure, name)[0]));
  return [strokes, parts.map(([, { shapes = [] }]) => paintPart(figure, shapes))];
}

/** A marking is cut off at the edge of the solid before it. Those that are cast from elsewhere are left to the preview. */
function paintPart(figure, shapes) {
  let host;
  return shapes.filter(({ paint }) => !paint || SEEN_PAINTS.includes(paint)).map((shape) => {
    const d = outlineOf(shape, usualWidth(figure));
    const path = svg("path", { d, "fill-rule": shape.closed ? "evenodd" : null, style: { fill: paintOf(figure, shape.color, shape.shade) } });
    if (!shape.paint) host = d;
    const id = uniqueId();
    return shape.paint ? [svg("clipPath", { id }, svg("path", { d: host })), svg("g", { "clip-path": `url(#${id})` }, path)] : path;
  });
}

function outlineOf({ points, holes = [], closed, smooth, width }, usual) {
  const widths = [width ?? usual].flat();
  const balls = points.map((point, index) => [...point, (widths[index] ?? widths[0]) / 2]);
  const curve = smooth && balls.length > 2 ? curved(balls, closed) : balls;
  return closed ? [curve, ...holes].filter((ring) => ring.length).map(polygon).join("") : throughBalls(curve);
}

/** Catmull and Rom's curve through rows of numbers. */
function curved(rows, isClosed) {
  const row = (index) => (isClosed ? rows.at(index % rows.length) : rows[Math.min(Math.max(index, 0), rows.length - 1)]);
  return Array.from({ length: (rows.length - (isClosed ? 0 : 1)) * CURVE_STEPS + 1 }, (_, step) => {
    const [link, t] = [Math.floor(step / CURVE_STEPS), (step % CURVE_STEPS) / CURVE_STEPS];
    if (String(row(link)) === String(row(link + 1))) return row(link); // a corner
    return row(link).map((b, axis) => {
      const [a, c, d] = [-1, 1, 2].map((offset) => row(link + offset)[axis]);
      return b + (t / 2) * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
    });
  });
}

const polygon = (points) => `M${points.map(([x, y]) => `${x} ${y}`).join("L")}Z`;

/** Path data for balls, each [x, y, radius], and what lies between each and the next. All wind the same way. */
function throughBalls(balls) {
  const discs = balls.filter(([, , r]) => r > 0).map(([x, y, r]) => `M${x - r} ${y}a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0Z`);
  const links = balls.slice(1).map((to, index) => {
    const [from, length] = [balls[index], distance(balls[index], to)];
    if (length <= Math.abs(from[2] - to[2])) return "";
    const spread = (Math.acos((from[2] - to[2]) / length) * 180) / Math.PI;
    const rim = (ball, degrees) => add(ball, times(apply(turn(degrees), minus(to, from)), ball[2] / length));
    return polygon([rim(from, -spread), rim(to, -spread), rim(to, spread), rim(from, spread)]);
  });
  return [...discs, ...links].join("");
}

/** Where the file puts it, or where the stage does on a round head. */
function paintEye(figure) {
  const head = headOf(figure);
  const { circle, at } = jointsOf(figure)[head];
  if (!figure.face || !(figure.face.eye || circle)) return null;
  const radius = circle ? distance(at, middleOfHead(figure, head)) : 2 * usualWidth(figure);
  const [cx, cy] = figure.face.eye ?? add(middleOfHead(figure, head), times(EYE_AT, radius));
  return svg("circle", { cx, cy, r: figure.face.size ?? EYE_SIZE * radius, fill: "#22252e" });
}

function paintBones({ flat, joint: chosen, problem }) {
  const [limb, faulty] = [limbOf(flat, chosen), faultyJoints(flat, problem)];
  const inLimb = limb ? bonesOf(chainsOf(flat)[limb]) : [];
  return Object.keys(jointsOf(flat)).filter((joint) => parentOf(flat, joint) !== undefined).map((joint) => {
    const [[x1, y1], [x2, y2]] = [placeOf(flat, parentOf(flat, joint)), placeOf(flat, joint)];
    const state = faulty.includes(joint) ? "faulty" : joint === chosen ? "chosen" : inLimb.includes(joint) ? "in-limb" : null;
    const casing = (state === "faulty" || state === "chosen") && svg("line.segment.casing", { x1, y1, x2, y2 }); // to show on any colour
    return [casing, svg("line.segment", { x1, y1, x2, y2, class: state })];
  });
}

/** Says what a limb is, beyond its end. */
function paintTag(figure, { role, joints, mirror }, px) {
  const [before, end] = joints.slice(-2).map((joint) => placeOf(figure, joint));
  const outwards = role === "leg" ? [0, 1] : times(minus(end, before), 1 / (distance(end, before) || 1));
  const [x, y] = add(end, times(outwards, TAG_OUT_PX * px + widthsOf(figure, joints.at(-1))[1] / 2));
  const keys = { transform: `translate(${x} ${y}) scale(${px})`, "font-size": TAG_PX, "stroke-width": 3 };
  return svg("text.tag", keys, mirror ? `${role}s` : role);
}
