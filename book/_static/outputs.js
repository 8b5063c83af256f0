// A cell's output: the book's own or that of the reader's last run, and whether it still matches the code.
window.CellOutput = class {
  /** The reader's text of each edited cell, by key, with which the shown output is right. */
  edits = {};
  /** Whether the last run raised an error or failed its check. */
  hasFailed = false;
  #pendingEdits = null; // of a run that has not yet replaced the shown output
  #hasError = false;
  #printed = null;

  /** `keysSoFar` has the keys of the page's cells up to this one. `onChange` is called when the output is replaced. */
  constructor(box, key, keysSoFar, onChange) {
    Object.assign(this, { key, keysSoFar, onChange });
    this.isExercise = "exercise" in box.dataset;
    this.book = box.querySelector(".cell_output");
    const advice = box.dataset.code ? "Press Run to update it." : "It can be updated only in the notebook.";
    this.note = appendElement(box, "p", "run-note run-outdated", `Out of date: the code above has changed since this output was made. ${advice}`);
    this.note.hidden = true;
    this.book?.before(this.note);
    this.live = Object.assign(appendElement(box, "div", box.dataset.code ? "run-output" : ""), { hidden: true });
  }

  get isLive() {
    return !this.live.hidden;
  }

  #hasSameCode(edits, otherEdits) {
    return this.keysSoFar.every((key) => edits[key] === otherEdits[key]);
  }

  /** Whether `edits` leave this cell and all cells above it as the book has them. */
  isBookCode(edits) {
    return this.#hasSameCode(edits, {});
  }

  /** Whether the shown output is known to be right with `edits`. An edit to any cell above may change it. */
  isCurrent(edits) {
    // The book's output of an exercise says only that it is not written yet.
    if (!this.isLive && (!this.book || this.isExercise || this.isBookCode(edits))) return true;
    return this.#hasSameCode(edits, this.edits);
  }

  mark(edits) {
    const isAttempted = this.isExercise && (this.key in edits || bookProgress.read().solved.includes(this.key));
    if (this.book) this.book.hidden = this.isLive || isAttempted;
    this.note.hidden = this.isCurrent(edits) || (this.isLive && !this.live.textContent);
  }

  showBook() {
    this.live.replaceChildren();
    Object.assign(this, { edits: {}, hasFailed: false });
    [this.live.hidden, this.#pendingEdits, this.#hasError] = [true, null, false];
    this.onChange();
  }

  clearError() {
    if (this.#hasError) this.live.replaceChildren();
    this.#hasError = false;
  }

  /** Start a run with `edits`. The shown output stays until the run prints or ends, so the page does not jump. */
  begin(edits) {
    this.#pendingEdits = edits;
  }

  #replace() {
    if (!this.#pendingEdits) return;
    this.live.replaceChildren((this.#printed = document.createElement("pre")));
    Object.assign(this, { edits: this.#pendingEdits, hasFailed: false });
    [this.live.hidden, this.#pendingEdits] = [false, null];
    this.onChange();
  }

  print(text) {
    this.#replace();
    this.#printed.append(text);
  }

  /** A verdict stands below the printed text, which scrolls and may be cut off. */
  printVerdict(text, passed) {
    this.#replace();
    appendElement(this.live, "pre", "run-verdict", text);
    this.hasFailed = !passed;
  }

  /** End a run that completed. Returns its text, with any verdict first. */
  end() {
    this.#replace();
    // As listings.py has it: a printed table must not wrap.
    const isTable = /\S {2,}\S/.test(this.#printed.textContent);
    if (isTable) this.#printed.className = "aligned";
    if (isTable || this.#printed.scrollHeight > this.#printed.clientHeight) {
      Object.assign(this.#printed, { tabIndex: 0, role: "group", ariaLabel: "Output" });
    }
    return [...this.live.children].reverse().map((part) => part.textContent).join("");
  }

  /** Show an error. `goToCell` is given if it happened in another cell. */
  printError(error, goToCell) {
    appendElement(this.live, "pre", "run-error", error);
    if (goToCell) appendElement(this.live, "button", "", "Go to that cell").addEventListener("click", goToCell);
    this.hasFailed ||= !this.live.querySelector(".run-verdict");
    this.#hasError = true;
  }
};
