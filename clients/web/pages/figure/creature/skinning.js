// Keeps a creature's drawn parts and its face on its bones while the skeleton is changed.

import { add, angleOf, apply, between, distance, minus, rounded, shareAlong, times, turn } from "../geometry.js";
import { bonesOfPart, hasJoint, headOf, jointsOf, parentOf, partsOf, placeOf, sizeOf } from "./anatomy.js";
import { mapValues } from "./flattening.js";

const FALL_OFF = 4; // a bone's pull on a point goes with this power of its nearness
const NEAREST = 0.01; // in sizes
const DIGITS = 4; // to which a figure's size is written

// For a marking that is not cast from the side: which of its coordinates mean what they do from the side.
const SHARED_AXES = { front: [0, 1], back: [0, 1], above: [1, 0], below: [1, 0] };

/** Gives what rounds a number in the figure's own unit, whatever that is. */
export function rounding(figure) {
  const decimals = Math.min(Math.max(DIGITS - 1 - Math.floor(Math.log10(sizeOf(figure))), 0), 20);
  return (value) => rounded(value, decimals);
}

/** `after` is `before` with some joints moved. Gives it with its drawing moved to match. */
export function withDrawingCarried(before, after) {
  const round = rounding(before);
  const head = headOf(before);
  const withTheHead = (point) => add(point, minus(middleOfHead(after, head), middleOfHead(before, head))).map(round);
  const parts = mapValues(partsOf(before), (part, name) => {
    const bones = bonesOfPart(before, name);
    const ends = bones.map((joint) => [before, after].map((figure) => [placeOf(figure, parentOf(figure, joint) ?? joint), placeOf(figure, joint)]));
    if (ends.every(([was, now]) => String(was) === String(now))) return part;
    const isSkull = bones.length === 1 && bones[0] === head;
    return carriedPart(part, isSkull ? withTheHead : (point) => bent(point, ends, NEAREST * sizeOf(before)).map(round), round);
  });
  const face = before.face && mapValues(before.face, (value, key) => (key === "eye" || key === "mouth" ? withTheHead(value) : value));
  return { ...after, face, parts: before.parts && parts };
}

/** A part whose name no longer means anything goes onto the first of its bones that is left, or else goes too. */
export function withPartsKept(before, after) {
  const parts = new Map();
  for (const [name, part] of Object.entries(partsOf(after))) {
    const left = bonesOfPart(before, name).filter((joint) => hasJoint(after, joint));
    if (!left.length) continue;
    const home = bonesOfPart(after, name).length ? name : left[0];
    parts.set(home, { ...part, shapes: [...(parts.get(home)?.shapes ?? []), ...(part.shapes ?? [])] });
  }
  return { ...after, parts: after.parts && Object.fromEntries(parts) };
}

export function middleOfHead(figure, head) {
  const { at, parent, circle } = jointsOf(figure)[head];
  return circle && parent !== undefined ? between(placeOf(figure, parent), at) : at;
}

function carriedPart(part, carry, round) {
  let hostShift = [0, 0];
  const shapes = (part.shapes ?? []).map((shape) => {
    const axes = SHARED_AXES[shape.paint];
    const move = axes ? (point) => point.map((value, axis) => round(value + axes[axis] * hostShift[axis])) : carry;
    if (!shape.paint) hostShift = mean(shape.points.map((point) => minus(carry(point), point)));
    return { ...shape, points: shape.points.map(move), holes: shape.holes?.map((hole) => hole.map(move)) };
  });
  return { ...part, shapes };
}

/** Each bone takes the point along as it turns and stretches, and the nearest count most. */
function bent(point, bones, nearest) {
  const pulls = bones.map(([[from, to], [newFrom, newTo]]) => {
    const [along, newAlong] = [minus(to, from), minus(newTo, newFrom)];
    const share = shareAlong(point, from, to);
    const foot = add(from, times(along, share));
    const offset = apply(turn(angleOf(newAlong) - angleOf(along)), minus(point, foot));
    return { place: add(add(newFrom, times(newAlong, share)), offset), weight: (1 + distance(point, foot) / nearest) ** -FALL_OFF };
  });
  const total = pulls.reduce((sum, { weight }) => sum + weight, 0);
  return pulls.map(({ place, weight }) => times(place, weight / total)).reduce(add);
}

const mean = (points) => times(points.reduce(add), 1 / points.length);
