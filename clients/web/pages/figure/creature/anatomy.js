// Questions about a creature whose skeleton is its own and flat, as `flattened` gives it. Joints go by their names.

import { boxOf } from "../geometry.js";

export const PAIRED_ROLES = ["leg", "arm", "wing", "ear"];
export const TRUNK_ROLES = ["spine", "neck"];
const USUAL_WIDTH = 0.06; // of the size
const SIDE = /^(left|right)_/;

export const jointsOf = (figure) => figure.skeleton.joints;
export const chainsOf = (figure) => figure.skeleton.chains ?? {};
export const partsOf = (figure) => figure.parts ?? {};
export const placeOf = (figure, joint) => jointsOf(figure)[joint].at;
export const placesOf = (figure) => Object.values(jointsOf(figure)).map(({ at }) => at);
export const parentOf = (figure, joint) => jointsOf(figure)[joint].parent;
export const hasJoint = (figure, joint) => Object.hasOwn(jointsOf(figure), joint);
export const rootOf = (figure) => Object.keys(jointsOf(figure)).find((joint) => parentOf(figure, joint) === undefined);
export const childrenOf = (figure, joint) => Object.keys(jointsOf(figure)).filter((other) => parentOf(figure, other) === joint);

/** [name, chain] for each chain but the spine and the neck. */
export const limbsOf = (figure) => Object.entries(chainsOf(figure)).filter(([, { role }]) => !TRUNK_ROLES.includes(role));
export const legsOf = (figure) => limbsOf(figure).filter(([, { role }]) => role === "leg");
export const countLegs = (figure) => legsOf(figure).reduce((count, [, { joints }]) => count + (isMirrored(figure, joints.at(-1)) ? 2 : 1), 0);
export const soleOf = (leg) => leg.sole ?? leg.joints.slice(-1);

/** The joints at the ends of a chain's bones, with those of its sole. */
export const bonesOf = (chain) => [...new Set([...chain.joints.slice(1), ...(chain.sole ?? [])])];

/** That joint and all that hang from it, each after its parent. */
export function branchFrom(figure, joint) {
  return [joint, ...childrenOf(figure, joint).flatMap((child) => branchFrom(figure, child))];
}

/** From the root to that joint. */
export function lineTo(figure, joint) {
  return joint === undefined ? [] : [...lineTo(figure, parentOf(figure, joint)), joint];
}

/** As the stage finds it: the end of the neck, the joint called `head`, or the loose end that is furthest ahead and up. */
export function headOf(figure) {
  const neck = Object.values(chainsOf(figure)).find(({ role }) => role === "neck");
  if (neck || hasJoint(figure, "head")) return neck?.joints.at(-1) ?? "head";
  const inLimbs = new Set(limbsOf(figure).flatMap(([, { joints }]) => branchFrom(figure, joints[1])));
  const free = Object.keys(jointsOf(figure)).filter((joint) => !inLimbs.has(joint));
  const ends = free.filter((joint) => childrenOf(figure, joint).every((child) => inLimbs.has(child)));
  const aheadAndUp = (joint) => placeOf(figure, joint)[0] - placeOf(figure, joint)[1];
  return ends.reduce((best, joint) => (aheadAndUp(joint) > aheadAndUp(best) ? joint : best));
}

/** From the root to the head. */
export const trunkOf = (figure) => lineTo(figure, headOf(figure));

/** Every joint: along the trunk, each followed by the branches that hang from it. */
export function inOrder(figure) {
  const trunk = trunkOf(figure);
  const branchesOf = (joint) => childrenOf(figure, joint).filter((child) => !trunk.includes(child));
  return trunk.flatMap((joint) => [joint, ...branchesOf(joint).flatMap((child) => branchFrom(figure, child))]);
}

