// Python, off the page's thread. runtime.py puts SIZES, the bytes of each download, above this.

const fetchFile = self.fetch.bind(self);
const total = Object.values(SIZES).reduce((a, b) => a + b);
let [received, reported] = [0, -1];

async function download(name) {
  const response = await fetchFile(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      const percent = Math.min(100, Math.floor((100 * received) / total));
      if (percent > reported) postMessage({ percent: (reported = percent) });
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

async function start() {
  const files = Object.fromEntries(Object.keys(SIZES).map((name) => [name, download(name)]));
  const [{ loadPyodide }] = await Promise.all([import("./pyodide.mjs"), import("./pyodide.asm.mjs"), ...Object.values(files)]);
  // Left to fetch its own files, Pyodide shows no progress, and waits for ever if one fails.
  self.fetch = async (url) => {
    const bytes = await files[String(url).split("/").pop()];
    if (!bytes) throw new TypeError("Code in the page has no network.");
    return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
  };
  const here = new URL(".", location).href;
  const python = await loadPyodide({ indexURL: here, packageBaseUrl: here });

  const folder = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(await files["numpy.zip"], "zip", { extractDir: folder });
  for (const [path, text] of Object.entries(await new Response(await files["library.json"]).json())) {
    python.FS.mkdirTree(`${folder}/${path.replace(/[^/]*$/, "")}`);
    python.FS.writeFile(`${folder}/${path}`, text);
  }
  return python.runPython(`
import json, numpy.random
from running import runner
lambda name, arguments, *callbacks: json.dumps(getattr(runner, name)(*json.loads(arguments), *callbacks))`);
}

const started = start();
started.then(() => postMessage({ ready: true }), (error) => postMessage({ failed: String(error) }));

// A message names a function of runner.py. Only `run` takes callbacks, for its output and its check's verdict.
self.onmessage = async ({ data: { name, args } }) => {
  const call = await started;
  const callbacks = name === "run" ? [(text) => postMessage({ text }), (text, passed) => postMessage({ text, passed })] : [];
  try {
    postMessage({ result: JSON.parse(call(name, JSON.stringify(args), ...callbacks)) });
  } catch (error) {
    postMessage({ crashed: String(error) }); // the interpreter itself, as when memory runs out
  }
};
