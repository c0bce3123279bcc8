// Changes to a flat creature's joints. Each gives a new figure, or with a joint to choose next, [figure, joint].

import { add, between } from "../geometry.js";
import {
  bonesOfPart, branchFrom, chainsOf, countLegs, hasJoint, jointsOf, lineTo, parentOf, partsOf, placeOf, trunkOf, unusedName, usualWidth,
} from "./anatomy.js";
import { mapValues, omitted, withNames } from "./flattening.js";
import { rounding, withDrawingCarried, withPartsKept } from "./skinning.js";

export const NEW_JOINT = "joint";
const LEAST_JOINTS = { spine: 1, leg: 3 }; // any other chain has two
const NAME_CHARACTERS = 40;

export const blankCreature = () => ({
  version: 2,
  name: "creature",
  height: 0.8,
  width: 44,
  face: {},
  skeleton: {
    joints: {
      hip: { at: [0, -320] },
      waist: { parent: "hip", at: [170, -330] },
      chest: { parent: "waist", at: [340, -320] },
      neck: { parent: "chest", at: [420, -420] },
      head: { parent: "neck", at: [520, -580], circle: true },
    },
    chains: {},
  },
});

/** With other `joints` or `chains`. Parts stay on what is left of their bones, and gaits only while the legs number as many. */
export function withSkeleton(figure, changes) {
  const changed = withPartsKept(figure, { ...figure, skeleton: { ...figure.skeleton, ...changes } });
  return countLegs(changed) === countLegs(figure) ? changed : { ...changed, skeleton: { ...changed.skeleton, gaits: undefined } };
}

/** `keys` are those of a joint in the file, such as `width`. */
export function withStyle(figure, joint, keys) {
  return { ...figure, skeleton: { ...figure.skeleton, joints: { ...jointsOf(figure), [joint]: { ...jointsOf(figure)[joint], ...keys } } } };
}

/** A segment from `parent` to a new joint. Along a limb it looks like the one before. It can be seen even among drawn parts. */
export function withJoint(figure, parent, at) {
  const [joint, round] = [unusedName(figure, NEW_JOINT), rounding(figure)];
  const { aside, ...before } = jointsOf(figure)[parent];
  const like = trunkOf(figure).includes(parent) || before.circle ? {} : before;
  const wouldBeHidden = figure.width === 0 || Object.keys(partsOf(figure)).length > 0;
  const width = [like.width].flat().at(-1) || (wouldBeHidden ? figure.width || round(usualWidth(figure)) : undefined);
  return [withStyle(figure, joint, { parent, at: at.map(round), aside, width, color: like.color }), joint];
}

export function withJointsMoved(figure, moving, step) {
  const round = rounding(figure);
  const joints = mapValues(jointsOf(figure), (joint, name) => (moving.includes(name) ? { ...joint, at: add(joint.at, step).map(round) } : joint));
  return withDrawingCarried(figure, { ...figure, skeleton: { ...figure.skeleton, joints } });
}

/** A new joint in the middle of the segment that ends at `joint`, or so far `off` it. */
export function withSplit(figure, joint, off = [0, 0]) {
  const [middle, round, own] = [unusedName(figure, NEW_JOINT), rounding(figure), jointsOf(figure)[joint]];
  const before = jointsOf(figure)[own.parent];
  const [start, end] = [own.width].flat();
  const widths = end === undefined ? [own.width, own.width] : [[start, (start + end) / 2], [(start + end) / 2, end]];
  const shared = { mass: own.mass && own.mass / 2 };
  const aside = ((before.aside ?? 0) + (own.aside ?? 0)) / 2 || undefined;
  const joints = {
    ...jointsOf(figure),
    [middle]: { ...own, ...shared, at: add(between(before.at, own.at), off).map(round), aside, width: widths[0] },
    [joint]: { ...own, ...shared, parent: middle, width: widths[1] },
  };
  const through = (names) => names.flatMap((name, index) => (name === joint && index ? [middle, name] : [name]));
  const chains = mapValues(chainsOf(figure), (chain) => ({ ...chain, joints: through(chain.joints) }));
  return [withSkeleton(figure, { joints, chains }), middle];
}

/** What hung from those that are `gone` hangs from their parents. A chain that is left too short is no longer one. */
export function withoutJoints(figure, gone) {
  if (gone.length > Object.keys(jointsOf(figure)).length - 2) throw new Error("A creature needs one segment at least.");
  const isLeft = (name) => !gone.includes(name);
  const nearestLeft = (name) => lineTo(figure, name).findLast(isLeft);
  const joints = mapValues(omitted(jointsOf(figure), gone), (joint) => ({ ...joint, parent: nearestLeft(joint.parent) }));
  const shortened = mapValues(chainsOf(figure), ({ joints: [first, ...rest], sole, ...chain }) => ({
    ...chain,
    joints: [nearestLeft(first), ...rest.filter(isLeft)],
    sole: sole?.some(isLeft) ? sole.filter(isLeft) : undefined,
  }));
  const chains = Object.entries(shortened).filter(([, { role, joints }]) => joints.length >= (LEAST_JOINTS[role] ?? 2));
  return [withSkeleton(figure, { joints, chains: Object.fromEntries(chains) }), parentOf(figure, gone[0])];
}

export const withoutBranch = (figure, joint) => withoutJoints(figure, branchFrom(figure, joint));

/** A part that is named after the joint is renamed with it. */
export function withJointNamed(figure, joint, name) {
  if (name === joint) return [figure, joint];
  if (!name) throw new Error("A joint needs a name.");
  if (name.length > NAME_CHARACTERS) throw new Error(`A name may have ${NAME_CHARACTERS} characters.`);
  if (hasJoint(figure, name)) throw new Error(`Another joint is called “${name}”.`);
  const follow = ([part, drawn]) => {
    const side = ["", "left_", "right_"].find((prefix) => part === prefix + joint);
    const isOwn = side !== undefined && !Object.hasOwn(chainsOf(figure), joint) && String(bonesOfPart(figure, part)) === joint;
    if (isOwn && Object.hasOwn(partsOf(figure), side + name)) throw new Error(`A drawn part is called “${name}”.`);
    return [isOwn ? side + name : part, drawn];
  };
  const parts = figure.parts && Object.fromEntries(Object.entries(figure.parts).map(follow));
  return [{ ...withNames(figure, new Map([[joint, name]])), parts }, name];
}

/** The end of a new segment that carries on from a joint as its own does, `length` long. From the root it goes back. */
export function onwardFrom(figure, joint, length) {
  const [x, y] = placeOf(figure, joint);
  const [fromX, fromY] = parentOf(figure, joint) === undefined ? [x + 1, y] : placeOf(figure, parentOf(figure, joint));
  const children = Object.values(jointsOf(figure)).filter(({ parent }) => parent === joint).length;
  const angle = Math.atan2(y - fromY, x - fromX) + (Math.sign(fromX - x || 1) * children * Math.PI) / 4; // clear of the others
  return [x + length * Math.cos(angle), y + length * Math.sin(angle)];
}
