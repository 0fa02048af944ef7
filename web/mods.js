// Collects what is dropped on the page, and the share link in its address, until the game takes
// them. The game decides from names and sizes what to read.

/** @typedef {{ path: string, size: number, read: () => Promise<ArrayBuffer> }} Dropped */
/** @typedef {{ folder?: string, files: Dropped[] }} Drop */

/** One more than a mod may hold, which is enough for the game to refuse it. */
const MOST_FILES = 10_001;

/** @type {Drop[]} */
const drops = [];
/** @type {string | undefined} */
let link;

/**
 * @param {string} path
 * @param {File} file
 * @returns {Dropped}
 */
function describe(path, file) {
  return { path, size: file.size, read: () => file.arrayBuffer() };
}

/**
 * Adds the files under `folder` to `files`.
 * @param {FileSystemDirectoryEntry} folder
 * @param {string} prefix
 * @param {Dropped[]} files
 * @returns {Promise<void>}
 */
async function walk(folder, prefix, files) {
  const reader = folder.createReader();
  while (files.length < MOST_FILES) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done) => reader.readEntries(done, () => done([])));
    if (batch.length === 0) return;
    for (const entry of batch.filter(({ name }) => !name.startsWith("."))) {
      const path = prefix + entry.name;
      if (entry.isDirectory) {
        await walk(/** @type {FileSystemDirectoryEntry} */ (entry), `${path}/`, files);
      } else {
        /** @type {Promise<File>} */
        const file = new Promise((done, fail) =>
          /** @type {FileSystemFileEntry} */ (entry).file(done, fail),
        );
        const size = await file.then(({ size }) => size).catch(() => 0);
        files.push({ path, size, read: async () => (await file).arrayBuffer() });
      }
    }
  }
}

/**
 * Each folder and each zip is a mod. Other files that are dropped together are one mod, so that an
 * opponent can come with its picture.
 * @param {DataTransfer} transfer
 * @returns {Promise<void>}
 */
async function receive(transfer) {
  // The browser takes the items away at the first await.
  const items = [...transfer.items].map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  /** @type {Dropped[]} */
  const loose = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) {
      /** @type {Dropped[]} */
      const files = [];
      await walk(/** @type {FileSystemDirectoryEntry} */ (entry), "", files);
      drops.push({ folder: entry.name, files });
    } else if (file && /\.zip$/i.test(file.name)) {
      drops.push({ files: [describe(file.name, file)] });
    } else if (file) {
      loose.push(describe(file.name, file));
    }
  }
  const named = loose.find(({ path }) => /\.ron/i.test(path)) ?? loose[0];
  if (named) drops.push({ folder: loose.length > 1 ? named.path : undefined, files: loose });
}

/** @returns {void} */
function chooseFolder() {
  const input = document.createElement("input");
  input.type = "file";
  input.webkitdirectory = true;
  input.addEventListener("change", () => {
    const chosen = [...(input.files ?? [])];
    const folder = chosen[0]?.webkitRelativePath.split("/")[0] ?? "The folder";
    const files = chosen
      .map((file) => describe(file.webkitRelativePath.slice(folder.length + 1), file))
      .filter(({ path }) => !/(^|\/)\./.test(path));
    drops.push({ folder, files: files.slice(0, MOST_FILES) });
  });
  input.click();
}

/** @returns {void} */
function noteLink() {
  if (location.hash.startsWith("#mod")) link = location.hash;
}

/** @returns {string | undefined} */
function takeLink() {
  const taken = link;
  link = undefined;
  // Otherwise it would invite again at each reload, and opening it again would do nothing.
  if (taken) history.replaceState(null, "", location.pathname + location.search);
  return taken;
}

// Without these, the browser would leave the game to show the file.
window.addEventListener("dragover", (event) => event.preventDefault(), { capture: true });
window.addEventListener(
  "drop",
  (event) => {
    event.preventDefault();
    if (event.dataTransfer) receive(event.dataTransfer);
  },
  { capture: true },
);
window.addEventListener("hashchange", noteLink);
noteLink();
Reflect.set(window, "mods", { chooseFolder, takeLink, takeDrop: () => drops.shift() });
