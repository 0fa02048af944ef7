// Works out the sums that the game asks.

import assert from "node:assert/strict";

const SPELLINGS = [
  [/(\d+|\([^()]*\))²/g, "($1 ** 2)"],
  [/(\d+|\([^()]*\))³/g, "($1 ** 3)"],
  [/√(\d+)/g, "($1 ** 0.5)"],
  [/% of/g, "/ 100 *"],
  [/×/g, "*"],
  [/÷/g, "/"],
  [/−/g, "-"],
];

function value(side) {
  const formula = SPELLINGS.reduce((text, [from, to]) => text.replace(from, to), side);
  assert.match(formula, /^[-+*/().\d ]+$/);
  return Math.round(Function(`return ${formula}`)() * 1e6) / 1e6;
}

/** The answer, as the keys to press. A missing number is found by trying each in turn. */
export function solve(sum) {
  const [left, right] = sum.split("=");
  if (!right) return String(value(left));
  const fits = (guess) => value(left.replace("?", guess)) === value(right.replace("?", guess));
  return String([...Array(1000).keys()].find(fits));
}
