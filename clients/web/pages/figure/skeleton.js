// A figure's parts, and the poses in which the editor shows them. Lengths are in px, with the hip at the origin.

import { add, angleOf, apply, distance, minus, scaleOf, stretch, times, turn, xy } from "./geometry.js";

/** What `figure_skeleton` answers: {skeleton, animals, proportions, optional_proportions, parts, most_springs, spring_points}. */
export const stage = {};

export const VIEWS = ["front", "side", "back"];

// Degrees clockwise from hanging down, for the upper and the lower bone of a left and a right limb.
const SWINGS = {
  front: { arm: [[-50, -50], [50, 50]], leg: [[-12, -12], [12, 12]] },
  wide: { arm: [[-30, -30], [30, 30]], leg: [[0, 0], [0, 0]] }, // from the front, where a pair of limbs starts apart
  side: { arm: [[-35, -70], [38, 12]], leg: [[14, 34], [-26, -10]] },
};
const WIDTHS = { arm: "shoulders", leg: "hips" };
const HAND_IN_FOREARMS = 0.48;
const ANKLE_IN_SHINS = 0.18;

export const kindOf = (bone) => bone.replace(/^(left|right)_/, "");
export const titleOf = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

/** In a file of version 1, a key that version 2 added is someone else's. */
export const newer = (figure, value) => (figure.version === 1 ? undefined : value);

/** The head and the feet keep their drawn size and direction. */
export const keepsItsSize = (bone) => bone === "head" || kindOf(bone) === "foot";

export function twinOf(bone) {
  const twin = bone.replace(/^(left|right)/, (side) => (side === "left" ? "right" : "left"));
  return twin === bone ? null : twin;
}

/** Each part's name, from the head down. */
export function bonesOf(figure) {
  const { neck, spine, arm, leg } = stage.parts;
  return [neck, spine, arm, leg, tailsOf(figure).map(([name]) => name)].flat(2);
}

/** As the stage stacks parts that are equally deep. */
export function backToFront(figure, view) {
  const { neck, spine, leg } = stage.parts;
  const arm = stage.parts.arm.map(([upper, lower, hand]) => [upper, hand, lower]);
  const tails = tailsOf(figure).map(([name]) => name);
  if (view === "side") return [arm[0], leg[0], tails, leg[1], spine, neck, arm[1]].flat(2);
  return (view === "front" ? [tails, leg, spine, neck, arm] : [leg, spine, neck, arm, tails]).flat(2);
}

export function lengthOf(figure, bone) {
  const kind = kindOf(bone);
  if (kind === "foot") return figure.proportions?.ankle ?? ANKLE_IN_SHINS * lengthOf(figure, "lower_leg");
  if (kind === "hand") return figure.proportions?.hand ?? drawnHand(figure) ?? HAND_IN_FOREARMS * lengthOf(figure, "lower_arm");
  return figure.proportions?.[kind] ?? stage.proportions[kind] ?? distance(...tailEnds(figure, bone, "side"));
}

/** For each part: its joints `from` and `to`, and the `angle` that turns it into place once it is mounted. */
export function posed(figure, view) {
  const hang = (bone, from, angle) => ({ from, angle, to: add(from, apply(turn(angle), [0, lengthOf(figure, bone)])) });
  const torso = hang("torso", [0, 0], 180);
  const places = { torso, head: { ...hang("head", torso.to, 180), angle: 0 } };
  const leftward = { front: 1, side: 0, back: -1 }[view];
  for (const [role, base] of [["arm", torso.to], ["leg", torso.from]]) {
    const width = figure.proportions?.[WIDTHS[role]] ?? 0;
    const swings = SWINGS[view === "side" ? view : width ? "wide" : "front"][role];
    for (const [index, [upper, lower, end]] of stage.parts[role].entries()) {
      const [high, low] = times(swings[index], leftward || 1);
      places[upper] = hang(upper, add(base, [leftward * width * (0.5 - index), 0]), high);
      places[lower] = hang(lower, places[upper].to, low);
      places[end] = hang(end, places[lower].to, role === "arm" ? low : 0);
    }
  }
  for (const [name] of tailsOf(figure)) {
    const [from, to] = tailEnds(figure, name, view);
    places[name] = hang(name, from, angleOf(minus(to, from)) - 90);
  }
  return places;
}

/** The longer of the hands whose ends are written down, as they are once the editor has touched them. */
function drawnHand(figure) {
  const hands = stage.parts.arm.map((parts) => figure.parts[parts.at(-1)]).filter((hand) => hand?.anchor && hand.tip);
  const lengths = hands.map((hand) => Math.hypot(...apply(stretch(...scaleOf(hand)), minus(xy(hand.tip), xy(hand.anchor)))));
  return Math.max(0, ...lengths) || undefined;
}

const skeletonOf = (figure) => newer(figure, figure.skeleton) ?? stage.skeleton;
const tailsOf = (figure) => Object.entries(skeletonOf(figure).chains).filter(([, chain]) => chain.role === "tail");

/** Where a tail starts and ends at rest, on a skeleton whose spine is as long as the figure's torso. */
function tailEnds(figure, name, view) {
  const { joints, chains } = skeletonOf(figure);
  const ends = (chain) => [chain.joints[0], chain.joints.at(-1)].map((joint) => joints[joint].at);
  const [hip, neck] = ends(Object.values(chains).find((chain) => chain.role === "spine"));
  const scale = lengthOf(figure, "torso") / Math.hypot(...neck.map((value, axis) => value - hip[axis]));
  return ends(chains[name]).map(([x, y, z]) => times([{ front: x, side: z, back: -x }[view], hip[1] - y], scale));
}
