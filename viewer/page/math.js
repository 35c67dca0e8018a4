// Vectors, and column-major 4 × 4 matrices.

/** @typedef {number[]} Vec */

/** @param {Vec} a @param {Vec} b @param {number} scale @returns {Vec} a + scale·b */
export const add = (a, b, scale = 1) => a.map((x, i) => x + scale * b[i]);
/** @param {Vec} a @param {Vec} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {Vec} a @param {Vec} b @returns {Vec} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @param {Vec} a @returns {Vec} */
export const unit = (a) => a.map((x) => x / (Math.hypot(...a) || 1));

/** @param {Vec} forward @returns {Vec[]} right, up and forward for a level camera */
export function basis(forward) {
  const right = unit(cross(forward, [0, 1, 0]));
  return [right, cross(right, forward), forward];
}

/**
 * Returns the matrix whose rows measure a point from origin along the given vectors, plus offsets.
 * @param {Vec} origin @param {Vec[]} rows @param {number[]} offsets
 */
export function measuring(origin, rows, offsets) {
  return [...[0, 1, 2].flatMap((axis) => rows.map((row) => row[axis])), ...rows.map((row, i) => offsets[i] - dot(row, origin))];
}

/** @param {Vec} a @param {number} scale @returns {Vec} */
export const times = (a, scale) => a.map((x) => x * scale);

/** @param {number[]} q a unit quaternion, with w last @param {Vec} v @returns {Vec} */
export const turn = (q, v) => add(v, cross(q, add(cross(q, v), v, q[3])), 2);
