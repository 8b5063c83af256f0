// Record what the reader solves, misses and finishes, and show it. store.js keeps it.
(() => {
  "use strict";
  const store = window.bookProgress;
  const LESSONS = window.bookLessons ?? {}; // each lesson's exercise keys, written by progress.py
  const add = window.appendElement;

  /** A screen reader reads a status out whenever it is written, and every typed letter is a change. */
  const say = (status, words) => status.textContent === words || (status.textContent = words);

  const nameOf = (link) => link.pathname.split("/").pop().replace(/\.html$/, "");
  const lessons = [...document.querySelectorAll(".bd-docs-nav .toctree-l1 > a")]
    .map((link) => ({ link, name: nameOf(link), title: link.textContent.trim() }))
    .filter(({ name }) => name in LESSONS);
  const here = lessons.find(({ name }) => name === nameOf(location))?.name;
  const keyOf = ({ dataset }) => dataset.key ?? dataset.code;
  const union = (...lists) => [...new Set(lists.flat())];

  function standing(name) {
    const [keys, progress] = [LESSONS[name], store.read()];
    const solved = keys.filter((key) => progress.solved.includes(key)).length;
    const words = `${solved} of ${keys.length} ${keys.length === 1 ? "exercise" : "exercises"} solved`;
    return { finished: progress.finished.includes(name), solved, total: keys.length, words };
  }

  // ---- What exercises report

  // The review must neither show nor overwrite the answer given in the lesson.
  const answerKey = (question) => (here ? "" : `${nameOf(location)}/`) + keyOf(question);
  store.restore = (question) => {
    const detail = store.read().answers[answerKey(question)];
    if (detail !== undefined) question.dispatchEvent(new CustomEvent("ll-restore", { detail }));
  };
  const record = (type, edit) =>
    document.addEventListener(type, (event) => {
      if (event.target.matches(".ll-question, [data-exercise]")) store.change((progress) => edit(progress, event));
    });
  record("ll-state", (progress, { target, detail }) => (progress.answers[answerKey(target)] = detail));
  record("ll-missed", (progress, { target }) => (progress.missed = union(progress.missed, keyOf(target))));
  record("ll-solved", (progress, { target }) => {
    progress.solved = union(progress.solved, keyOf(target));
    // A second try, straight after the hint, does not yet show that it has stuck.
    if (!here) progress.missed = progress.missed.filter((key) => key !== keyOf(target));
  });

  // ---- What the page shows

  // Each part builds its elements once and returns the function that brings them up to date.
  function navigationBadge({ link, name }) {
    const badge = add(link, "span", "progress-badge");
    const [seen, spoken] = [add(badge, "span"), add(badge, "span", "visually-hidden")];
    seen.setAttribute("aria-hidden", "true");
    return () => {
      const { finished, solved, total, words } = standing(name);
      badge.hidden = !finished && !solved;
      badge.classList.toggle("progress-finished", finished);
      seen.textContent = solved ? `${solved}/${total}` : "";
      badge.title = [finished && "finished", solved && words].filter(Boolean).join(", ");
      spoken.textContent = badge.title && ` (${badge.title})`;
    };
  }

  function solvedMark(exercise) {
    const mark = add(exercise.querySelector(".run-bar") ?? exercise, "span", "progress-solved progress-finished", "Solved");
    return () => (mark.hidden = !store.read().solved.includes(keyOf(exercise)));
  }

  function finishButton(article) {
    const box = add(article, "div", "progress-end");
    const button = add(box, "button", "progress-button");
    const status = add(box, "span", "progress-note");
    status.setAttribute("role", "status");
    button.addEventListener("click", () => {
      const { finished } = standing(here);
      store.change((progress) => {
        progress.finished = progress.finished.filter((name) => name !== here);
        if (!finished) progress.finished.push(here);
      });
    });
    return () => {
      const { finished, total, words } = standing(here);
      button.textContent = finished ? "Mark as not finished" : "Mark as finished";
      status.classList.toggle("progress-finished", finished);
      const parts = [finished && "Finished.", total && `${words}.`, store.note()];
      say(status, parts.filter(Boolean).join(" "));
    };
  }

  /** Two buttons, so that a second tap cannot take back the first. Edited code is not progress. */
  function resetButtons(footer) {
    const reset = add(footer, "button", "progress-button", "Reset progress");
    const undo = add(footer, "button", "progress-button", "Undo the reset");
    const nothing = () => ({ finished: [], solved: [], missed: [], answers: {} });
    const joined = (older, newer) => ({
      finished: union(older.finished, newer.finished),
      solved: union(older.solved, newer.solved),
      missed: union(older.missed, newer.missed),
      answers: { ...older.answers, ...newer.answers },
    });
    const isEmpty = (progress) => Object.keys(nothing()).every((part) => !Object.keys(progress[part]).length);

    reset.addEventListener("click", () =>
      store.change((progress) => Object.assign(progress, nothing(), { cleared: joined(progress.cleared, progress) })));
    undo.addEventListener("click", () => {
      store.change((progress) => Object.assign(progress, joined(progress.cleared, progress), { cleared: nothing() }));
      footer.focus(); // not the reset, which a second Enter would press
    });
    footer.tabIndex = -1;
    return () => {
      undo.hidden = isEmpty(store.read().cleared);
      reset.hidden = store.storage() === "newer" || (undo.hidden && isEmpty(store.read()));
      reset.setAttribute("aria-disabled", isEmpty(store.read()));
    };
  }

  function overview(section) {
    const box = add(section, "div", "progress-overview");
    const summary = add(box, "p", "progress-summary");
    summary.setAttribute("role", "status");
    const note = add(box, "p", "progress-note");
    const list = add(box, "ul");
    const rows = lessons.map(({ link, name, title }) => {
      const row = add(list, "li");
      add(row, "a", "", title).href = link.href;
      return { name, row, state: add(row, "span", "progress-note") };
    });
    const showButtons = resetButtons(add(box, "div", "progress-end"));

    return () => {
      let [pages, exercises] = [0, 0];
      for (const { name, row, state } of rows) {
        const { finished, solved, words } = standing(name);
        row.classList.toggle("progress-finished", finished);
        state.textContent = [finished && "Finished", solved && words].filter(Boolean).join(" · ");
        pages += finished;
        exercises += solved;
      }
      say(summary, `${pages} of ${rows.length} pages finished, ${exercises} ${exercises === 1 ? "exercise" : "exercises"} solved`);
      note.textContent = store.note();
      note.hidden = !note.textContent;
      showButtons();
    };
  }

  const section = document.getElementById("your-progress");
  const parts = [
    ...lessons.map(navigationBadge),
    ...(here ? [...document.querySelectorAll(".ll-question, [data-exercise]")].map(solvedMark) : []),
    ...(here ? [finishButton(document.querySelector("article.bd-article"))] : []),
    ...(section ? [overview(section)] : []),
  ];
  document.addEventListener("ll-progress", () => parts.forEach((update) => update()));
  document.querySelectorAll(".ll-question").forEach(store.restore);
})();
