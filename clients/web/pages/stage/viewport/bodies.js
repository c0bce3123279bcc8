// Where the actors and props of a frame are, and what is under a point.

import { footing, heightAt, isNear, kindOf, outlineOf } from "../model/terrain.js";

export const MARKERS = ["torso", "head", "left_hand", "right_hand", "left_foot", "right_foot"];
export const [HIP, NECK, HEAD] = [0, 1, 2];
const THICKNESS = 0.07; // of an actor's height
const HEAD_RADIUS = 0.13;
const OFF_STAGE_M = 5000; // a prop that is fixed to the picture is kept this high or more

/** A body's places are in metres at its own `depth`, for `view.at(depth)` to show. */
export function actorIn(frame, name, row = frame?.actors.indexOf(name) ?? -1) {
  if (row < 0) return null;
  const [joints, height, points] = [frame.joints[row], frame.height[row], bonesOf(frame, row).flat()];
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const box = [
    [Math.min(...xs) - THICKNESS * height, Math.min(...ys) - (THICKNESS * height) / 2],
    [Math.max(...xs) + THICKNESS * height, Math.max(Math.max(...ys), joints[HEAD][1] + HEAD_RADIUS * height)],
  ];
  const [base, markers, facing, yaw, depth] = [frame.root, frame.markers, frame.facing, frame.yaw, frame.depth].map((own) => own[row]);
  return { joints, height, box, base, markers, facing, yaw, depth, isCreature: frame.creatures.includes(name) };
}

/** The two ends of each bone of an actor's own skeleton. */
function bonesOf(frame, row) {
  const { joints, bones } = frame.skeletons[frame.skeleton[row]];
  return bones.map((ends) => ends.map((joint) => frame.body[row][joints.indexOf(joint)]));
}

/** `base` is the middle of its underside. */
export function propIn(frame, sizes, name, row = frame?.props.indexOf(name) ?? -1) {
  if (row < 0 || !Object.hasOwn(sizes, name) || frame.prop_poses[row][1] > OFF_STAGE_M) return null;
  const [[x, y], [width, height]] = [frame.prop_poses[row], sizes[name]];
  return { size: sizes[name], depth: frame.prop_depths[row], base: [x, y - height / 2], box: [[x - width / 2, y - height / 2], [x + width / 2, y + height / 2]] };
}

export function bodyOf(frame, sizes, { kind, name }) {
  return kind === "actor" ? actorIn(frame, name) : kind === "prop" ? propIn(frame, sizes, name) : null;
}

export const propsIn = (frame, sizes) => frame.props.map((name, row) => ({ name, ...propIn(frame, sizes, name, row) })).filter(({ box }) => box);

/** The frontmost of those that the pixel touches, and of those that stand side by side, the nearest to it. */
export function actorAt(frame, view, px, slackPx) {
  const touched = frame.actors.flatMap((name, row) => {
    const [joints, height, depth] = [frame.joints[row], frame.height[row], frame.depth[row]];
    const [point, slackM] = [view.at(depth).toMetres(px), slackPx / view.at(depth).pxPerM];
    if (distance(joints[HIP], point) > height + slackM && !frame.creatures.includes(name)) return [];
    const toLimbs = Math.min(...bonesOf(frame, row).map((ends) => toSegment(point, ...ends))) - THICKNESS * height;
    const gap = Math.min(toLimbs, distance(point, joints[HEAD]) - HEAD_RADIUS * height) - slackM;
    return gap <= 0 ? [{ name, depth, gap }] : [];
  });
  const front = Math.min(...touched.map(({ depth }) => depth));
  const [found] = touched.filter(({ depth }) => isNear(depth, front)).sort((one, other) => one.gap - other.gap);
  return found ? { kind: "actor", name: found.name } : null;
}

/** The smallest, so that what stands on a desk can be reached. */
export function propAt(frame, sizes, view, px, slackPx) {
  const holds = ({ box: [low, high], depth }) => {
    const [[x, y], slackM] = [view.at(depth).toMetres(px), slackPx / view.at(depth).pxPerM];
    return x >= low[0] - slackM && x <= high[0] + slackM && y >= low[1] - slackM && y <= high[1] + slackM;
  };
  const [found] = propsIn(frame, sizes).filter(holds).sort((one, other) => one.size[0] * one.size[1] - other.size[0] * other.size[1]);
  return found ? { kind: "prop", name: found.name } : null;
}

/** A ground is held by its line. All that is under it is only `within` it. */
export function pieceAt(pieces, point, slackM) {
  const outlines = pieces.map((piece, index) => ({ index, isGround: kindOf(piece) === "ground", points: outlineOf(piece) }));
  const isUnderTop = ({ points }) => (heightAt(points, point[0]) ?? -Infinity) >= point[1];
  const isOnLine = ({ points }) => points.slice(1).some((own, index) => toSegment(point, points[index], own) <= slackM);
  const isInside = (own) => !own.isGround && isUnderTop(own) && own.points.some(([, y]) => y <= point[1]);
  const held = outlines.findLast(isInside) ?? outlines.findLast(isOnLine);
  const found = held ?? outlines.findLast((own) => own.isGround && isUnderTop(own));
  return found ? { selection: { kind: "terrain", index: found.index }, within: !held } : null;
}

/** The ground that a click means, and the target that says so: an x, or where there are several floors, [x, y]. */
export function groundAt(solids, point) {
  const under = footing(solids, point);
  if (!under) return null;
  const [x, y] = [point[0], under.y].map((own) => Math.round(own * 100) / 100 + 0);
  const hasFloors = solids.some(({ top, bottom }) => {
    const height = heightAt(top, x);
    return height !== null && (bottom > under.y + 0.01 || (height < under.y - 0.01 && !solids.some((own) => rests(own, x, height))));
  });
  return { point: [x, y], target: hasFloors ? [x, y] : x };
}

/** Whether a solid covers the surface at that height. */
function rests({ top, bottom }, x, height) {
  return (heightAt(top, x) ?? -Infinity) > height && bottom <= height + 0.01;
}

export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

function toSegment(point, start, end) {
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  const share = Math.min(Math.max(((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return distance(point, [start[0] + share * dx, start[1] + share * dy]);
}
