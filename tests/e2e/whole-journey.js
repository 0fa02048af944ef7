// The whole journey by touch alone, in Chromium. It takes too long for scripts/test.
// Usage: GAME=… SITE=… node whole-journey.js upright|sideways

import assert from "node:assert/strict";
import { BrowserGame } from "./browser.js";
import { goOnTo, LEGS, win } from "./journey.js";
import { Phone, SIDEWAYS, UPRIGHT } from "./phone.js";

const viewport = { upright: UPRIGHT, sideways: SIDEWAYS }[process.argv[2]];
assert.ok(viewport, "Say whether the phone is upright or sideways.");
const phone = await Phone.start(BrowserGame, viewport);
try {
  await phone.restart();
  await phone.choose("Journey");
  for (const { kind } of LEGS) {
    const { leg, tries } = await win(phone);
    console.log(`${(performance.now() / 6e4).toFixed(1)} min: leg ${leg}, ${kind}, try ${tries}`);
  }
  await goOnTo(phone, "Credits");
  await phone.choose("Back to the road");
  await phone.log.next(/Trek::Road/);
  assert.deepEqual(phone.log.faults(), []);
} finally {
  await phone.stop();
}
