// An orbit camera, and the mouse that moves it.

import { add, basis, measuring, times, turn, unit } from "./math.js";

/** @typedef {import("./math.js").Vec} Vec */

const LENS = 0.42; // the tangent of half the vertical field of view
const [USUAL_SIZE, USUAL_DISTANCE] = [10, 13.5]; // m: the diagonal of a body, and the distance that suits it

export class Camera {
  target = [0, 1, 0];
  pan = [0, 0, 0];
  heading = 2.42;
  pitch = 0.24;
  distance = USUAL_DISTANCE;
  /** The size of the body that the view is fitted to, over the usual size. Lengths in the picture follow it. */
  scale = 1;
  following = false;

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
      this.distance = Math.min(1500 * this.range(), Math.max(this.scale, this.distance * Math.exp(event.deltaY / 800)));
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

  /** The scale of what is far off. A small body does not bring the horizon nearer. */
  range() {
    return Math.max(1, this.scale);
  }

  /**
   * Eases toward a body, so that waves do not shake the view.
   * @param {number[]} pose @param {import("./bounds.js").Box | undefined} box @param {number} seconds
   */
  follow(pose, box, seconds) {
    const refitted = box !== undefined && this.fit(2 * Math.hypot(...box.half));
    const anchor = add(pose.slice(0, 3), turn(pose.slice(4), this.anchorIn(box?.center ?? [0, 0, 0])));
    const aim = add(anchor, [0, 2 * this.scale, 0]);
    this.target = refitted ? aim : add(this.target, add(aim, this.target, -1), 1 - Math.exp(-5 * seconds));
  }

  /**
   * Fits the view to a body that is too large for it or lost in it. After the first body it is slower to move in,
   * so that a game can go from a boat to its sailor and keep the view.
   * @param {number} size m @returns {boolean} whether it did
   */
  fit(size) {
    const share = size / (USUAL_SIZE * this.scale);
    const least = this.following ? 0.1 : 0.3;
    this.following = true;
    if (share >= least && share <= 1.25) return false;
    this.scale = size / USUAL_SIZE;
    this.distance = USUAL_DISTANCE * this.scale;
    this.pan = [0, 0, 0];
    return true;
  }

  /**
   * Returns the point of a body to follow. That is its origin, which no edit moves, unless that is far from its middle.
   * @param {Vec} center of the body's box
   */
  anchorIn(center) {
    const [x, y, z] = times(center, 1 / this.scale);
    const centred = Math.hypot(x, z) <= 1 && y >= -0.5 && y <= 3;
    return centred ? [0, 0, 0] : add(center, [0, -this.scale, 0]);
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
