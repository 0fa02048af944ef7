// With the `dev` feature, the screen follows each file that is saved. The files here are copies.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { NativeGame } from "./native.js";

const game = await NativeGame.start({ probe: true });
const checkout = join(game.data, "checkout");
for (const folder of ["assets", "examples", "levels"]) {
  cpSync(new URL(`../../${folder}`, import.meta.url), join(checkout, folder), { recursive: true });
}
game.program = "DEV_GAME";
game.env.DIRE_DOJO_CHECKOUT = checkout;
after(() => game.stop());

function edit(file, from, to) {
  const text = readFileSync(join(checkout, file), "utf8");
  assert.notEqual(text.replace(from, to), text);
  writeFileSync(join(checkout, file), text.replace(from, to));
}

/** Reports how long a save takes to show, and holds it to no limit. */
async function follows(t, file, from, to, shown = () => game.log.showing(new RegExp(to))) {
  await game.frames(10);
  const began = performance.now();
  edit(file, from, to);
  await shown();
  t.diagnostic(`${file}: ${Math.round(performance.now() - began)} ms`);
}

// biome-ignore format: a line for each mode
for (const [play, ready, file, from] of [
  ["dojo little-tally", /Phase::Greeting/, "opponents/little-tally", /(?<=name: ")[^"]+/],
  ["practice", /Practice::Hall/, "senseis/standard", "Sensei Inchmeal"],
  ["duel gate-toad", /Turn::Ready/, "monsters/gate-toad", "Gate Toad"],
  ["battle agincourt", /Day::SettingUp/, "battles/agincourt", /(?<=name: ")[^"]+/],
  ["crawl first-temple", /Doing::Walking/, "maps/first-temple", /(?<=name: ")[^"]+/],
]) {
  test(`play ${play} follows its file`, async (t) => {
    await game.restart(["play", ...play.split(" ")], ready);
    await follows(t, `levels/${file}.ron`, from, "Renamed");
  });
}

test("the journey's story follows its file", async (t) => {
  await game.restart(["play", "journey"], /Trek::Hatching/);
  await game.press("Enter");
  await game.log.next(/Trek::Story/);
  await follows(t, "levels/journeys/main.ron", /(?<=\("dot", ")/g, "Retold ");
});

test("a run in the arena begins again for a new tuning or picture", async (t) => {
  await game.restart(["play", "arena", "meadow"], /Arena::Field/);
  const begunAgain = () => game.log.next(/Arena::Field/);
  await follows(t, "levels/tunings/standard.ron", "dozes_after: ", "dozes_after: 1", begunAgain);
  await follows(t, "assets/creatures/fox-egg.svg", "</svg>", "<g/></svg>", begunAgain);
});

test("a broken file is reported, and the game goes on", async (t) => {
  await game.restart(["play", "duel", "gate-toad"], /Turn::Ready/);
  const notice = (pattern) => () => game.log.next(pattern);
  await follows(t, "assets/sounds.ron", "Gong", "Gnog", notice(/notice: assets\/sounds.ron:\d/));
  await follows(t, "assets/music/duel.ron", "tempo", "tmepo", notice(/notice: Duel: /));
  await follows(t, "levels/monsters/gate-toad.ron", "say", "sya");
  await game.press("Enter");
  await game.log.next(/Turn::Rolling/);
});
