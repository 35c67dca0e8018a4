// Draws every part of every body, with one instanced call for each mesh.

import { attributes, texture } from "./gl.js";
import { VERTEX_FLOATS, primitive } from "./meshes.js";
import { INSTANCE_FLOATS, POSES_PER_ROW } from "./scene.js";

export const POSE_UNIT = 0;

export class Solids {
  /** @type {Map<number, {array: WebGLVertexArrayObject, buffers: WebGLBuffer[], count: number, indexed: boolean, instances: number}>} */
  meshes = new Map();
  /** @type {import("./scene.js").Scene | undefined} */
  scene;
  revision = -1;
  /** @type {Map<number, import("./protocol.js").Geometry>} the scene's, as the meshes were made from them */
  geometries = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    texture(gl, POSE_UNIT, gl.NEAREST);
  }

  /** @param {import("./scene.js").Scene} scene @returns {boolean} whether any shape has changed */
  update(scene) {
    const gl = this.gl;
    gl.activeTexture(gl.TEXTURE0 + POSE_UNIT);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, 2 * POSES_PER_ROW, scene.poses.length / (8 * POSES_PER_ROW), 0, gl.RGBA, gl.FLOAT, scene.poses);
    if (scene === this.scene && scene.revision === this.revision) return false;

    const instances = scene.instances();
    for (const [key, mesh] of this.meshes) {
      const replaced = scene.geometries.get(-key) !== this.geometries.get(-key);
      if (scene === this.scene && instances.has(key) && !replaced) continue;
      mesh.buffers.forEach((buffer) => gl.deleteBuffer(buffer));
      gl.deleteVertexArray(mesh.array);
      this.meshes.delete(key);
    }
    for (const [key, list] of instances) {
      const mesh = this.meshes.get(key) ?? this.makeMesh(key, scene.geometries.get(-key));
      gl.bindBuffer(gl.ARRAY_BUFFER, mesh.buffers[0]);
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(list), gl.DYNAMIC_DRAW);
      mesh.instances = list.length / INSTANCE_FLOATS;
    }
    this.scene = scene;
    this.geometries = new Map(scene.geometries);
    this.revision = scene.revision;
    return true;
  }

  /** @param {number} key @param {import("./protocol.js").Geometry | undefined} geometry */
  makeMesh(key, geometry) {
    const gl = this.gl;
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    const instances = attributes(gl, 3, [4, 4, 4, 4], 1);
    const { buffers, count } = geometry ? this.uploadGeometry(geometry) : this.uploadPrimitive(key);
    const mesh = { array, buffers: [instances, ...buffers], count, indexed: geometry !== undefined, instances: 0 };
    this.meshes.set(key, mesh);
    return mesh;
  }

  /** @param {number} kind */
  uploadPrimitive(kind) {
    const gl = this.gl;
    const vertices = new Float32Array(primitive(kind));
    const corners = attributes(gl, 0, [3, 3, 1], 0);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
    return { buffers: [corners], count: vertices.length / VERTEX_FLOATS };
  }

  /** The attribute that stretches a capsule is left at zero. @param {import("./protocol.js").Geometry} geometry */
  uploadGeometry({ positions, normals, indices }) {
    const gl = this.gl;
    const corners = attributes(gl, 0, [3], 0);
    gl.bufferData(gl.ARRAY_BUFFER, positions, gl.STATIC_DRAW);
    const facings = attributes(gl, 1, [3], 0);
    gl.bufferData(gl.ARRAY_BUFFER, normals, gl.STATIC_DRAW);
    const elements = gl.createBuffer();
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, elements);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    return { buffers: [corners, facings, elements], count: indices.length };
  }

  draw() {
    const gl = this.gl;
    for (const mesh of this.meshes.values()) {
      gl.bindVertexArray(mesh.array);
      if (mesh.indexed) gl.drawElementsInstanced(gl.TRIANGLES, mesh.count, gl.UNSIGNED_INT, 0, mesh.instances);
      else gl.drawArraysInstanced(gl.TRIANGLES, 0, mesh.count, mesh.instances);
    }
  }
}
