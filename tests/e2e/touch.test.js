// The arena, the settings and the crawl on a phone, by touch alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BrowserGame } from "./browser.js";
import { NativeGame } from "./native.js";
import { Phone, SIDEWAYS } from "./phone.js";

async function phone(t, Game, viewport) {
  const game = await Phone.start(Game, viewport);
  t.after(() => game.stop());
  await game.restart();
  return game;
}

async function steerAndStrike(game) {
  for (const button of ["Arena", "Play", "Hatch"]) await game.choose(button);
  await game.press("Escape");
  const [, start] = await game.log.next(/paused at (\d+)/);
  await game.choose("Resume");
  await game.hold("ArrowRight");
  await game.choose("Dire Hit");
  await game.log.next(/dire hit: (Active|Winded)/);
  await game.release();
  await game.press("Escape");
  const [, x] = await game.log.next(/paused at (\d+)/);
  assert.ok(x - start > 60, `moved from ${start} to ${x}`);
  for (const button of ["Settings", "Controls…", "Done", "Done", "Leave", "Back", "Crawl"]) {
    await game.choose(button);
  }
  await game.press("Enter");
  await game.log.showing("Search");
  await game.hold("ArrowRight");
  await game.log.next(/ at .*Walked/);
  assert.deepEqual(game.log.faults(), []);
}

for (const [where, Game] of Object.entries({ natively: NativeGame, "in Chromium": BrowserGame })) {
  test(`${where}, one thumb steers while the other starts a Dire Hit`, async (t) => {
    await steerAndStrike(await phone(t, Game, SIDEWAYS));
  });
}
