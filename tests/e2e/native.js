// The native game, in a window on a display of its own.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { Log, setting } from "./log.js";

const X_NAMES = { Enter: "Return", Space: "space", Backspace: "BackSpace" };
const xName = (key) => key.replace(/\w+/g, (name) => X_NAMES[name] ?? name.replace("Arrow", ""));

async function end(child) {
  if (child?.exitCode === null && child.kill("SIGKILL")) await once(child, "exit");
}

export class NativeGame {
  data = mkdtempSync(join(tmpdir(), "dire-dojo-"));

  static async start() {
    const game = new NativeGame();
    game.display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1600x900x24", "-noreset"]);
    const failed = once(game.display, "exit").then(() => Promise.reject(new Error("it exited")));
    const [number] = await Promise.race([once(game.display.stdout, "data"), failed]).catch(
      (error) => Promise.reject(new Error(`Xvfb could not start a display: ${error.message}`)),
    );
    const { WAYLAND_DISPLAY: _, DBUS_SESSION_BUS_ADDRESS: __, ...env } = process.env;
    game.env = { ...env, DISPLAY: `:${String(number).trim()}`, NO_COLOR: "1" };
    return game;
  }

  /** Kills the game, as a crash would, and starts it again. */
  async restart(args = [], ready = /Menu::Title/) {
    await end(this.process);
    this.log = new Log();
    const options = ["--data-dir", this.data, "--seed", "1"];
    this.process = spawn(setting("GAME"), [...options, ...args], { env: this.env, cwd: tmpdir() });
    const add = this.log.add.bind(this.log);
    createInterface(this.process.stderr).on("line", (line) => /^ALSA/.test(line) || add(line));
    await this.log.next(ready);
    this.window = await this.find("^Dire Dojo$");
    await this.xdotool("windowmove", this.window, 0, 0);
    await this.regainFocus();
  }

  async find(title) {
    return (await this.xdotool("search", "--sync", "--onlyvisible", "--name", title)).trim();
  }

  async xdotool(...args) {
    const options = { env: this.env, timeout: 60_000 };
    return (await promisify(execFile)("xdotool", args.map(String), options)).stdout;
  }

  press = (...keys) => this.xdotool("key", "--delay", 1, ...keys.map(xName));
  hold = (key) => this.xdotool("keydown", xName(key));
  release = (key) => this.xdotool("keyup", xName(key));
  click = (x, y) => this.xdotool("mousemove", x, y, "click", 1);
  regainFocus = () => this.xdotool("windowfocus", "--sync", this.window);

  async loseFocus() {
    const [, root] = (await this.xdotool("search", "--maxdepth", 0, "--name", "")).match(/(\d+)/);
    await this.xdotool("mousemove", 1500, 850, "windowfocus", root);
  }

  async stop() {
    await end(this.process);
    this.display.kill();
    rmSync(this.data, { recursive: true });
  }
}
