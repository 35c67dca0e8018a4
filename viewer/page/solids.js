// Draws every part of every body, with one instanced call for each mesh.

import { attributes, texture } from "./gl.js";
import { VERTEX_FLOATS, faceted, primitive } from "./meshes.js";
import { INSTANCE_FLOATS, POSES_PER_ROW } from "./scene.js";

export const POSE_UNIT = 0;

export class Solids {
  /** @type {Map<number, {array: WebGLVertexArrayObject, buffers: WebGLBuffer[], vertices: number, instances: number}>} */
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
      gl.bindBuffer(gl.ARRAY_BUFFER, mesh.buffers[1]);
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
    const vertices = geometry ? faceted(geometry.vertices, geometry.faces) : primitive(key);
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    const corners = attributes(gl, 0, [3, 3, 1], 0);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
    const mesh = { array, buffers: [corners, attributes(gl, 3, [4, 4, 4, 4], 1)], vertices: vertices.length / VERTEX_FLOATS, instances: 0 };
    this.meshes.set(key, mesh);
    return mesh;
  }

  draw() {
    for (const mesh of this.meshes.values()) {
      this.gl.bindVertexArray(mesh.array);
      this.gl.drawArraysInstanced(this.gl.TRIANGLES, 0, mesh.vertices, mesh.instances);
    }
  }
}
