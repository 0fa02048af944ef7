import { test } from "node:test";
import { playTheFirstChapter } from "./journey.js";
import { NativeGame } from "./native.js";
import { follow, SCREENS } from "./screens.js";

test("the journey's first chapter is played from the title screen", async (t) => {
  const game = await NativeGame.start();
  t.after(() => game.stop());
  game.env.DIRE_DOJO_PROBE = "1";
  await game.restart();
  await playTheFirstChapter(game);
});

test("Escape leads from a lost leg's card back to the road", async (t) => {
  const game = await NativeGame.start({ probe: true });
  t.after(() => game.stop());
  await follow(game, new Map(SCREENS).get("spoils-field"));
  const start = game.log.lines.length;
  await game.press("Escape");
  await game.log.since(start, /Trek::Road/);
});
