// Back and reload return to the page as it was left: its open folds, explorers, scroll position
// and keyboard focus. All are kept in the history entry, which needs no storage and works from disk.
(() => {
  "use strict";
  const all = (selector) => [...document.querySelectorAll(selector)];
  const folds = all("article details");
  const explorers = all(".ll-explorer");
  // The place is a block and its distance from the top: heights above it may differ next time.
  const getBlocks = () => all("article section > :not(section, script), #search-results > li");
  const left = history.state?.place;
  const moves = { ...left?.moves };
  let isSettled = false;

  // Scripts add and remove elements, so the focus is stored as a signature and an index among its matches.
  const getSignature = (element) => `${element.getAttribute("href")} ${element.textContent.slice(0, 80)}`;
  const findMatches = ({ tag, signature }) =>
    [...document.getElementsByTagName(tag)].filter((element) => getSignature(element) === signature);
  let focus = left?.focus;
  document.addEventListener("focusin", ({ target }) => {
    if (target.closest("dialog")) return; // it is closed on return, so its opener keeps the focus
    focus = { tag: target.localName, signature: getSignature(target), focusVisible: target.matches(":focus-visible") };
    focus.index = findMatches(focus).indexOf(target);
    keepSoon();
  });
  function restoreFocus() {
    const saved = history.state?.place?.focus;
    if (saved) findMatches(saved)[saved.index]?.focus({ preventScroll: true, focusVisible: saved.focusVisible });
  }
  // Back within the page, from a section link. The browser first moves the focus for the fragment.
  addEventListener("popstate", () => setTimeout(restoreFocus));
  // From the back/forward cache, where Firefox loses the focus of a page that was left from a dialog.
  addEventListener("pageshow", ({ persisted }) => persisted && setTimeout(restoreFocus));

  function keep() {
    if (!isSettled) return;
    const blocks = getBlocks();
    const block = blocks.findIndex((it) => it.getBoundingClientRect().bottom > innerHeight / 3);
    const top = blocks[block]?.getBoundingClientRect().top;
    const place = { open: folds.map((fold) => fold.open), moves, block, top, width: innerWidth, focus };
    history.replaceState({ ...history.state, place }, "");
  }
  let pause;
  const keepSoon = () => { clearTimeout(pause); pause = setTimeout(keep, 150); };
  // The reader may leave before the pause is over.
  document.addEventListener("click", keep, true);
  addEventListener("beforeunload", keep);
  for (const type of ["scroll", "toggle", "hashchange"]) addEventListener(type, keepSoon, true);
  document.addEventListener("ll-state", ({ target, detail }) => {
    if (!explorers.includes(target)) return;
    moves[target.dataset.key] = detail;
    keepSoon();
  });

  /** A search result or a link may lead into a closed fold. */
  function reveal() {
    const target = document.querySelector(":target") ?? document.getElementById(location.hash.slice(1));
    if (!target?.closest("details:not([open])")) return;
    for (const fold of folds) fold.open ||= fold.contains(target);
    target.scrollIntoView();
  }
  addEventListener("hashchange", reveal);

  if (left?.open.length === folds.length) folds.forEach((fold, i) => (fold.open = left.open[i]));
  else reveal();
  for (const explorer of explorers) {
    const detail = moves[explorer.dataset.key];
    if (detail) explorer.dispatchEvent(new CustomEvent("ll-restore", { detail }));
  }

  let hasMoved = false;
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => (hasMoved = isSettled = true), { once: true, passive: true });
  addEventListener("load", async () => {
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
    if (!hasMoved) restoreFocus();
    const block = !hasMoved && left?.width === innerWidth && getBlocks()[left.block];
    if (block) scrollBy(0, block.getBoundingClientRect().top - left.top);
    isSettled = true;
  });
})();
