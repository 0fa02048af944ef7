import assert from "node:assert/strict";
import { test } from "node:test";
import { BrowserGame } from "./browser.js";
import { Couch } from "./gamepad.js";
import { addUp } from "./journey.js";
import { NativeGame } from "./native.js";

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
  for (const digit of String(addUp(sum))) await game.choose(digit);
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
