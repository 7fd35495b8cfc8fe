/**
 * One Python, in a worker. A message is `[id, name, arguments]`, and is answered in its turn with
 * `[id, result]` or `[id, null, failure]`. The first is `start`.
 */

const PACKAGE = "cardgolf.frontends.web.app";
const FOLDER = "/cardgolf";

/** @type {any} */
let pyodide;
/** @type {any} */
let device;

/** @type {Record<string, (...values: any[]) => unknown>} */
const CALLS = {
  start,
  open: (...values) => void (device = module("device").Device(newPath(), ...values)),
  think: (job) => module("thinking").think(job),
  checked: (file) => module("saved").checked(file),
  gamesIn: (image) => module("saved").games_in(image),
  attachEvidence: (...values) => module("evidence").attach(...values),
  evidenceAfterRestore: (...values) => module("evidence").after_restore(...values),
};

const newPath = () => `/tmp/${crypto.randomUUID()}.db`;
/** @param {string} name */
const module = (name) => pyodide.pyimport(`${PACKAGE}.${name}`);

/**
 * Compiling and importing take several times as long as starting Python does. So the first start
 * keeps a snapshot of the memory with all that done, and every later one begins from there.
 * @param {string} runtime
 * @param {string} build
 * @param {string} cacheName
 * @param {string} key The snapshot's, in that cache.
 * @param {number} maxTouchPoints
 */
async function start(runtime, build, cacheName, key, maxTouchPoints) {
  // Pyodide avoids a call that crashes iOS. It tells an iPad from a Mac by this, which workers lack.
  Object.assign(navigator, { maxTouchPoints });
  const cache = await self.caches?.open(cacheName).catch(() => {});
  const stored = cache?.match(key).then((found) => found?.arrayBuffer());
  const [archive, snapshot] = await Promise.all([
    download(`${build}python.zip`),
    stored?.catch(() => undefined),
  ]);
  if (snapshot) {
    try {
      return await load(runtime, archive, snapshot);
    } catch (error) {
      console.error(error);
    }
  }
  await load(runtime, archive);
  pyodide.runPython(`import ${PACKAGE}.warming`);
  // With no room for it, the next start is only slower.
  await cache?.put(key, new Response(pyodide.makeMemorySnapshot())).catch(() => {});
}

/**
 * Snapshots are not part of Pyodide's stable interface, which is one more reason for its pin.
 * @param {string} runtime
 * @param {ArrayBuffer} archive A snapshot holds no files, so they are unpacked each time.
 * @param {ArrayBuffer} [snapshot]
 */
async function load(runtime, archive, snapshot) {
  const [{ loadPyodide }, { default: create }] = await Promise.all([
    import(`${runtime}pyodide.js`),
    import(`${runtime}pyodide.asm.js`),
  ]);
  const createPyodideModule = async (/** @type {object} */ settings) => {
    const made = await create(settings);
    // Pyodide does not grow the memory to fit a snapshot. This does, and is then overwritten by it.
    if (snapshot) made._malloc(snapshot.byteLength);
    return made;
  };
  const loading = loadPyodide({
    indexURL: runtime,
    createPyodideModule,
    env: { PYTHONPATH: FOLDER, PYTHONDONTWRITEBYTECODE: "1" },
    ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
  });
  pyodide = await Promise.race([loading, wasmFailure]);
  pyodide.unpackArchive(archive, "zip", { extractDir: FOLDER });
  pyodide.runPython("import importlib, random; importlib.invalidate_caches(); random.seed()");
}

/** @param {string} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.arrayBuffer();
}

/**
 * If WebAssembly refuses Pyodide, Pyodide only logs it and waits for ever. It also insists on a
 * content type that not every host sends. This mends both, and rejects with the refusal.
 */
const wasmFailure = new Promise((_, reject) => {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) => {
    const headers = { "Content-Type": "application/wasm" };
    const typed = Promise.resolve(source).then(({ body }) => new Response(body, { headers }));
    const made = instantiate(typed, imports);
    made.catch(reject);
    return made;
  };
});

/** @type {(name: string, values: unknown[]) => Promise<unknown>} */
async function call(name, values) {
  if (!pyodide) return CALLS[name](...values);
  const given = values.map((value) => pyodide.toPy(value));
  const result = name in CALLS ? CALLS[name](...given) : device[name](...given);
  try {
    return result?.toJs ? result.toJs({ create_pyproxies: false }) : result;
  } finally {
    for (const proxy of [...given, result]) proxy?.destroy?.();
  }
}

let turn = Promise.resolve();
onmessage = ({ data: [id, name, values] }) => {
  turn = turn
    .then(() => call(name, values))
    .then((result) => postMessage([id, result]))
    .catch((error) => postMessage([id, null, `${error?.stack ?? ""}\n${error?.message ?? error}`]));
};
