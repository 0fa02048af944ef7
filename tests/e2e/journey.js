// The journey, played with real keys by a player who reads the game's log.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { setting } from "./log.js";
import { choose } from "./play.js";

const STEPS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ENDED = /leg \d+ (won|lost)/;
const either = (...patterns) => new RegExp(patterns.map((pattern) => pattern.source).join("|"));

/** Presses Enter through the story and the cards, until the journey enters `screen`. */
export async function goOnTo(game, screen) {
  for (;;) {
    const [, now] = await game.log.next(/Trek::(\w+)/);
    if (now === screen) return;
    await game.press("Enter");
    if (now === "Training") {
      await game.log.next(/saved journey.ron/);
      await game.press("Enter");
    }
  }
}

/** Plays the next leg until it is won. `play` returns the match of its last line against ENDED. */
export async function win(game, play) {
  for (let tries = 1; tries <= 15; tries++) {
    await goOnTo(game, "Playing");
    if ((await play(game))[1] === "won") return;
  }
  assert.fail("a leg was lost 15 times");
}

/** Heads for the nearest smaller creature, and away from larger ones. */
function graze({ radius, others }) {
  const pull = [0, 0];
  const gap = ([x, y, size]) => Math.hypot(x, y) - size - radius;
  const [prey] = others.filter(([, , size]) => size < radius).sort((a, b) => gap(a) - gap(b));
  const threats = others.filter((other) => other[2] >= radius && gap(other) < 150);
  for (const [[x, y], weight] of [[prey ?? [0, 0], 1], ...threats.map((threat) => [threat, -2])]) {
    const distance = Math.hypot(x, y) || 1;
    pull[0] += (weight * x) / distance;
    pull[1] += (weight * y) / distance;
  }
  return pull;
}

/** Plays a Wilds. It needs the game's probe, which tells what is on the screen. */
export async function roam(game) {
  const held = new Set();
  const hold = async (wanted) => {
    for (const key of Object.keys(STEPS).filter((key) => held.has(key) !== wanted.includes(key))) {
      if (held.delete(key)) await game.release(key);
      else await game.hold(key).then(() => held.add(key));
    }
  };
  for (;;) {
    const match = await game.log.latest(either(ENDED, /in sight: (.*)/), ENDED);
    if (match[1]) return hold([]).then(() => match);
    const pull = graze(JSON.parse(match[2]));
    const along = ([x, y]) => (x * pull[0] - y * pull[1]) / Math.hypot(...pull);
    await hold(Object.keys(STEPS).filter((key) => along(STEPS[key]) > 0.38));
  }
}

/** The first key of a shortest way, through doors but not through walls or unfound secret doors. */
function firstKey(floor, from, to, blocked) {
  const barred = new Set(floor.edges.filter(blocked).map(({ x, y, side }) => `${x} ${y} ${side}`));
  const queue = [[...from]];
  const seen = new Set([String(from)]);
  for (const [x, y, first] of queue) {
    if (x === to[0] && y === to[1]) return first;
    for (const [key, [dx, dy]] of Object.entries(STEPS)) {
      const edge = `${x + Math.max(dx, 0)} ${y + Math.max(dy, 0)} ${dx ? "west" : "north"}`;
      const next = String([x + dx, y + dy]);
      if (!barred.has(edge) && !seen.has(next) && seen.add(next)) {
        queue.push([x + dx, y + dy, first ?? key]);
      }
    }
  }
  assert.fail(`there is no way from ${from} to ${to}`);
}

/** Rolls until a duel is over, and returns the line that follows it. */
async function duel(game) {
  for (;;) {
    const match = await game.log.next(
      either(ENDED, /Doing::(Walking)/, /(Weighing|Turn::(?:Ready|Deciding|Over))/),
    );
    if (!match[3]) return match;
    await game.press("Enter");
  }
}

/** Walks a temple by its `stops`: the cells to visit, or "search". It starts at `at`. */
export async function delve(game, map, at, stops, floor = 1) {
  const path = fileURLToPath(new URL(`../../levels/maps/${map}.ron`, import.meta.url));
  const { floors } = JSON.parse(execFileSync(setting("GAME"), ["map", "show", path, "--json"]));
  let searched = false;
  const blocked = ({ kind }) => kind === "wall" || (kind === "secret" && !searched);
  await game.log.next(/Doing::Walking/);
  for (const stop of stops) {
    searched ||= stop === "search";
    let key = stop === "search" ? "Space" : firstKey(floors[floor - 1], at, stop, blocked);
    while (key) {
      await game.press(key);
      const [, x, y, level, what] = await game.log.next(/ at (\d+) (\d+) on floor (\d+): (.*)/);
      [at, floor] = [[Number(x), Number(y)], Number(level)];
      if (/Ended/.test(what)) return game.log.next(ENDED);
      const after = /Faced|Attacked/.test(what) && (await duel(game));
      if (after[1]) return after;
      key = stop !== "search" && firstKey(floors[floor - 1], at, stop, blocked);
    }
  }
  assert.fail("the last stop was not the goal");
}

export const addUp = (sum) =>
  sum
    .replaceAll(" ", "")
    .replaceAll("−", "-")
    .match(/-?\d+/g)
    .reduce((total, term) => total + Number(term), 0);

/** Plays a bout of adding and taking away. */
export async function spar(game) {
  for (;;) {
    const match = await game.log.next(either(ENDED, /asked (.*)/, /Phase::(?!Asking)(\w+)/));
    if (match[1]) return match;
    await game.press(...(match[2] ? String(addUp(match[2])) : []), "Enter");
  }
}

export async function playTheFirstChapter(game) {
  const prompted = (text) =>
    assert.ok(
      game.log.lines.some((line) => line.includes(text)),
      text,
    );
  await choose(game, "Journey");
  await win(game, roam);
  prompted("prompt: Move with the arrow keys.");

  const stops = [[0, 3], [3, 6], "search", [1, 7], [1, 8], [11, 8], [15, 8]];
  await win(game, (game) => delve(game, "temple-1", [0, 0], stops));
  prompted("prompt: Roll with Enter.");
  prompted("scrolls: Scrolls { time: 1, heart: 1, swap: 0 }, chests_missed: 0");

  // Killed in the middle of the next leg, the game has lost neither of those two.
  await goOnTo(game, "Playing");
  await game.restart();
  await choose(game, "Journey");
  await win(game, spar);
  prompted("leg 3 begins");
  prompted("asked: 5, right: 5, scrolls: Scrolls { time: 1, heart: 1, swap: 0 }");
  await goOnTo(game, "Road");
  await game.press("Enter");
  await goOnTo(game, "Playing");
  await game.log.since(0, /leg 4 begins/);
}
