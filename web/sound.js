// The engine opens its sound device once, before any gesture, and never looks at it again.

/** @type {AudioContext[]} */
const devices = [];
let ended = false;

/**
 * Sound plays while the page shows. A browser refuses that until the player's first gesture.
 * @returns {void}
 */
function update() {
  for (const device of devices) {
    if (ended || document.hidden) device.suspend();
    else if (device.state !== "running") device.resume();
  }
}

/** @returns {void} */
export function watchSound() {
  if (!window.AudioContext) return;
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      devices.push(this);
    }
  };
  for (const event of ["keydown", "pointerup", "touchend", "visibilitychange"]) {
    window.addEventListener(event, update, { capture: true });
  }
}

/** @returns {void} */
export function endSound() {
  ended = true;
  update();
}
