// Keep a reader's edited code across editions of the book. docs/progress.md describes the stored form.
window.bookEdits = (() => {
  "use strict";
  const [store, add] = [window.bookProgress, window.appendElement];
  const CELLS = window.bookCells ?? {}; // each page's editable cells, written by progress.py
  const page = location.pathname.split("/").pop().replace(/\.html$/, "") || "index";

  /** Store `text` as the edit of the cell in `box`, or with null delete the edit. */
  function save({ dataset: { code: key, hash } }, text) {
    store.change(({ code, origins }) => {
      if (text === null) return [code, origins].forEach((table) => delete table[key]);
      code[key] = text;
      origins[key] = { page, hash: origins[key]?.hash ?? hash };
    });
  }

  /** Add the note that the book's `source` has changed since the edit. Returns the function that updates it. */
  function addVersionNote(box, source) {
    const { code: key, hash } = box.dataset;
    let note = null;

    function createNote() {
      note = add(box, "div", "run-note run-version");
      box.prepend(note);
      add(note, "p", "", "The book’s version of this cell has changed since you edited it. Below is your code. Reset replaces it with the book’s.");
      const details = add(note, "details");
      add(details, "summary", "", "Show the book’s version");
      add(details, "pre", "", source);
      add(note, "button", "", "Keep my code").addEventListener("click", () => {
        box.querySelector(".run-primary").focus();
        store.change(({ origins }) => (origins[key] = { page, hash }));
      });
    }

    return () => {
      const { code, origins } = store.read();
      const hasChanged = key in code && code[key] !== source && key in origins && origins[key].hash !== hash;
      if (hasChanged && !note) createNote();
      if (note) note.hidden = !hasChanged;
    };
  }

  /** Show each edit whose cell is gone: on its page, or on the index if the page is gone too. */
  function showOrphanedEdits() {
    const { code, origins } = store.read();
    // A browser may have cached an older lessons.js, so this page's own cells are added.
    const keys = new Set([...Object.values(CELLS).flat(), ...[...document.querySelectorAll("[data-code]")].map((box) => box.dataset.code)]);
    const getHomePage = (key) => (Object.hasOwn(CELLS, origins[key]?.page) ? origins[key].page : "index");
    const orphans = Object.keys(code).filter((key) => !keys.has(key) && getHomePage(key) === page);
    const article = document.querySelector("article.bd-article");
    if (!orphans.length || !article) return;

    const section = add(article, "section", "run-orphans");
    add(section, "h2", "", "Your code from an earlier edition");
    add(section, "p", "", "The book no longer has the cells in which you wrote this code. It stays here for you to copy.");
    for (const key of orphans) {
      const [text, origin] = [code[key], origins[key]];
      const listing = add(section, "pre", "", text);
      // Two buttons, so that a second tap cannot take back the first.
      const [remove, undo] = ["Delete", "Undo"].map((name) => add(section, "button", "progress-button", name));
      const setDeleted = (isDeleted) => {
        store.change((progress) => {
          [progress.code[key], progress.origins[key]] = [text, origin];
          if (isDeleted) [progress.code, progress.origins].forEach((table) => delete table[key]);
        });
        listing.style.textDecoration = isDeleted ? "line-through" : "";
        remove.ariaDisabled = isDeleted;
        undo.hidden = !isDeleted;
        remove.focus();
      };
      undo.hidden = true;
      remove.addEventListener("click", () => setDeleted(true));
      undo.addEventListener("click", () => setDeleted(false));
    }
  }

  showOrphanedEdits();
  return { save, addVersionNote };
})();
