// What the reader has done and typed, kept in this browser and nowhere else.
// docs/progress.md describes the stored form.
window.bookProgress = (() => {
  "use strict";
  const KEY = "generalization-progress";
  const VERSION = 3;
  const NOTES = {
    saved: "",
    blocked: "This browser is not letting the book save, so progress lasts only while this page is open.",
    newer: "A newer edition of this book saved your progress. It is kept as it is, and nothing new is saved here.",
  };
  const APART = location.protocol === "file:" && navigator.userAgent.includes("Firefox")
    ? "Opened from disk, Firefox keeps each page’s progress apart, so no page can count another’s. To see it all together, serve the book: run “make serve”."
    : "";

  const isText = (value) => typeof value === "string";
  const names = (list) => (Array.isArray(list) ? list.filter(isText) : []);
  const entries = (table, keep) =>
    Object.fromEntries(table?.constructor === Object ? Object.entries(table).filter(([, value]) => keep(value)) : []);

  /** The parts that "Reset progress" clears. */
  const salvageResults = (stored) => ({
    finished: names(stored?.finished),
    solved: names(stored?.solved),
    missed: names(stored?.missed),
    answers: entries(stored?.answers, (state) => state !== null),
  });

  /** The parts of `stored` that have the right shape, so damage costs only what it touched. */
  function salvage(stored) {
    const progress = {
      version: VERSION,
      ...salvageResults(stored),
      code: entries(stored?.code, isText),
      origins: entries(stored?.origins, (origin) => isText(origin?.page) && isText(origin.hash)),
      cleared: salvageResults(stored?.cleared),
    };
    return stored?.version === VERSION ? progress : migrateProgress(progress);
  }

  let progress = salvage(null);
  let storage = "saved";

  function load() {
    if (storage === "blocked") return;
    let stored = null;
    try {
      stored = JSON.parse(localStorage.getItem(KEY));
    } catch (error) {
      if (!(error instanceof SyntaxError)) storage = "blocked";
    }
    if (typeof stored?.version === "number" && stored.version > VERSION) storage = "newer";
    else if (storage !== "blocked") [progress, storage] = [salvage(stored), "saved"];
  }

  const announce = () => document.dispatchEvent(new Event("ll-progress"));

  /** Apply `edit` to the latest progress, which another tab may have added to. */
  function change(edit) {
    load();
    edit(progress);
    const text = JSON.stringify(progress);
    try {
      if (storage === "saved" && text === JSON.stringify(salvage(null))) localStorage.removeItem(KEY);
      else if (storage === "saved") localStorage.setItem(KEY, text);
    } catch {
      storage = "blocked";
    }
    announce();
  }

  // Another tab may change the progress, and the back button may restore a page as it was.
  const refresh = () => { load(); announce(); };
  addEventListener("storage", refresh);
  addEventListener("pageshow", refresh);
  document.addEventListener("DOMContentLoaded", announce);
  load();

  return { read: () => progress, change, storage: () => storage, note: () => NOTES[storage] || APART };
})();
