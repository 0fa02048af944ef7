// Gives the size of the site in SITE, and the time that Chromium takes to reach its title screen.
// It fails if the site is over its budget.

import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { BrowserGame } from "./browser.js";
import { setting } from "./log.js";

const BUDGET = 9e6;
const RUNS = 5;
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

const files = readdirSync(setting("SITE"), { recursive: true })
  .map((name) => join(setting("SITE"), name))
  .filter((path) => statSync(path).isFile());
const plain = files.reduce((total, path) => total + statSync(path).size, 0);
const gzipped = execFileSync("gzip", ["-9", "-c", ...files], { maxBuffer: 1e9 }).length;
console.log(`Size: ${megabytes(plain)}, or ${megabytes(gzipped)} under gzip -9`);
if (gzipped > BUDGET) {
  console.log(`That is over the budget of ${megabytes(BUDGET)}`);
  process.exitCode = 1;
}

const seconds = [];
while (seconds.length < RUNS) {
  // A new browser each time, so that nothing is cached.
  const game = await BrowserGame.start();
  try {
    await game.restart();
    const drawn = () => new Promise((done) => requestAnimationFrame(() => done(performance.now())));
    seconds.push((await game.page.evaluate(drawn)) / 1000);
  } finally {
    await game.stop();
  }
}
const sorted = seconds.sort((a, b) => a - b).map((time) => time.toFixed(1));
console.log(`To the title screen: ${sorted[(RUNS - 1) / 2]} s, the median of ${sorted.join(", ")}`);
