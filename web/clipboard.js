// A page that is not served securely has no `navigator.clipboard`, which the game's Copy buttons use.

/**
 * @param {string} text
 * @returns {Promise<void>}
 */
async function writeText(text) {
  /** @type {(event: ClipboardEvent) => void} */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    // The game would take this for a press of Ctrl+C.
    event.stopPropagation();
  };
  window.addEventListener("copy", fill, { capture: true });
  const copied = document.execCommand("copy");
  window.removeEventListener("copy", fill, { capture: true });
  if (!copied) window.prompt("Copy this:", text);
}

if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: { writeText } });
