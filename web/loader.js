// Downloads the game behind a progress bar and starts it, or says why it cannot run.

const stage = /** @type {HTMLElement} */ (document.querySelector("#stage"));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const status = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));

/**
 * @param {string} message
 * @returns {void}
 */
function giveUp(message) {
  stage.hidden = true;
  progress.hidden = true;
  status.textContent = message;
}

/**
 * Browsers keep sound off until the first gesture, and the engine never asks again.
 * @returns {void}
 */
function resumeSoundOnGestures() {
  if (!window.AudioContext) return;
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      for (const gesture of ["keydown", "pointerup"]) {
        window.addEventListener(gesture, () => this.resume(), { capture: true });
      }
    }
  };
}

/**
 * To save a file, the game's dialog library shows a bare link. Following it at once starts the
 * download, and leaves the keyboard with the game.
 * @returns {void}
 */
function followDownloadLinks() {
  new MutationObserver(() => {
    /** @type {HTMLAnchorElement | null} */ (document.querySelector("a#rfd-output"))?.click();
  }).observe(document.body, { childList: true });
}

/** @returns {Promise<Response>} */
async function download() {
  const response = await fetch(new URL("game_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  // The bar's end is set by the build: Content-Length would be that of a compressed copy.
  const counter = new TransformStream({
    /** @type {TransformerTransformCallback<Uint8Array, Uint8Array>} */
    transform: (chunk, onward) => {
      progress.value += chunk.length;
      onward.enqueue(chunk);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body.pipeThrough(counter), { headers });
}

/** @returns {Promise<void>} */
async function start() {
  resumeSoundOnGestures();
  followDownloadLinks();
  window.addEventListener("beforeunload", (event) => {
    if (Reflect.get(window, "hasUnsavedWork")) event.preventDefault();
  });
  window.addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) {
      giveUp("The game has crashed, sorry. Reload the page to carry on.");
    }
  });
  /** @type {{ default: (options: { module_or_path: Promise<Response> }) => Promise<unknown> }} */
  const game = await import(new URL("game.js", import.meta.url).href);
  await game.default({ module_or_path: download() });
  status.textContent = "Starting…";
  canvas.focus();
}

if (document.createElement("canvas").getContext("webgl2")) {
  start().catch((error) => giveUp(`The game could not be loaded: ${error.message}.`));
} else {
  giveUp("Dire Dojo needs WebGL2, which this browser lacks or has switched off.");
}
