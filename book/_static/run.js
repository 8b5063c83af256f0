// Edit, Run, Stop and Reset, for each cell that the build has marked. docs/running.md has the design.
(() => {
  "use strict";
  const [store, python] = [window.bookProgress, window.bookPython];
  const add = window.appendElement;
  const [program, sources] = ["page-program", "page-sources"].map((id) => JSON.parse(document.getElementById(id)?.textContent ?? "[]"));
  const BLANK = /\.\.\. +# your code here/;
  const FROM_DISK = "Python cannot start in a page opened from disk. Serve the book: run “make serve”, or “python3 -m http.server” in its folder, and open the address shown.";

  const cells = new Map();
  const outputs = new Map(); // of every visible cell, also those that need a notebook, in page order
  let queue = Promise.resolve(); // Python does one thing at a time, in the order asked
  const enqueue = (task) => (queue = queue.then(task));

  /** The reader's text of each edited cell, by key. */
  const getEdits = () => Object.fromEntries([...cells.values()].filter((cell) => cell.isEdited).map(({ key, text }) => [key, text]));

  function markOutputs() {
    const edits = getEdits();
    outputs.forEach((output) => output.mark(edits));
  }

  /** Bring the outputs from the cell `firstKey` on up to date. Those whose code did not change stay. */
  async function updateOutputs(firstKey) {
    const edits = getEdits();
    const later = [...outputs.values()].slice([...outputs.keys()].indexOf(firstKey));
    for (const output of later) if (!output.isCurrent(edits) && output.isBookCode(edits)) output.showBook();
    const outdated = later.filter((output) => !output.isCurrent(edits));
    if (outdated.length && python.isReady()) {
      const { unaffected } = await python.findUnaffected(sources, edits, Object.fromEntries(outdated.map((output) => [output.key, output.edits])));
      for (const output of unaffected ? outdated : []) {
        if (unaffected.includes(output.key)) output.edits = edits;
        else cells.get(output.key)?.rerun();
      }
    }
    markOutputs();
  }

  class Cell {
    editor = null;
    job = null; // from Run until the end: {started, isRerun}
    undone = null; // what Reset removed
    wasStopped = false;
    blamed = []; // the cells in which the last error marked a line

    constructor(box) {
      this.box = box;
      this.key = box.dataset.code;
      this.isExercise = "exercise" in box.dataset;
      this.output = outputs.get(this.key);
      this.place = program.findIndex(({ key }) => key === this.key);
      this.text = this.source = program[this.place].source;
      this.input = box.querySelector(".cell_input");
      this.listing = this.input.querySelector("pre");

      const bar = Object.assign(document.createElement("div"), { className: "run-bar" });
      this.input.after(bar);
      const button = (name, act, className = "") => {
        const element = add(bar, "button", className, name);
        element.addEventListener("click", act);
        return element;
      };
      this.runButton = button("Run", () => this.run(), "run-primary");
      button("Edit", () => this.edit());
      this.resetButton = button("Reset", () => this.reset());
      // Only the last buttons come and go, so that a second tap never lands on another one.
      this.stopButton = button("Stop", () => this.stop());
      this.undoButton = button("Undo", () => this.write(this.undone, this.runButton));
      this.undoButton.setAttribute("aria-label", "Undo the reset");
      // A phone's keyboard has no Tab.
      this.indents = [["⇤", "Indent less"], ["⇥", "Indent more"]].map(([sign, name], deeper) => {
        const element = button(sign, () => this.editor.indent(deeper), "run-indent");
        element.setAttribute("aria-label", name);
        element.addEventListener("mousedown", (event) => event.preventDefault()); // keep the keyboard up
        return element;
      });
      this.meter = Object.assign(add(bar, "progress"), { max: 100, hidden: true, ariaLabel: "Loading Python" });
      this.status = add(bar, "span", "run-status");
      this.status.setAttribute("role", "status");
      this.keys = add(bar, "span", "run-keys", "Shift+Enter runs. Esc, then Tab, leaves the editor.");
      this.keys.id = `keys-${this.place}`;

      this.showVersionNote = bookEdits.addVersionNote(box, this.source);
      this.listing.addEventListener("click", (event) => getSelection().isCollapsed && this.edit(this.offsetAt(event)));
      this.show();
    }

    get isEdited() {
      return this.text !== this.source;
    }

    show() {
      this.runButton.setAttribute("aria-disabled", Boolean(this.job));
      this.stopButton.hidden = !this.job;
      this.resetButton.hidden = !this.job && !this.isEdited && !this.output.isLive && this.undone === null;
      this.undoButton.hidden = this.undone === null;
      for (const button of this.indents) button.hidden = !this.editor;
      this.box.classList.toggle("run-unsolved", !this.isEdited || this.output.hasFailed);
      this.showVersionNote();
      markOutputs();
    }

    handleOutputChange() {
      if (!this.output.isLive && !this.job) this.say(""); // the status was that of the discarded run
      this.show();
    }

    say(words) {
      if (this.status.textContent !== words) this.status.textContent = words;
    }

    // ---- Editing

    /** Where in the code a click fell. */
    offsetAt({ clientX, clientY }) {
      const caret = document.caretPositionFromPoint?.(clientX, clientY);
      if (!caret || !this.listing.contains(caret.offsetNode)) return undefined;
      const before = new Range();
      before.setStart(this.listing, 0);
      before.setEnd(caret.offsetNode, caret.offset);
      return Math.min(before.toString().length, this.text.length);
    }

    async open() {
      const makeEditor = await python.loadEditor();
      if (this.editor) return;
      this.editor = makeEditor({
        parent: this.input,
        text: this.text,
        label: "Python code",
        describedBy: this.keys.id,
        onChange: (text) => text === this.text || this.keep(text),
        onRun: () => this.run(),
      });
      this.input.firstElementChild.hidden = true;
      this.show();
    }

    async edit(offset) {
      try {
        await this.open();
      } catch {
        return this.say("The editor could not be downloaded. Check your connection, and press Edit to try again.");
      }
      this.say("");
      const blank = this.text.match(BLANK);
      if (blank) this.editor.focus(blank.index, blank.index + blank[0].length);
      else this.editor.focus(offset);
    }

    keep(text) {
      [this.text, this.undone] = [text, null];
      bookEdits.save(this.box, this.isEdited ? text : null);
      if (store.storage() !== "saved") this.say("Your edits are not being saved, and last only while this page is open.");
      this.show();
    }

    display(text) {
      this.text = text;
      if (this.editor) this.editor.write(text);
      else this.listing.textContent = text;
    }

    write(text, focus) {
      this.display(text);
      this.keep(text);
      focus.focus();
    }

    /** Show what is saved: after a reload, or when another tab has changed it. */
    restore() {
      const text = store.read().code[this.key] ?? this.source;
      if (text !== this.text) {
        this.display(text);
        this.open().catch(() => {}); // the plain listing shows it meanwhile
      }
      this.show();
    }

    reset() {
      const undone = this.isEdited ? this.text : this.undone;
      this.stop();
      this.job = null;
      this.meter.hidden = true;
      this.clearError();
      this.output.showBook();
      this.write(this.source, this.runButton);
      this.undone = undone;
      this.show();
      enqueue(() => updateOutputs(this.key));
    }

    // ---- Running

    run({ isRerun = false } = {}) {
      if (this.job && !isRerun) this.job.isRerun = false;
      if (this.job) return;
      if (location.protocol === "file:") return this.say(FROM_DISK);
      const job = (this.job = { isRerun });
      if (!isRerun) this.undone = null;
      this.clearError();
      this.say("Waiting for another cell. Stop ends both.");
      this.show();
      enqueue(async () => {
        if (this.job !== job) return;
        const result = await this.start(job);
        if (this.job !== job) return; // it was reset meanwhile
        this.finish(result);
        const isComplete = "solved" in result && !result.error;
        if (isComplete && !job.isRerun) await updateOutputs(this.key);
      });
    }

    clearError() {
      this.output.clearError();
      for (const cell of this.blamed.splice(0)) cell.editor?.blame(0);
    }

    /** Run after a change above, unless this is an unsolved exercise or code that had to be stopped. */
    rerun() {
      const isSolved = this.isEdited && !this.output.hasFailed && store.read().solved.includes(this.key);
      if (!this.wasStopped && (isSolved || !this.isExercise)) this.run({ isRerun: true });
    }

    start(job) {
      job.started = true;
      const edits = getEdits();
      this.output.begin(edits);
      return python.run(program.slice(0, this.place + 1).map((piece) => ({ ...piece, edit: edits[piece.key] })), {
        print: (text, passed) => {
          if (passed === undefined) return this.output.print(text);
          this.output.printVerdict(text, passed);
          // At once, since a later line may fail or never end.
          if (passed) this.box.dispatchEvent(new Event("ll-solved", { bubbles: true }));
        },
        report: ({ percent, ready }) => {
          Object.assign(this.meter, { hidden: Boolean(ready), value: percent ?? 0 });
          if (percent === 100) this.meter.removeAttribute("value");
          this.say(ready ? "Running…" : percent < 100 ? "Downloading Python, about 11 MB…" : "Starting Python…");
        },
      });
    }

    stop() {
      if (!this.job) return;
      python.stop(); // this cell, or the one that it waits for
      if (!this.job.started) this.finish({ stopped: true });
    }

    finish({ error, places = [], before, stopped, failed, crashed }) {
      const { isRerun, started } = this.job;
      if (document.activeElement === this.stopButton) this.runButton.focus();
      [this.job, this.meter.hidden, this.wasStopped] = [null, true, Boolean(started && (stopped || crashed))];
      const text = stopped || failed ? "" : this.output.end();

      if (error) {
        const source = cells.get(places.at(-1)?.key);
        this.output.printError(error, source && source !== this && (() => source.edit()));
        for (const { key, line } of places) {
          const cell = cells.get(key);
          this.blamed.push(cell);
          cell.open().then(() => cell.editor.blame(line), () => {});
        }
      }
      this.say(
        failed ? "Python could not be downloaded. Check your connection, and press Run to try again."
        : crashed ? "Python gave up, perhaps for lack of memory. Press Run to start it afresh."
        : stopped ? "Stopped."
        : before ? "An earlier cell, which this one needs, has an error."
        : error ? "There is an error."
        : isRerun ? "Updated after your change above."
        : text ? "Done." : "Done. It printed nothing.");
      if (!stopped && !failed && !isRerun) add(this.status, "span", "visually-hidden", ` ${error ?? text.slice(0, 400)}`);
      this.show();
    }
  }

  const keys = sources.map(({ key }) => key).filter(Boolean);
  for (const box of sources.length ? document.querySelectorAll("[data-code], [data-notebook-code]") : []) {
    const key = box.dataset.code ?? box.dataset.notebookCode;
    const onChange = () => cells.get(key)?.handleOutputChange();
    outputs.set(key, new CellOutput(box, key, keys.slice(0, keys.indexOf(key) + 1), onChange));
    if (box.dataset.code) cells.set(key, new Cell(box));
  }
  if (location.protocol === "file:") cells.values().next().value?.say(FROM_DISK);
  const restore = () => cells.forEach((cell) => cell.restore());
  document.addEventListener("ll-progress", restore);
  restore();
})();
