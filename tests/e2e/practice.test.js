import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, test } from "node:test";
import { NativeGame } from "./native.js";
import { leave, tap } from "./play.js";
import { solve } from "./sums.js";

async function nextAnswer(game) {
  const [, text] = await game.log.next(/answer_loop: asked (.*)/);
  return solve(text);
}

describe("practice", () => {
  let game;
  beforeEach(async () => {
    game = await NativeGame.start();
    game.env.DIRE_DOJO_PROBE = "1";
    await game.restart(["play", "practice"], /Practice::Hall/);
  });
  afterEach(() => game?.stop());

  test("a lesson runs to its card, and its misses are exported after a restart", async () => {
    await game.press("Enter");
    for (let question = 0; question < 20; question++) {
      await game.log.next(/answer_loop: asked /);
      await game.press(...(question % 2 ? ["s"] : ["9", "9", "9", "Enter"]));
      await game.log.next(/Beat::Missed/);
      await game.press("Enter");
    }
    await game.log.next(/Lesson done: 0 of 20/);
    await game.log.next(/Practice::Summary/);
    await tap(game, /Result card/);
    await game.log.next(/Reading::Open/);

    await game.restart(["play", "practice"], /Practice::Hall/);
    await tap(game, /Progress/);
    await game.log.next(/Practice::Progress/);
    const path = join(game.data, "progress.csv");
    await game.upload(() => tap(game, /Save CSV/), path);
    await game.log.next(/Saved progress.csv/);
    const rows = readFileSync(path, "utf8")
      .split("\n")
      .map((row) => row.split(","));
    const asked = rows.filter((row) => row[1] === "kind").map((row) => Number(row[3]));
    assert.equal(
      asked.reduce((sum, count) => sum + count),
      20,
    );
  });

  test("a sprint goes on without Enter", async () => {
    await tap(game, /Sprint/);
    await game.log.next(/Practice::Planning/);
    await game.press("Enter");
    for (let question = 0; question < 5; question++) await game.press(...(await nextAnswer(game)));
    await nextAnswer(game);
    await leave(game);
    await game.log.next(/Practice::Hall/);
    assert.match(readFileSync(join(game.data, "practice.ron"), "utf8"), /asked: 5,\s+right: 5,/);
  });
});
