// A player who has only a gamepad.

import assert from "node:assert/strict";

export class Couch {
  /** `Game` is `BrowserGame` or `NativeGame`. */
  static async start(Game) {
    const game = await Game.start({ probe: true });
    await game.restart();
    const couch = Object.assign(new Couch(), { game, log: game.log });
    await couch.plug(true);
    return couch;
  }

  stop = () => this.game.stop();

  async plug(connected) {
    await this.game.plug(connected);
    await this.game.frames(3);
  }

  async push(...buttons) {
    for (const button of buttons) {
      for (const value of [1, 0]) {
        await this.game.setButton(button, value);
        await this.game.frames(2);
      }
    }
  }

  /** Leans the left stick to the right. */
  async lean(x) {
    await this.game.setStick(x);
    await this.game.frames(2);
  }

  /** Walks the focus to a piece of text with the D-pad. */
  async reach(text) {
    const visited = [];
    for (let steps = 0; steps < 20; steps++) {
      const to = await this.log.showing(text);
      if (to.focused) return;
      const from = this.log.screen.find(({ focused }) => focused) ?? { x: 0, y: 0 };
      const [across, down] = [to.x - from.x, to.y - from.y];
      const ways = [down > 0 ? "Down" : "Up", across > 0 ? "Right" : "Left"];
      // Rows first, unless that has been tried from here.
      const place = `${from.x} ${from.y}`;
      const tries = visited.filter((earlier) => earlier === place).length;
      visited.push(place);
      await this.push(ways[(tries + Number(Math.abs(down) < 8)) % 2]);
    }
    assert.fail(`the D-pad does not reach ${text}`);
  }

  async choose(text) {
    await this.reach(text);
    await this.push("A");
  }
}
