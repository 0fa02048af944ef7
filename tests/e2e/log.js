// What the game has logged. Tests wait for lines, never for a fixed time.

import { EventEmitter, once } from "node:events";

export const PATIENCE = Number(process.env.PATIENCE_SECONDS ?? 120) * 1000;

export class Log extends EventEmitter {
  lines = [];
  #read = 0;

  /** With the probe on, each piece of text on the screen, and its centre. */
  screen = [];

  add(line) {
    const [, texts] = line.match(/on screen: (\[.*\])/) ?? [];
    if (texts) {
      this.screen = JSON.parse(texts).map(([text, x, y, focused]) => {
        // Icons are characters for private use.
        return { text: text.replace(/\p{Co}/gu, "").trim() || text, x, y, focused };
      });
      this.emit("screen");
      return;
    }
    this.lines.push(line);
    this.emit("line");
  }

  /** Waits for a line after the one last waited for, and returns the match. */
  async next(pattern) {
    const { match, index } = await this.#find(pattern, this.#read);
    this.#read = index + 1;
    return match;
  }

  /** Like `next`, but passes over matches that are already out of date, unless they are `final`. */
  async latest(pattern, final) {
    let match = await this.next(pattern);
    while (!final.test(match[0]) && this.hasMore(pattern)) match = await this.next(pattern);
    return match;
  }

  /** Whether `next` would return at once. */
  hasMore = (pattern) => this.lines.slice(this.#read).some((line) => pattern.test(line));

  /** Like `next`, for a line that may come before or after other things. */
  async since(start, pattern) {
    return (await this.#find(pattern, start)).match;
  }

  /** Waits for `wanted`, a string, pattern or test, to be on the screen. Returns the topmost. */
  async showing(wanted) {
    const matches = (it) => wanted.call?.(null, it) ?? wanted.test?.(it.text) ?? it.text === wanted;
    const signal = AbortSignal.timeout(PATIENCE);
    for (;;) {
      const found = this.screen.findLast(matches);
      if (found) return found;
      await once(this, "screen", { signal }).catch(() => {
        this.#fail(`never showed ${wanted}, only ${this.screen.map(({ text }) => text)}`);
      });
    }
  }

  /** What the probe has found wrong with any text. */
  faults = () => this.lines.filter((line) => /probe\b.* text (too|cut off|straight)/.test(line));

  async #find(pattern, start) {
    const signal = AbortSignal.timeout(PATIENCE);
    for (let index = start; ; index++) {
      if (index === this.lines.length) {
        await once(this, "line", { signal }).catch(() => this.#fail(`never logged ${pattern}`));
      }
      // With no desktop portal, the file dialog logs an error and then uses zenity.
      if (/panicked| ERROR (?!rfd)/.test(this.lines[index])) this.#fail("failed");
      const match = this.lines[index].match(pattern);
      if (match) return { match, index };
    }
  }

  #fail(what) {
    throw new Error(
      `The game ${what}. Its last lines:\n${this.lines
        .filter((line) => !/cue taken|in sight/.test(line))
        .slice(-12)
        .join("\n")}`,
    );
  }
}

export function setting(name) {
  if (!process.env[name]) throw new Error(`${name} is not set. Run these through scripts/test.`);
  return process.env[name];
}
