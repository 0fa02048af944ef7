import assert from "node:assert/strict";
import { test } from "node:test";
import { BrowserGame } from "./browser.js";
import { Couch } from "./gamepad.js";
import { NativeGame } from "./native.js";
import { solve } from "./sums.js";

async function couch(t, Game) {
  const game = await Couch.start(Game);
  t.after(() => game.stop());
  return game;
}

async function leave(game, ...then) {
  await game.push("Start");
  await game.choose("Leave");
  await game.push(...then);
  await game.log.next(/Menu::Title/);
}

async function answerASum(game) {
  await game.choose("Dojo");
  await game.choose("Untimed");
  await game.choose("Begin");
  await game.log.next(/Phase::Greeting/);
  await game.push("A");
  const [, sum] = await game.log.next(/asked (.*)/);
  await game.push("A", "X");
  for (const digit of solve(sum)) await game.choose(digit);
  await game.push("Y");
  await game.log.next(/Phase::Hit/);
  return sum;
}

test("in Chromium, a gamepad answers a sum, and the live region tells of it", async (t) => {
  const player = await couch(t, BrowserGame);
  const sum = await answerASum(player);
  await player.game.frames(2);
  const heard = await player.game.page.getByRole("log").locator("p").allTextContents();
  assert.ok(heard.includes("Right."), String(heard));
  assert.ok(
    heard.some((line) => line.startsWith("Little Tally: ")),
    String(heard),
  );
  assert.ok(heard.includes(sum), String(heard));
});

test("natively, a gamepad answers a sum", async (t) => {
  const game = await couch(t, NativeGame);
  await answerASum(game);
  await leave(game, "B");
});

test("natively, a name is spelt, and a creature steered until the pad is unplugged", async (t) => {
  const game = await couch(t, NativeGame);
  await game.choose("Arena");
  await game.choose("Play");
  await game.choose("Your name, if you like");
  await game.push("A", "Right", "A", "A", "X", "B");
  await game.log.showing("Ab");
  await game.choose("Hatch");
  await game.log.next(/Arena::Field/);
  await game.push("Start");
  const [, start] = await game.log.next(/paused at (\d+)/);
  await game.push("B");
  await game.lean(1);
  await game.push("A");
  await game.log.next(/dire hit: (Active|Winded)/);
  await game.lean(0);
  await game.plug(false);
  const [, x] = await game.log.next(/paused at (\d+)/);
  assert.ok(x - start > 60, `moved from ${start} to ${x}`);
  await game.plug(true);
  await game.choose("Leave");
  await game.choose("Back");
  await game.log.next(/Menu::Title/);
});

test("natively, a gamepad fights a duel and a battle", async (t) => {
  const game = await couch(t, NativeGame);
  await game.choose("Duel");
  await game.choose("Roll dice");
  await game.log.next(/Turn::Rolling/);
  await leave(game);
  await game.choose("Battle");
  await game.choose("Random");
  await game.choose("Fight");
  await game.choose("Skip");
  await game.choose("Leave");
  await game.log.next(/Menu::Title/);
});

test("natively, a button is rebound, its clash is shown, and the crawl obeys it", async (t) => {
  const game = await couch(t, NativeGame);
  for (const button of ["Settings", "Controls…"]) await game.choose(button);
  const row = await game.log.showing("Search");
  const box = (label) => (it) => it.text === label && Math.abs(it.y - row.y) < 12 && it.x > row.x;
  await game.choose(box("Y"));
  await game.log.next(/listening for Search/);
  await game.push("Up");
  await game.log.showing(/D-pad Up.*Move up/);
  await game.choose(box("D-pad Up"));
  await game.push("LT");
  await game.log.showing(/No two controls clash/);
  await game.push("B", "B");

  await game.choose("Crawl");
  await game.choose("The First Temple");
  await game.log.next(/Doing::Walking/);
  await game.push("Right");
  await game.log.next(/ at .*Walked/);
  await game.push("LT");
  await game.log.next(/ at .*Searched/);
  await leave(game, "B");
});

test("natively, a gamepad takes a lesson, adds a mod and sets out on the journey", async (t) => {
  const game = await couch(t, NativeGame);
  await game.choose("Practice");
  await game.choose("Begin a lesson");
  const [, sum] = await game.log.next(/asked (.*)/);
  for (const digit of solve(sum)) await game.choose(digit);
  await game.push("Y");
  await game.log.next(/Beat::Right/);
  await leave(game, "B");

  await game.choose("Mods");
  await game.choose("times-tables");
  await game.log.next(/1 mods in force/);
  await game.push("B");

  for (const button of ["Journey", "Hatch"]) await game.choose(button);
  await game.log.next(/Trek::Story/);
  await game.push("B");
  await game.log.next(/Arena::Field/);
  await game.push("Start");
  for (const button of ["Leave", "Camp", "Title screen"]) await game.choose(button);
  await game.log.next(/Menu::Title/);
});
