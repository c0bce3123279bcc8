// Marks branches as legs, arms, wings and so on, and takes one that is brought down to the ground for a leg.
//
// Each change gives [figure, joint], since a joint that the editor has named is named again after its limb.

import { add, minus, times } from "../geometry.js";
import {
  PAIRED_ROLES, TRUNK_ROLES, bonesOfPart, branchFrom, chainsOf, childrenOf, groundOf, hasJoint, jointsOf, legsOf, limbOf, limbsOf, lineTo,
  looseBranch, parentOf, partsOf, placeOf, sizeOf, soleOf, trunkOf, unusedName,
} from "./anatomy.js";
import { NEW_JOINT, withJoint, withJointNamed, withJointsMoved, withSkeleton, withSplit } from "./editing.js";
import { omitted } from "./flattening.js";

// In sizes.
const ON_THE_GROUND = 0.04;
const LEVELLED_WITHIN = 0.15; // the stage puts a foot that is no higher on the ground
const SHORTEST_LEG = 0.1;

const KNEE_BEND = 0.13; // how far aside a straight leg's new knee is, in lengths of the leg
const LEAST_SLOPE = 0.25; // of the segment at which a leg starts. One that is more level is taken for more of the body.
const GIVEN_NAME = new RegExp(`^${NEW_JOINT}\\d*$`);

const isDown = (figure, [, y]) => y >= groundOf(figure) - ON_THE_GROUND * sizeOf(figure);

/** A place that is near the ground is put on it. */
export function snapped(figure, [x, y]) {
  return [x, Math.abs(y - groundOf(figure)) <= ON_THE_GROUND * sizeOf(figure) ? groundOf(figure) : y];
}

/** A segment from the end of a limb makes it longer, and one along the ground from a foot makes the sole so. */
export function withSegment(figure, from, at) {
  const parent = bearerAt(figure, from);
  const [grown, joint] = withJoint(figure, parent, at);
  const name = limbOf(figure, parent);
  if (!name) return isDown(figure, at) ? withLegFound(grown, joint) : [grown, joint];
  const limb = chainsOf(figure)[name];
  const isFromAFoot = limb.role === "leg" && soleOf(limb).includes(parent) && isDown(figure, placeOf(figure, parent));
  if (isFromAFoot && at[1] === groundOf(figure)) return withLimb(grown, name, { ...limb, sole: [...soleOf(limb), joint] }, joint);
  if (parent !== limb.joints.at(-1) || limb.sole || (isFromAFoot && at[1] < groundOf(figure))) return [grown, joint];
  return withLimb(grown, name, { ...limb, joints: [...limb.joints, joint] }, joint);
}

/** A leg from that joint straight down to the ground. */
export function withNewLeg(figure, from) {
  const parent = bearerAt(figure, from);
  const [[x, y], ground] = [placeOf(figure, parent), groundOf(figure)];
  if (ground - y < SHORTEST_LEG * sizeOf(figure)) throw new Error("This joint is too near the ground to have a leg.");
  const [grown, foot] = withJoint(figure, parent, [x, ground]);
  return withNewLimb(grown, [parent, foot], "leg", foot);
}

/** A loose end that this brings to the ground makes a leg. One that was there already has been unmarked on purpose. */
export function withMove(figure, joint, step, { isWithBranch }) {
  const moving = isWithBranch ? branchFrom(figure, joint) : [joint];
  const moved = withJointsMoved(figure, moving, step);
  const hasLanded = (end) => !childrenOf(figure, end).length && !isDown(figure, placeOf(figure, end)) && isDown(figure, placeOf(moved, end));
  const landed = moving.find((end) => hasLanded(end) && !limbOf(figure, end));
  return landed === undefined ? [moved, joint] : withLegFound(moved, landed, joint);
}

/** `role` is a chain's, "head", or null for none. */
export function withRole(figure, joint, role) {
  const name = limbOf(figure, joint);
  const limb = name && chainsOf(figure)[name];
  const unmarked = name ? withSkeleton(figure, { chains: omitted(chainsOf(figure), [name]) }) : figure;
  if (role === "head") return withHead(unmarked, joint);
  if (!role) return [unmarked, joint];
  const isDrawnOn = Object.keys(partsOf(figure)).some((part) => part.endsWith(name) && bonesOfPart(figure, part).length);
  if (limb && isDrawnOn) return withLimb(figure, name, { role, joints: limb.joints, mirror: PAIRED_ROLES.includes(role) || undefined }, joint);
  return withNewLimb(unmarked, limb?.joints ?? looseBranch(figure, joint), role, joint, name);
}

export function withMirror(figure, name, isOn) {
  return withSkeleton(figure, { chains: { ...chainsOf(figure), [name]: { ...chainsOf(figure)[name], mirror: isOn || undefined } } });
}

