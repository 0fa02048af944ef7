// The whole journey by touch alone, in Chromium. It takes too long for scripts/test.
// Usage: GAME=… SITE=… node whole-journey.js upright|sideways [FILE]
// FILE keeps the browser's storage after each leg, and a later run goes on from there.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { BrowserGame } from "./browser.js";
import { goOnTo, LEGS, win } from "./journey.js";
import { Phone, SIDEWAYS, UPRIGHT } from "./phone.js";

/** Runs in the page. Without a GPU, drawing every frame would leave too few to steer by. */
function drawOneFrameInTen() {
  let frame = 0;
  const count = () => requestAnimationFrame(count) && frame++;
  count();
  const gl = WebGL2RenderingContext.prototype;
  for (const name of Object.keys(gl).filter((it) => /^draw(Arrays|Elements)|^blit/.test(it))) {
    const draw = gl[name];
    gl[name] = function (...what) {
      if (frame % 10 === 0) draw.apply(this, what);
    };
  }
}

const [held, path] = process.argv.slice(2);
const viewport = { upright: UPRIGHT, sideways: SIDEWAYS }[held];
assert.ok(viewport, "Say whether the phone is upright or sideways.");
const phone = await Phone.start(BrowserGame, viewport);
const { context, url } = phone.game;
try {
  if (path && existsSync(path)) {
    const [kept] = JSON.parse(readFileSync(path, "utf8")).origins;
    // Each run's server has a port of its own.
    const origins = [{ ...kept, origin: new URL(url).origin }];
    await context.setStorageState({ cookies: [], origins });
  }
  await context.addInitScript(drawOneFrameInTen);
  await phone.restart();
  await phone.choose("Journey");
  for (let won = 0; won < LEGS.length; ) {
    const { leg, tries } = await win(phone);
    const minutes = (performance.now() / 6e4).toFixed(1);
    console.log(`${minutes} min: leg ${leg}, ${LEGS[leg - 1].kind}, try ${tries}`);
    await phone.game.frames(5);
    await context.storageState({ path, indexedDB: true });
    won = leg;
  }
  await goOnTo(phone, "Credits");
  await phone.choose("Back to the road");
  await phone.log.next(/Trek::Road/);
  assert.deepEqual(phone.log.faults(), []);
} finally {
  await phone.stop();
}
