// Visits every screen, and fails on text that is too faint, too small or cut off.
//
// SCREEN is a size such as 2560x1440; without it, an upright phone. A small one is touched, and a
// large one clicked. With PICTURES, a folder, each screen is also photographed.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { NativeGame } from "./native.js";
import { Phone } from "./phone.js";
import { follow, ROUTES } from "./screens.js";

const [width, height] = (process.env.SCREEN ?? "390x844").split("x").map(Number);
const size = { width, height };
const player = await (width < 1000
  ? Phone.start(NativeGame, size)
  : NativeGame.start({ probe: true, size }));
after(() => player.stop());

async function look(name, game) {
  // A page eases in, and its pictures are drawn over several frames.
  await game.frames(process.env.PICTURES ? 30 : 12);
  if (process.env.PICTURES) await game.photograph(join(process.env.PICTURES, `${name}.png`));
}

for (const [name, route] of Object.entries(ROUTES)) {
  test(`at ${width} × ${height}, all text can be read: ${name}`, async () => {
    await follow(player, route, look);
    assert.deepEqual(player.log.faults(), []);
  });
}
