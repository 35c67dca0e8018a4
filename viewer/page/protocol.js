// What the server sends, and the connection that brings it.

/**
 * @typedef {import("./math.js").Vec} Vec
 * @typedef {{id: number, kind: number, geometry?: number, size: Vec, position: Vec, rotation: number[], color: number}} Part
 * @typedef {{id: number, vertices: Vec[], faces: number[][]}} Geometry
 * @typedef {{Amplitude: number, Length: number, Heading: number, Phase: number}} Wave
 * @typedef {{Level: number, Pool: {Min: number[], Max: number[]}, Waves: Wave[]}} Water
 * @typedef {{Left: Vec, Right: Vec, Speed: number}} CrossSection
 * @typedef {{id: number, water: Water, sections: CrossSection[] | null}} River
 * @typedef {{body: number, min: Vec, max: Vec, wet: boolean, level: number}} Bilge
 * @typedef {{Name: string, Value: string}} Reading
 * @typedef {{Codes: string[], Label: string, Help: string}} Key
 * @typedef {{Readings: Reading[] | null, CurveTitle: string, Curve: number[] | null}} Panel
 * @typedef {{stats: Record<string, number>, problems: string[] | null, selected: number, inspector: Reading[] | null, panel: Panel}} Status
 * @typedef {object} Header
 * @property {number} time
 * @property {boolean} paused
 * @property {number} follow
 * @property {number} gravity
 * @property {{title: string, keys: Key[] | null}} [welcome]
 * @property {Geometry[]} [geometries]
 * @property {{id: number, parts: Part[], continued?: boolean, more?: boolean}[]} [bodies] a large one's parts come in several frames
 * @property {number[]} [gone]
 * @property {Water[] | null} waters
 * @property {River[]} [rivers] those that have changed; one with no sections is gone
 * @property {Bilge[] | null} bilges
 * @property {Status} [status]
 * @typedef {{header: Header, poses: ArrayBuffer, lines: ArrayBuffer}} Frame
 */

/** @param {ArrayBuffer} message @returns {Frame} */
function decode(message) {
  const [headerBytes, poseBytes] = new Uint32Array(message, 0, 2);
  const poses = 8 + headerBytes;
  return {
    header: JSON.parse(new TextDecoder().decode(new Uint8Array(message, 8, headerBytes))),
    poses: message.slice(poses, poses + poseBytes),
    lines: message.slice(poses + poseBytes),
  };
}

/**
 * Keeps a connection to the server, and returns the function that sends it a command.
 * @param {(frame: Frame) => void} onFrame
 * @param {(reason: string) => void} onLost
 * @returns {(command: object) => void}
 */
export function connect(onFrame, onLost) {
  /** @type {WebSocket} */
  let socket;
  const open = () => {
    socket = new WebSocket(new URL("live", location.href).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", (event) => onFrame(decode(event.data)));
    socket.addEventListener("close", (event) => {
      onLost(event.reason);
      setTimeout(open, 1000);
    });
  };
  open();
  return (command) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
  };
}
