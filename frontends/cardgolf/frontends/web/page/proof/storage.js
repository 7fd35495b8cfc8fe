/** The seen logs' lines in IndexedDB, which has room for every game. Each call may reject. */

const LINES = "lines";
/** Version 1.0 kept a game's lines in `localStorage` under "proof:GAME", and an index in "proof". */
const OLD_KEY = /^proof(?::(.+))?$/;

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @param {string} game
 * @returns {Promise<string[]>} Oldest first, with all that `append` was given before this call.
 */
export async function load(game) {
  const store = (await connection()).transaction(LINES).objectStore(LINES);
  const rows = await answer(store.index("game").getAll(game));
  return rows.map((row) => row.line);
}

/**
 * @param {string} game
 * @param {string[]} lines
 */
export async function append(game, lines) {
  await write(await connection(), game, lines);
}

/** The browser closes a connection when it clears the site's data, so it may be opened again. */
function connection() {
  const forget = () => (database = undefined);
  database ??= open().then((opened) => Object.assign(opened, { onclose: forget }));
  database.catch(forget);
  return database;
}

async function open() {
  const request = indexedDB.open("cardgolf-seen", 1);
  request.onupgradeneeded = () =>
    request.result.createObjectStore(LINES, { autoIncrement: true }).createIndex("game", "game");
  const opened = await answer(request);
  // What cannot be moved stays where it is, and is tried again at the next visit.
  await carryOver(opened).catch(() => {});
  return opened;
}

/** @param {IDBDatabase} opened */
async function carryOver(opened) {
  for (const [key, text] of Object.entries(localStorage)) {
    const [old, game] = OLD_KEY.exec(key) ?? [];
    if (game) await write(opened, game, text.split("\n"));
    if (old) localStorage.removeItem(key);
  }
}

/**
 * @param {IDBDatabase} opened
 * @param {string} game
 * @param {string[]} lines
 */
function write(opened, game, lines) {
  const transaction = opened.transaction(LINES, "readwrite");
  for (const line of lines) transaction.objectStore(LINES).add({ game, line });
  // Left to commit by itself, the transaction would be lost to a reload in the next moment.
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
