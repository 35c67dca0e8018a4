// The surfaces of rivers, as strips between their banks.

import { attributes } from "./gl.js";
import { add, times, unit } from "./math.js";

/** @typedef {import("./protocol.js").River} River */

const LANES = 8; // across a strip, so that waves can shape it
const VERTEX = [3, 3]; // its place, and the current there

/** @param {River} river @returns {number[]} the vertices of its triangles */
function strip(river) {
  const sections = river.sections ?? [];
  /** @param {number} row @param {number} lane */
  const place = (row, lane) => {
    const { Left, Right } = sections[Math.max(0, Math.min(sections.length - 1, row))];
    return add(Left, add(Right, Left, -1), lane / LANES);
  };
  /** @param {number} row @param {number} lane */
  const vertex = (row, lane) => {
    const downstream = unit(add(place(row + 1, lane), place(row - 1, lane), -1));
    return [...place(row, lane), ...times(downstream, sections[row].Speed)];
  };
  const vertices = [];
  for (let row = 0; row + 1 < sections.length; row++) {
    for (let lane = 0; lane < LANES; lane++) {
      const [a, b, c, d] = [vertex(row, lane), vertex(row, lane + 1), vertex(row + 1, lane), vertex(row + 1, lane + 1)];
      vertices.push(...a, ...b, ...c, ...c, ...b, ...d);
    }
  }
  return vertices;
}

export class Rivers {
  /** @type {Map<River, {array: WebGLVertexArrayObject, buffer: WebGLBuffer, count: number}>} */
  meshes = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
  }

  /** An edited river arrives as a new object. @param {Map<number, River>} rivers by ID */
  update(rivers) {
    const gl = this.gl;
    for (const [river, { array, buffer }] of this.meshes) {
      if (rivers.get(river.id) === river) continue;
      gl.deleteVertexArray(array);
      gl.deleteBuffer(buffer);
      this.meshes.delete(river);
    }
    for (const river of rivers.values()) {
      if (this.meshes.has(river)) continue;
      const array = gl.createVertexArray();
      gl.bindVertexArray(array);
      const buffer = attributes(gl, 0, VERTEX, 0);
      const vertices = new Float32Array(strip(river));
      gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
      this.meshes.set(river, { array, buffer, count: vertices.length / (VERTEX[0] + VERTEX[1]) });
    }
  }

  /** @param {(water: import("./protocol.js").Water) => void} prepare sets the program up for one of them */
  draw(prepare) {
    const gl = this.gl;
    // A river counts before the water that it runs into, and is often level with it.
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(-1, -4);
    for (const [river, { array, count }] of this.meshes) {
      prepare(river.water);
      gl.bindVertexArray(array);
      gl.drawArrays(gl.TRIANGLES, 0, count);
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }
}