/** The name of the limb that a joint belongs to, if any. */
export function limbOf(figure, joint) {
  const limbs = limbsOf(figure);
  const within = limbs.find(([, chain]) => bonesOf(chain).includes(joint));
  if (within || trunkOf(figure).includes(joint) || childrenOf(figure, joint).length > 1) return within?.[0];
  return limbs.find(([, { joints }]) => joints[0] === joint)?.[0];
}

export function isMirrored(figure, joint) {
  const line = lineTo(figure, joint);
  return limbsOf(figure).some(([, { mirror, joints }]) => mirror && line.includes(joints[1]));
}

/** The joints of a limb through one that is in none: from where it forks off the body, out to its furthest end. */
export function looseBranch(figure, joint) {
  const taken = new Set([...trunkOf(figure), ...limbsOf(figure).flatMap(([, chain]) => [chain.joints[0], ...bonesOf(chain)])]);
  const above = lineTo(figure, joint).slice(0, -1);
  const start = above.findLastIndex((other) => taken.has(other) || childrenOf(figure, other).length > 1);
  const outwards = (from) => {
    const ways = childrenOf(figure, from).filter((child) => !limbOf(figure, child)).map(outwards);
    return [from, ...(ways.sort((one, other) => other.length - one.length)[0] ?? [])];
  };
  return [...above.slice(start), ...outwards(joint)];
}

/** The bones that a part of that name is on. There are none if the name means nothing. */
export function bonesOfPart(figure, part) {
  const named = (name) => {
    if (Object.hasOwn(chainsOf(figure), name)) return bonesOf(chainsOf(figure)[name]);
    if (name === "head") return [headOf(figure)];
    if (["body", ...TRUNK_ROLES].includes(name)) return trunkOf(figure).slice(1, trunkOf(figure).length > 2 ? -1 : undefined);
    return hasJoint(figure, name) && name !== rootOf(figure) ? [name] : [];
  };
  const oneSideOfAPair = named(part.replace(SIDE, "")).filter((joint) => isMirrored(figure, joint));
  return [named(part), oneSideOfAPair, [...named(`left_${part}`), ...named(`right_${part}`)]].find((bones) => bones.length) ?? [];
}

/** The names of the parts that are drawn on a joint's bone. */
export const partsOn = (figure, joint) => Object.keys(partsOf(figure)).filter((part) => bonesOfPart(figure, part).includes(joint));

/** Its height over the ground, which does not jump as it gets its first legs. Steps and tolerances go by it. */
export const sizeOf = (figure) => sizeAmong([...placesOf(figure), [placesOf(figure)[0][0], groundOf(figure)]]);

/** Of a line, in a figure that does not say. */
export const usualWidth = (figure) => USUAL_WIDTH * sizeAmong(placesOf(figure));

/** Their height, or more if they lie long and low. */
function sizeAmong(places) {
  const [left, top, right, bottom] = boxOf(places);
  return Math.max(bottom - top, (right - left) / 2) || 1;
}

/** A bone's, at its start and at its end. Under a drawn part it has none, unless it is given its own. */
export function widthsOf(figure, joint) {
  const { width = partsOn(figure, joint).length ? 0 : (figure.width ?? usualWidth(figure)) } = jointsOf(figure)[joint];
  return [[width].flat()[0], [width].flat().at(-1)];
}

/** The y of the lowest foot. Until there is one it is 0, or that of the lowest joint if that is lower. */
export function groundOf(figure) {
  const feet = legsOf(figure).flatMap(([, leg]) => soleOf(leg).map((joint) => placeOf(figure, joint)[1]));
  return Math.max(...(feet.length ? feet : [0, ...placesOf(figure).map(([, y]) => y)]));
}

/** `wanted`, or that with a number after it, so that no joint, chain or part has it. */
export function unusedName(figure, wanted) {
  const taken = new Set([jointsOf(figure), chainsOf(figure), partsOf(figure)].flatMap(Object.keys));
  let number = 1;
  while (taken.has(number > 1 ? wanted + number : wanted)) number++;
  return number > 1 ? wanted + number : wanted;
}
