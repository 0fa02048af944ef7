import { test } from "node:test";
import { playTheFirstChapter } from "./journey.js";
import { NativeGame } from "./native.js";

test("the journey's first chapter is played from the title screen", async (t) => {
  const game = await NativeGame.start();
  t.after(() => game.stop());
  game.env.DIRE_DOJO_PROBE = "1";
  await game.restart();
  await playTheFirstChapter(game);
});
