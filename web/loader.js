// Downloads the game behind a progress bar and starts it, or says why it cannot run. If the download
// fails, so does this module, and index.html takes over.

import { windDownWhenHidden } from "./hiding.js";
import { endSound, watchSound } from "./sound.js";
import "./clipboard.js";
import "./lettering.js";
import "./mods.js";

const stage = /** @type {HTMLElement} */ (document.querySelector("#stage"));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const status = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));
const reload = /** @type {HTMLElement} */ (document.querySelector("#reload"));

/**
 * Only the first message is shown: one failure brings on others.
 * @param {string} message
 * @returns {void}
 */
function giveUp(message) {
  if (stage.hidden) return;
  stage.hidden = true;
  progress.hidden = true;
  status.textContent = message;
  reload.hidden = false;
  reload.focus();
  endSound();
}

/**
 * A panic ends in a WebAssembly trap. Any other exception that passes through the game's code leaves
 * it in no better state.
 * @returns {void}
 */
function explainCrashes() {
  const advice = "What it last saved is safe. Reload the page to carry on.";
  /** @type {(error: unknown) => void} */
  const examine = (error) => {
    const ours = error instanceof Error && /wasm-function|game\.js/.test(error.stack ?? "");
    if (ours || error instanceof WebAssembly.RuntimeError) {
      giveUp(`The game has crashed, sorry. ${advice}`);
    }
  };
  window.addEventListener("error", (event) => examine(event.error));
  window.addEventListener("unhandledrejection", (event) => examine(event.reason));
  canvas.addEventListener("webglcontextlost", () => {
    giveUp(`The browser has taken the graphics card away from the game. ${advice}`);
  });
}

/**
 * The game reads its saves once, so two copies would write over each other's. The table's player
 * view has no saves, and need not wait.
 * @returns {Promise<void>}
 */
function waitForOtherTabs() {
  return new Promise((ready) => {
    const playersOnly = new URLSearchParams(location.search).get("view") === "players";
    // There are no locks on an insecure page, or where storage is blocked.
    if (playersOnly || !navigator.locks) return ready();
    const holdForGood = () => new Promise(() => ready());
    navigator.locks
      .request("dire-dojo", { ifAvailable: true }, (lock) => {
        if (lock) return holdForGood();
        status.textContent = "Dire Dojo is open in another tab. Close that one to play here.";
        return navigator.locks.request("dire-dojo", holdForGood);
      })
      .catch(() => ready());
  });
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
  await waitForOtherTabs();
  status.textContent = "Loading…";
  watchSound();
  windDownWhenHidden(canvas);
  followDownloadLinks();
  explainCrashes();
  window.addEventListener("beforeunload", (event) => {
    if (Reflect.get(window, "hasUnsavedWork") && !stage.hidden) event.preventDefault();
  });
  /** @type {{ default: (options: { module_or_path: Promise<Response> }) => Promise<unknown> }} */
  const game = await import(new URL("game.js", import.meta.url).href);
  await game.default({ module_or_path: download() });
  if (!stage.hidden) status.textContent = "Starting…";
  canvas.focus();
}

if (document.createElement("canvas").getContext("webgl2")) await start();
else giveUp("Dire Dojo needs WebGL2, which this browser lacks or has switched off.");