/** What is allowed, but will not look as it is drawn. */
export function doubtsAbout(figure) {
  const [ground, slack] = [groundOf(figure), LEVELLED_WITHIN * sizeOf(figure)];
  const short = legsOf(figure).filter(([, leg]) => soleOf(leg).every((joint) => placeOf(figure, joint)[1] < ground - slack));
  const sunk = Object.keys(jointsOf(figure)).filter((joint) => placeOf(figure, joint)[1] > ground + slack);
  return [
    ...short.map(([name]) => `“${name}” does not reach the ground. Move its foot down, or mark it as an arm.`),
    ...sunk.slice(0, 1).map((joint) => `“${joint}” is below the feet, so they will not reach the ground.`),
  ];
}

/** A mirrored limb's own first joint is off to one side, and so a new branch from there hangs from the body instead. */
function bearerAt(figure, joint) {
  const limb = chainsOf(figure)[limbOf(figure, joint)];
  return limb?.mirror && limb.joints[0] === joint ? parentOf(figure, joint) : joint;
}

function withLegFound(figure, foot, chosen = foot) {
  if (trunkOf(figure).includes(foot)) return [figure, chosen];
  const branch = looseBranch(figure, foot);
  const places = branch.map((joint) => placeOf(figure, joint));
  const start = places.slice(1).findIndex(([x, y], index) => Math.abs(y - places[index][1]) > LEAST_SLOPE * Math.abs(x - places[index][0]));
  const isLeg = start >= 0 && places.at(-1)[1] - places[start][1] >= SHORTEST_LEG * sizeOf(figure);
  return isLeg ? withNewLimb(figure, branch.slice(start), "leg", chosen) : [figure, chosen];
}

function withNewLimb(figure, joints, role, chosen, oldName) {
  const name = unusedName(figure, role === "leg" ? (isAtTheFront(figure, joints[0]) ? "foreleg" : "hind_leg") : role);
  return withLimb(figure, name, { role, joints, mirror: PAIRED_ROLES.includes(role) || undefined }, chosen, oldName);
}

/** Sets a chain, and names its new joints after it, as it does any that were named after its `oldName`. */
function withLimb(figure, name, limb, chosen, oldName) {
  let changed = withSkeleton(figure, { chains: { ...chainsOf(figure), [name]: limb } });
  if (limb.role === "leg" && limb.joints.length < 3) changed = withKnee(changed, limb.joints);
  const { joints, sole = [] } = chainsOf(changed)[name];
  const wordFor = (index) => (limb.role !== "leg" ? index : index === joints.length - 1 ? "foot" : index === 1 ? "knee" : "ankle");
  const words = [...joints.map((joint, index) => [joint, wordFor(index)]).slice(1), ...sole.slice(1).map((joint) => [joint, "toe"])];
  for (const [joint, word] of words.filter(([joint]) => GIVEN_NAME.test(joint) || (oldName && joint.startsWith(`${oldName}_`)))) {
    const [renamed, newName] = withJointNamed(changed, joint, unusedName(changed, `${name}_${word}`));
    [changed, chosen] = [renamed, chosen === joint ? newName : chosen];
  }
  return [changed, chosen];
}

/** A leg must bend. As on most animals, a foreleg does so backwards and a hind leg forwards. */
function withKnee(figure, [top, foot]) {
  const [x, y] = minus(placeOf(figure, foot), placeOf(figure, top));
  return withSplit(figure, foot, times([y, -x], isAtTheFront(figure, top) ? -KNEE_BEND : KNEE_BEND))[0];
}

function isAtTheFront(figure, joint) {
  const trunk = trunkOf(figure).map((one) => placeOf(figure, one));
  const [middle] = times(add(trunk[0], trunk.at(-2) ?? trunk[0]), 0.5);
  return placeOf(figure, joint)[0] > middle;
}

/** The stage takes the joint called `head` for it, and works out the spine and the neck again. No limb may lead to it. */
function withHead(figure, joint) {
  const line = lineTo(figure, joint);
  const inTheWay = limbsOf(figure).filter(([, { joints }]) => line.includes(joints[1])).map(([name]) => name);
  const trunk = Object.keys(chainsOf(figure)).filter((name) => TRUNK_ROLES.includes(chainsOf(figure)[name].role));
  let changed = withSkeleton(figure, { chains: omitted(chainsOf(figure), [...inTheWay, ...trunk]) });
  if (joint !== "head" && hasJoint(changed, "head")) [changed] = withJointNamed(changed, "head", unusedName(changed, NEW_JOINT));
  return withJointNamed(changed, joint, "head");
}
