// Points are [x, y] with y down. A matrix is [a, b, c, d], row by row. Angles are degrees, clockwise on screen.

/** A point is written as a map if it has keys of someone else's. */
export const xy = (point) => (Array.isArray(point) ? point : [point.x, point.y]);
export const scaleOf = (part) => [part.scale?.x ?? 1, part.scale?.y ?? 1];

export const add = (p, q) => [p[0] + q[0], p[1] + q[1]];
export const minus = (p, q) => [p[0] - q[0], p[1] - q[1]];
export const times = (p, k) => [p[0] * k, p[1] * k];
export const between = (p, q) => times(add(p, q), 0.5);
export const distance = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1]);
export const angleOf = ([x, y]) => (Math.atan2(y, x) * 180) / Math.PI;
export const wrapped = (degrees) => degrees - 360 * Math.round(degrees / 360);
export const rounded = (value, decimals) => Number(value.toFixed(decimals)) + 0;

export const stretch = (x, y) => [x, 0, 0, y];
export const apply = ([a, b, c, d], [x, y]) => [a * x + b * y, c * x + d * y];
export const determinant = ([a, b, c, d]) => a * d - b * c;

export function turn(degrees) {
  const radians = (degrees * Math.PI) / 180;
  return [Math.cos(radians), -Math.sin(radians), Math.sin(radians), Math.cos(radians)];
}

/** The last is applied first. */
export function product(...matrices) {
  return matrices.reduce(([a, b, c, d], [e, f, g, i]) => [a * e + b * g, a * f + b * i, c * e + d * g, c * f + d * i]);
}

export function inverse(matrix) {
  const [a, b, c, d] = matrix;
  return [d, -b, -c, a].map((value) => value / determinant(matrix));
}

/** [left, top, right, bottom] of points, each with a margin around it if it has a third number. */
export function boxOf(points) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y, margin = 0] of points) {
    [box[0], box[1]] = [Math.min(box[0], x - margin), Math.min(box[1], y - margin)];
    [box[2], box[3]] = [Math.max(box[2], x + margin), Math.max(box[3], y + margin)];
  }
  return box;
}

/** Ramer, Douglas and Peucker's: the fewest of the points that keep the line within `tolerance`. */
export function simplified(points, tolerance) {
  if (points.length < 3) return points;
  const [first, last] = [points[0], points.at(-1)];
  const gaps = points.map((point) => distanceToSegment(point, first, last));
  const farthest = gaps.reduce((best, gap, index) => (gap > gaps[best] ? index : best), 0);
  if (gaps[farthest] <= tolerance) return [first, last];
  const [before, after] = [points.slice(0, farthest + 1), points.slice(farthest)];
  return [...simplified(before, tolerance).slice(0, -1), ...simplified(after, tolerance)];
}

/** How far along a segment its nearest point is, from 0 to 1. */
export function shareAlong(point, from, to) {
  const [along, out] = [minus(to, from), minus(point, from)];
  const share = (out[0] * along[0] + out[1] * along[1]) / (along[0] ** 2 + along[1] ** 2 || 1);
  return Math.min(Math.max(share, 0), 1);
}

export function distanceToSegment(point, from, to) {
  return distance(minus(point, from), times(minus(to, from), shareAlong(point, from, to)));
}
