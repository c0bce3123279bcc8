// Any creature as the editor works on it: with a skeleton of its own, drawn from the side, and one limb for each pair.
//
// A figure on a built-in skeleton, or with joints in three dimensions, stays as it is until its skeleton is changed.

import { tidy } from "../mounting.js";
import { stage } from "../skeleton.js";
import { branchFrom, chainsOf, childrenOf, hasJoint, jointsOf, partsOf, unusedName } from "./anatomy.js";

const BUILT_IN_HEIGHT = 1000; // at which a built-in skeleton is drawn over
const LEFT = /^left_/;
const flats = new WeakMap();

const isFlat = (skeleton) => Object.values(skeleton.joints ?? {})[0]?.at.length === 2;
const onTheRight = (name) => name.replace(LEFT, "right_");
const sideless = (name) => name.replace(LEFT, "");

export const mapValues = (map, change) => Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value, key)]));
export const omitted = (map, keys) => Object.fromEntries(Object.entries(map).filter(([key]) => !keys.includes(key)));

/** As `Skeleton.is_humanoid` tells them apart. A person's joints are never flat. */
export function isCreature({ version, skeleton }) {
  if (version === 1 || !skeleton) return false;
  if (typeof skeleton === "string" || isFlat(skeleton)) return true;
  const limbs = Object.values(skeleton.chains ?? {}).filter(({ role }) => role === "arm" || role === "leg");
  const builds = limbs.map(({ role, joints, sole = [] }) => `${role} ${joints.length} ${sole.length}`);
  return String(builds.sort()) !== "arm 4 0,arm 4 0,leg 3 3,leg 3 3";
}

export function flattened(figure) {
  if (isFlat(figure.skeleton)) return figure;
  if (!flats.has(figure)) {
    const { joints, ...rest } = typeof figure.skeleton === "string" ? builtIn(figure.skeleton) : figure.skeleton;
    const fromTheSide = ({ at: [x, y, z], ...joint }) => ({ ...joint, at: [z, 0 - y], aside: x || undefined });
    const whole = { ...figure, skeleton: { ...rest, joints: mapValues(joints, fromTheSide) } };
    const paired = Object.keys(chainsOf(whole)).filter((name) => LEFT.test(name)).reduce(withPairAsOne, whole);
    flats.set(figure, Object.values(chainsOf(paired)).reduce(withWingRaised, paired));
  }
  return flats.get(figure);
}

/** With some joints called otherwise. `names` is a Map from the old to the new. */
export function withNames(figure, names) {
  const renamed = (name) => names.get(name) ?? name;
  const joints = Object.entries(jointsOf(figure)).map(([name, joint]) => [renamed(name), { ...joint, parent: renamed(joint.parent) }]);
  const chains = mapValues(chainsOf(figure), (chain) => ({ ...chain, joints: chain.joints.map(renamed), sole: chain.sole?.map(renamed) }));
  return { ...figure, skeleton: { ...figure.skeleton, joints: Object.fromEntries(joints), chains } };
}

/** Without its name, which a changed one must not have, nor what the stage works out. */
function builtIn(name) {
  const { joints, chains, gaits } = stage.animals[name.trim().toLowerCase()];
  const limbs = Object.entries(chains).filter(([, { role }]) => role !== "spine" && role !== "neck");
  return {
    joints: mapValues(joints, ({ parent, at }) => ({ parent: parent ?? undefined, at: tidy(at.map((value) => value * BUILT_IN_HEIGHT)) })),
    chains: mapValues(Object.fromEntries(limbs), ({ role, joints, sole }) => ({ role, joints, sole: sole.length > 1 ? sole : undefined })),
    gaits,
  };
}

/** A left chain whose right one is its mirror image becomes one that is mirrored. Any other is left alone. */
function withPairAsOne(figure, left) {
  const [joints, chains, right] = [jointsOf(figure), chainsOf(figure), onTheRight(left)];
  const chain = chains[left];
  const hasOwnRoot = LEFT.test(chain.joints[0]) && childrenOf(figure, chain.joints[0]).length === 1;
  const own = branchFrom(figure, chain.joints[hasOwnRoot ? 0 : 1]);
  const others = Object.values(omitted(chains, [left, right])).flatMap((other) => other.joints);
  const isPair =
    !chain.mirror &&
    !Object.hasOwn(chains, sideless(left)) &&
    sameJson(chains[right], { ...chain, joints: chain.joints.map(onTheRight), sole: chain.sole?.map(onTheRight) }) &&
    own.every((name) => LEFT.test(name) && !others.includes(name) && !others.includes(onTheRight(name))) &&
    own.every((name) => joints[name].aside > 0 && sameJson(joints[onTheRight(name)], mirrored(joints[name]))) &&
    branchFrom(figure, onTheRight(own[0])).length === own.length;
  const clashing = own.filter((name) => hasJoint(figure, sideless(name))); // as left_hip does with hip
  const isDrawnOn = (name) => [name, onTheRight(name), sideless(name)].some((part) => Object.hasOwn(partsOf(figure), part));
  if (!isPair || clashing.some(isDrawnOn)) return figure;

  const skeleton = {
    ...figure.skeleton,
    joints: omitted(joints, own.map(onTheRight)),
    chains: { ...omitted(chains, [left, right]), [sideless(left)]: { ...chain, mirror: true } },
  };
  const nameFor = (name) => (clashing.includes(name) ? unusedName(figure, `${sideless(left)}_${sideless(name)}`) : sideless(name));
  return withNames({ ...figure, skeleton }, new Map(own.map((name) => [name, nameFor(name)])));
}

/** A wing that is spread level cannot be seen from the side. It is drawn raised, and the stage spreads it again. */
function withWingRaised(figure, { role, mirror, joints: [first, second] }) {
  if (role !== "wing" || !mirror) return figure;
  const [joints, root] = [jointsOf(figure), jointsOf(figure)[first]];
  const own = [first, ...branchFrom(figure, second)];
  if (own.some((name) => joints[name].at[1] !== root.at[1])) return figure;
  const raised = ({ at: [x, y], aside = 0, ...joint }) => ({ ...joint, at: [x, y - Math.abs(aside - (root.aside ?? 0))] });
  return { ...figure, skeleton: { ...figure.skeleton, joints: mapValues(joints, (joint, name) => (own.includes(name) ? raised(joint) : joint)) } };
}

const mirrored = (joint) => ({ ...joint, parent: onTheRight(joint.parent), aside: -joint.aside });
const sameJson = (one, other) => JSON.stringify(one) === JSON.stringify(other);
