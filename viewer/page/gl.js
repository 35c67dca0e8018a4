// The little of WebGL that is the same for every pass.

/** A program, whose uniforms are set by name whatever their type. */
export class Program {
  /** @type {Map<string, {type: number, location: WebGLUniformLocation | null}>} */
  uniforms = new Map();

  /** @param {WebGL2RenderingContext} gl @param {string[]} sources the vertex and the fragment shader */
  constructor(gl, sources) {
    this.gl = gl;
    this.program = gl.createProgram();
    [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((type, i) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, sources[i]);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`shader: ${gl.getShaderInfoLog(shader)}`);
      gl.attachShader(this.program, shader);
    });
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) throw new Error(`program: ${gl.getProgramInfoLog(this.program)}`);
    for (let i = 0; i < gl.getProgramParameter(this.program, gl.ACTIVE_UNIFORMS); i++) {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(this.program, i));
      this.uniforms.set(name.replace("[0]", ""), { type, location: gl.getUniformLocation(this.program, name) });
    }
  }

  /** @param {Record<string, number | number[]>} values */
  use(values) {
    const gl = this.gl;
    gl.useProgram(this.program);
    for (const [name, { type, location }] of this.uniforms) {
      const list = [values[name] ?? []].flat();
      if (list.length === 0) continue;
      if (type === gl.FLOAT) gl.uniform1fv(location, list);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, list);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(location, list);
      else if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(location, false, list);
      else gl.uniform1iv(location, list);
    }
  }
}

/**
 * Binds a buffer of floats to consecutive attributes of the current vertex array.
 * @param {WebGL2RenderingContext} gl @param {number} first @param {number[]} sizes @param {number} divisor
 */
export function attributes(gl, first, sizes, divisor) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  const stride = 4 * sizes.reduce((a, b) => a + b);
  let offset = 0;
  sizes.forEach((size, i) => {
    gl.enableVertexAttribArray(first + i);
    gl.vertexAttribPointer(first + i, size, gl.FLOAT, false, stride, offset);
    gl.vertexAttribDivisor(first + i, divisor);
    offset += 4 * size;
  });
  return buffer;
}

/** Makes a texture and leaves it on a unit. @param {WebGL2RenderingContext} gl @param {number} unit @param {number} filter */
export function texture(gl, unit, filter) {
  const made = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, made);
  for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, name, filter);
  for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
  return made;
}

/** Makes a square depth texture to draw into and compare with. @param {WebGL2RenderingContext} gl @param {number} unit @param {number} size */
export function depthTarget(gl, unit, size) {
  const depth = texture(gl, unit, gl.LINEAR);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, size, size);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  const target = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, target);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth, 0);
  return target;
}
