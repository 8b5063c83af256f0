// The view of the review: what the reader missed, then what is still open, then the rest.

const AT_A_TIME = 8;

function view(root, { questions }) {
  const summary = add(root, "p", { role: "status" });
  const list = add(root, "div");
  const footer = add(root, "div", { class: "ll-review-end" });
  const footerText = add(footer, "p", { role: "status" });
  const more = add(footer, "button", { type: "button" });
  let progress = { solved: [], missed: [], answers: {} }; // a notebook keeps none
  let waiting = [];
  // What happened since the page was opened, by question key.
  const [askedKeys, solvedKeys, states] = [new Set(), new Set(), new Map()];

  function ask(question) {
    const { key, page, anchor } = question;
    const card = add(list, "div", { class: "ll-widget ll-question", "data-key": key });
    // Numbers that the reader has not just seen, unless an answer here is still half typed.
    const here = states.get(key) ?? progress.answers[`review/${key}`];
    const seen = (here ?? progress.answers[key])?.variant;
    pose(card, question, { start: (Number.isInteger(seen) ? Math.abs(seen) : 0) + 1, unaided: true });
    const isUnfinished = here && !here.checked && (here.typed || !here.assistance);
    if (isUnfinished) card.dispatchEvent(new CustomEvent("ll-restore", { detail: here }));
    askedKeys.add(key);

    const note = add(card, "p", { class: "ll-taught" });
    const showSection = (opening) => {
      const href = root.closest(".jp-Notebook") ? `${page}.ipynb` : `${page}.html#${anchor}`;
      note.replaceChildren(opening);
      add(note, "a", { href }, "Reread the section that teaches this.");
    };
    if (progress.missed.includes(key)) showSection("You missed this one before. ");
    card.addEventListener("ll-missed", () => {
      showSection("");
      solvedKeys.delete(key);
      updateFooter();
    });
    card.addEventListener("ll-state", ({ detail }) => states.set(key, detail));
    card.addEventListener("ll-solved", () => {
      note.replaceChildren();
      solvedKeys.add(key);
      updateFooter();
    });
    return card;
  }

  function updateFooter() {
    const round = Math.ceil(list.childElementCount / AT_A_TIME);
    const roundCount = round + Math.ceil(waiting.length / AT_A_TIME);
    const ending = waiting.length ? `End of round ${round} of ${roundCount}.` : "End of the review.";
    const text = `${ending} You solved ${solvedKeys.size} of ${askedKeys.size} on this visit.`;
    if (footerText.textContent !== text) footerText.textContent = text;
    more.textContent = waiting.length ? "More questions" : "Repeat the unsolved questions";
    more.hidden = solvedKeys.size === questions.length;
  }

  function askMore() {
    const cards = waiting.splice(0, AT_A_TIME).map(ask);
    updateFooter();
    return cards;
  }

  const standing = ({ key }) => (progress.missed.includes(key) ? 0 : progress.solved.includes(key) ? 2 : 1);

  function start() {
    waiting = questions.filter(({ key }) => !solvedKeys.has(key)).sort((a, b) => standing(a) - standing(b));
    list.replaceChildren();
    return askMore();
  }

  more.addEventListener("click", () => (waiting.length ? askMore() : start())[0].querySelector("input").focus());
  // The order is set once, so that no question moves while the reader works.
  document.addEventListener("ll-progress", () => {
    progress = bookProgress.read();
    const [missed, open, solved] = [0, 1, 2].map((rank) => questions.filter((q) => standing(q) === rank).length);
    const words = `${missed} missed, ${open} still open, ${solved} solved.`;
    if (!summary.textContent) {
      askedKeys.clear(); // these were drawn before the stored progress was known
      start();
    }
    if (summary.textContent !== words) summary.textContent = words;
  });
  start();
}
