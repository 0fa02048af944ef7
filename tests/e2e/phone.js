// A phone. It has no keys and no mouse: asked for a key, it makes the touch that does the same, so
// that the other tests' players can hold it.

export const SIDEWAYS = { width: 844, height: 390 };
/** The pause button's icon. */
const PAUSE = "\ue39e";
const [STICK, TAP] = [0, 1];
const WAYS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const BIG_BUTTON = /^(Answer|Strike|Bow|Go on)$/;

export class Phone {
  /** Where the thumb on the stick is. */
  #thumb;
  #held = new Set();

  /** `Game` is `BrowserGame` or `NativeGame`. */
  static async start(Game, viewport) {
    const game = await Game.start({ probe: true, touchScreen: viewport });
    return Object.assign(new Phone(), { game, viewport });
  }

  get log() {
    return this.game.log;
  }

  stop = () => this.game.stop();
  restart = () => this.game.restart();

  async #tapAt(x, y) {
    await this.game.touch("Started", { id: TAP, x, y });
    await this.game.touch("Ended", { id: TAP, x, y });
    await this.game.frames(3);
  }

  /** Taps a piece of text, once it is on the screen. */
  async choose(text) {
    await this.log.showing(text);
    // A dialog may still be finding its height.
    await this.game.frames(3);
    const { x, y } = await this.log.showing(text);
    await this.#tapAt(x, y);
  }

  async press(...keys) {
    for (const key of keys) {
      if (WAYS[key]) await this.hold(key).then(() => this.release(key));
      else if (key === "Enter") await this.choose((it) => it.focused || BIG_BUTTON.test(it.text));
      else if (key === "Space") await this.choose(/^(Dire Hit|Search)$/);
      else await this.choose({ Escape: PAUSE, "-": "−" }[key] ?? key);
    }
  }

  hold = (key) => this.#lean(this.#held.add(key));
  release = (key) => this.#lean(this.#held.delete(key));

  /** Leans the thumb stick the way of the arrows that are held. */
  async #lean() {
    const along = (axis) => [...this.#held].reduce((sum, key) => sum + WAYS[key][axis], 0);
    const [x, y] = [along(0), along(1)];
    const base = { id: STICK, x: this.viewport.width / 4, y: this.viewport.height * 0.6 };
    if (!this.#held.size) {
      await this.game.touch("Ended", this.#thumb);
      this.#thumb = undefined;
      return;
    }
    if (!this.#thumb) await this.game.touch("Started", base);
    const reach = 35 / (Math.hypot(x, y) || 1);
    this.#thumb = { id: STICK, x: base.x + x * reach, y: base.y + y * reach };
    await this.game.touch("Moved", this.#thumb);
  }
}
