// The page's side of the Python worker. Nothing is fetched before the first run.
window.bookPython = (() => {
  "use strict";
  const folder = new URL("python/", document.currentScript.src);
  let worker = null;
  let state = {}; // the worker's last word on starting: {percent} or {ready}
  let job = null;

  function end(outcome) {
    const { resolve } = job ?? {};
    job = null;
    resolve?.(outcome);
  }

  function discard(outcome) {
    worker?.terminate();
    [worker, state] = [null, {}];
    end(outcome);
  }

  function start() {
    const own = (worker = new Worker(new URL("worker.js", folder), { type: "module" }));
    state = { percent: 0 };
    own.onerror = () => own === worker && discard({ failed: true });
    own.onmessage = ({ data }) => {
      if (own !== worker) return;
      if ("text" in data) job?.print(data.text, data.passed);
      else if (data.result) end(data.result);
      else if (data.failed || data.crashed) discard(data);
      else {
        state = data;
        job?.report(state);
      }
    };
  }

  /** Ending the worker is the only way out of a loop. The next one starts while the reader mends it. */
  function stop() {
    if (!job) return;
    const { ready } = state;
    discard({ stopped: true });
    if (ready) start();
  }

  /**
   * Call a function of runner.py. Resolves to its result, or to {stopped}, {failed} or {crashed}. One call at a time.
   * `print` gets each piece of output; with a check's verdict, its second argument says whether the check passed.
   */
  function call(name, args, { print, report } = { report() {} }) {
    if (!worker) start();
    report(state);
    worker.postMessage({ name, args });
    return new Promise((resolve) => (job = { print, report, resolve }));
  }

  const run = (program, callbacks) => call("run", [program], callbacks);
  const findUnaffected = (...args) => call("find_unaffected", args);

  let editor = null;
  /** Resolves to editor.js's makeEditor. After a failure, the next call tries again. */
  const loadEditor = () => (editor ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: new URL("editor.js", folder) });
    script.onload = () => resolve(window.makeEditor);
    script.onerror = () => { editor = null; script.remove(); reject(new Error("no editor")); };
    document.head.append(script);
  }));

  return { run, findUnaffected, stop, loadEditor, isReady: () => Boolean(state.ready) };
})();
