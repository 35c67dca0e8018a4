// An orbit camera, and the mouse that moves it.

import { add, basis, measuring, times, unit } from "./math.js";

/** @typedef {import("./math.js").Vec} Vec */

const LENS = 0.42; // the tangent of half the vertical field of view

export class Camera {
  target = [0, 1, 0];
  pan = [0, 0, 0];
  heading = 2.42;
  pitch = 0.24;
  distance = 13.5;

  /** @param {HTMLCanvasElement} canvas @param {(origin: Vec, toward: Vec) => void} onClick */
  constructor(canvas, onClick) {
    this.canvas = canvas;
    let dragged = 0;
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!event.buttons) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      this.drag(event.movementX / canvas.clientHeight, event.movementY / canvas.clientHeight, event.buttons !== 1);
    });
    canvas.addEventListener("click", (event) => {
      if (dragged > 4) return;
      const [right, up, forward] = this.rays();
      onClick(this.eye(), unit(add(add(forward, right, (2 * event.clientX) / canvas.clientWidth - 1), up, 1 - (2 * event.clientY) / canvas.clientHeight)));
    });
    canvas.addEventListener("wheel", (event) => {
      this.distance = Math.min(1500, Math.max(1, this.distance * Math.exp(event.deltaY / 800)));
    }, { passive: true });
  }

  /** @param {number} x @param {number} y in heights of the view @param {boolean} panning */
  drag(x, y, panning) {
    if (panning) {
      const [right, up] = this.axes();
      this.pan = add(add(this.pan, right, -2 * LENS * x * this.distance), up, 2 * LENS * y * this.distance);
    } else {
      this.heading = (this.heading + 4 * x) % (2 * Math.PI);
      this.pitch = Math.min(1.5, Math.max(-1.2, this.pitch + 3 * y));
    }
  }

  /** Eases toward a point, so that waves do not shake the view. @param {Vec} point @param {number} seconds */
  follow(point, seconds) {
    this.target = add(this.target, add(add(point, [0, 2, 0]), this.target, -1), 1 - Math.exp(-5 * seconds));
  }

  axes() {
    const level = Math.cos(this.pitch);
    return basis([level * Math.cos(this.heading), -Math.sin(this.pitch), level * Math.sin(this.heading)]);
  }

  focus() {
    return add(this.target, this.pan);
  }

  eye() {
    return add(this.focus(), this.axes()[2], -this.distance);
  }

  /** @returns {Vec[]} the axes, scaled to reach the edges of the view */
  rays() {
    const [right, up, forward] = this.axes();
    return [times(right, (LENS * this.canvas.clientWidth) / this.canvas.clientHeight), times(up, LENS), forward];
  }

  /** The far plane is at infinity. */
  matrix() {
    const [right, up, forward] = this.axes();
    const aspect = this.canvas.clientWidth / this.canvas.clientHeight;
    return measuring(this.eye(), [times(right, 1 / (LENS * aspect)), times(up, 1 / LENS), forward, forward], [0, 0, -this.distance / 25, 0]);
  }
}
