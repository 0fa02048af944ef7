// Draws words that the game's font lacks, with the browser's own fonts, joining and direction.

/**
 * @param {string} words
 * @param {number} size
 * @param {number} baseline
 * @param {number} height
 * @returns {Uint8ClampedArray} Rows of RGBA, in white but for emoji.
 */
function letter(words, size, baseline, height) {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) return new Uint8ClampedArray();
  const font = `bold ${size}px system-ui, sans-serif`;
  pen.font = font;
  canvas.width = Math.ceil(pen.measureText(words).width) + 1;
  canvas.height = height;
  // Resizing a canvas resets its pen.
  pen.font = font;
  pen.fillStyle = "white";
  pen.fillText(words, 0, baseline);
  return pen.getImageData(0, 0, canvas.width, height).data;
}

Reflect.set(window, "letter", letter);
