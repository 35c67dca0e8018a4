// Triangles for each kind of shape that the server sends none for. A vertex is its position, its normal, and which way it moves along y to stretch a capsule.

import { add, cross, unit } from "./math.js";

/** @typedef {import("./math.js").Vec} Vec */

export const VERTEX_FLOATS = 7;
export const KIND = { box: 0, sphere: 1, capsule: 2, cylinder: 3, wedge: 4, hull: 5, mesh: 6, plane: 7 };

/** @param {Vec[]} vertices @param {number[][]} faces convex polygons */
function faceted(vertices, faces) {
  return faces.flatMap((face) => {
    const [first, ...rest] = face.map((i) => vertices[i]);
    const normal = unit(cross(add(rest[0], first, -1), add(rest[1], first, -1)));
    return rest.slice(1).flatMap((last, i) => [first, rest[i], last].flatMap((v) => v.concat(normal, 0)));
  });
}

/** @param {number[][]} outline radius, y, the normal's radius and y, and stretch, from the bottom up */
function lathed(outline) {
  const sides = 18;
  /** @param {number} ring @param {number} side */
  const vertex = (ring, side) => {
    const [r, y, out, up, stretch] = outline[ring];
    const [sin, cos] = [Math.sin((2 * Math.PI * side) / sides), Math.cos((2 * Math.PI * side) / sides)];
    return [r * sin, y, r * cos, out * sin, up, out * cos, stretch];
  };
  return outline.slice(1).flatMap((_, ring) =>
    Array.from({ length: sides }, (_side, i) => [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]].flatMap(([r, s]) => vertex(ring + r, i + s))).flat());
}

export const corners = Array.from({ length: 8 }, (_, i) => [0, 1, 2].map((axis) => ((i >> axis) & 1) * 2 - 1));

/** @param {number} kind @returns {number[]} */
export function primitive(kind) {
  switch (kind) {
    case KIND.box:
      return faceted(corners, [[1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4], [4, 5, 7, 6], [0, 2, 3, 1]]);
    case KIND.wedge:
      return faceted(corners, [[0, 3, 1], [4, 5, 7], [0, 1, 5, 4], [1, 3, 7, 5], [0, 4, 7, 3]]);
    case KIND.plane:
      return faceted(corners.map(([x, , z]) => [500 * x, 0, 500 * z]), [[2, 6, 7, 3]]);
    case KIND.cylinder:
      return lathed([[0, -1, 0, -1, 0], [1, -1, 0, -1, 0], [1, -1, 1, 0, 0], [1, 1, 1, 0, 0], [1, 1, 0, 1, 0], [0, 1, 0, 1, 0]]);
    default:
      return lathed([-4, -3, -2, -1, -0, 0, 1, 2, 3, 4].map((band, i) => {
        const [sin, cos] = [Math.sin((band * Math.PI) / 8), Math.cos((band * Math.PI) / 8)];
        return [cos, sin, cos, sin, i < 5 ? -1 : 1];
      }));
  }
}

/** @param {number} kind @param {Vec} size @returns {number[]} the scale along each axis, and the stretch */
export function scaleOf(kind, size) {
  const [r, half] = size;
  return { [KIND.sphere]: [r, r, r, 0], [KIND.capsule]: [r, r, r, half], [KIND.cylinder]: [r, half, r, 0], [KIND.plane]: [1, 1, 1, 0] }[kind] ?? [...size, 0];
}

/** @param {number} cells @returns {number[]} a square of triangles from −1 to 1, as x and z */
export function sheet(cells) {
  return Array.from({ length: cells * cells }, (_, i) =>
    [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]].flatMap(([x, z]) => [(2 * ((i % cells) + x)) / cells - 1, (2 * (Math.floor(i / cells) + z)) / cells - 1])).flat();
}
