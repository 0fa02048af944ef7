import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { BrowserGame } from "./browser.js";
import { setting } from "./log.js";
import { NativeGame } from "./native.js";
import { tap } from "./play.js";

const TABLES = fileURLToPath(new URL("../../examples/times-tables", import.meta.url));

async function start(kind, context) {
  const game = await kind.start();
  context.after(() => game.stop());
  game.query = "&probe";
  game.env = { ...game.env, DIRE_DOJO_PROBE: "1" };
  return game;
}

/** Types over what a field of the workshop's form holds. */
async function retype(game, old, text) {
  const field = (it) => it.text === old && it.x < 600;
  await tap(game, field);
  await game.log.showing((it) => field(it) && it.focused);
  await game.press("Control+a");
  await game.log.showing(field);
  await game.press(...text);
}

test("an opponent from the workshop is exported, fought and kept", async (context) => {
  const game = await start(NativeGame, context);
  await game.restart();
  await tap(game, "Mods", "New opponent");
  await retype(game, "Cousin Count", "zed");
  await game.log.next(/previewed "zed"/);
  await tap(game, "Questions");
  await retype(game, "{a} × {b}", "6x7");
  await game.log.showing("6 × 7 = 42");
  const file = await game.download(() => tap(game, "Export"));
  await game.log.next(/notice: Saved/);
  const drawn = execFileSync(setting("GAME"), ["dojo", "chosen", "--mod", file, "--json"]);
  assert.equal(JSON.parse(drawn).questions[0].answer, 42);
  await tap(game, "Fight now");
  await game.log.next(/Phase::Greeting/);

  await game.restart(["play", "dojo", "zed"], /Phase::Greeting/);
  await game.press("Enter");
  await game.log.next(/asked 6 × 7/);
});

test("a running bout follows each save, and outlives a broken one", async (context) => {
  const game = await start(NativeGame, context);
  const file = join(game.data, "my aunt é.ron");
  const save = (ask) =>
    writeFileSync(file, `(name: "Aunt", health: 9, stages: [(questions: [(ask: "${ask}")])])`);
  save("1 + 1");
  await game.restart(["play", "dojo", file], /Phase::Greeting/);
  await game.press("Enter");
  await game.log.next(/asked 1 \+ 1/);
  save("2 + 2");
  await game.log.next(/asked 2 \+ 2/);
  save("2 +");
  await game.log.showing(/a number is missing/);
  await game.press("4", "Enter");
  await game.log.next(/Phase::Hit/);
});

test("a dropped folder is kept, and its link opens for someone without it", async (context) => {
  const game = await start(BrowserGame, context);
  await game.restart();
  const browser = await game.context.newCDPSession(game.page);
  const data = { items: [], files: [TABLES], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  await game.log.next(/saved mods.ron/);

  await game.restart();
  await tap(game, "Mods");
  await game.log.showing("On");
  await tap(game, "times-tables");
  const ladder = await game.log.showing(/Adds the ladder/);
  await tap(game, (it) => it.text === "Share" && Math.abs(it.y - ladder.y) < 20);
  const link = readFileSync(await game.download(() => tap(game, "Save as text")), "utf8");
  await tap(game, "Back", "Remove");
  await game.log.next(/0 mods in force/);
  await game.log.next(/saved mods.ron/);

  await game.page.close();
  game.page = await game.context.newPage();
  game.log = BrowserGame.listen(game.page);
  await game.page.goto(link.replace("#", "?probe#"));
  await game.log.showing(/a ladder of 5 opponents/);
  assert.doesNotMatch(await game.page.evaluate(() => location.href), /#mod/);
  await tap(game, "Play");
  await game.log.next(/Phase::Greeting/);
  await game.press("Enter");
  await game.log.next(/asked \d+ × \d+/);
  assert.ok(!game.log.lines.some((line) => line.includes("saved mods")));
});
