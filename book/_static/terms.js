// Show a glossary term's meaning where the reader is. If that fails, the link leads to the glossary.
(() => {
  "use strict";
  const folder = document.currentScript.src;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  let glossary = null;
  const loadGlossary = () => (glossary ??= new Promise((resolve, reject) => {
    // A script, because a page opened from disk may not fetch.
    document.head.append(make("script", { src: new URL("glossary.js", folder), onload: resolve, onerror: reject }));
  }).then(() => {
    const { sheet, entries } = window.bookGlossary;
    if (sheet) document.querySelector("link[rel=stylesheet]").before(make("link", { rel: "stylesheet", href: new URL(sheet, folder) }));
    return entries;
  }));

  // It is modal, so a tap outside closes it and presses nothing else, and the focus comes back.
  const dialog = make("dialog", { className: "meaning" });
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  addEventListener("pagehide", () => dialog.close());

  function show(link, html) {
    const card = make("div", { className: "bd-article", innerHTML: html });
    const lesson = card.querySelector("[data-lesson]");
    if (lesson && document.querySelector(`.page-${lesson.dataset.lesson}`)) lesson.remove();
    const close = make("button", { className: "progress-button", textContent: "Close", onclick: () => dialog.close() });
    const footer = make("footer");
    footer.append(make("a", { href: link.href, textContent: "Open in the glossary" }), close);
    card.append(footer);
    const title = Object.assign(card.querySelector("h2"), { tabIndex: -1 });
    dialog.ariaLabel = title.textContent;
    dialog.replaceChildren(card);
    if (!dialog.open) {
      document.body.append(dialog);
      // On the side of the term that has more room, so that its sentence stays in sight.
      const { top, bottom, left } = link.getBoundingClientRect();
      const isBelow = top + bottom < innerHeight;
      dialog.style.cssText = `--left: ${left}px; --room: ${isBelow ? innerHeight - bottom : top}px;`
        + (isBelow ? `top: ${bottom + 8}px; bottom: auto` : `top: auto; bottom: ${innerHeight - top + 8}px`);
      dialog.showModal();
    }
    title.focus({ preventScroll: true });
  }

  // The second click of a double tap lands on the dialog that the first one opened. Discard it.
  const DOUBLE_TAP = { milliseconds: 500, pixels: 24 };
  let termClick = null;
  const isSecondTap = ({ detail, timeStamp, clientX, clientY }) =>
    termClick && detail > 0 // a click from the keyboard has detail 0
    && timeStamp - termClick.timeStamp < DOUBLE_TAP.milliseconds
    && Math.hypot(clientX - termClick.clientX, clientY - termClick.clientY) < DOUBLE_TAP.pixels;
  for (const type of ["mousedown", "click"]) {
    dialog.addEventListener(type, (event) => {
      if (!isSecondTap(event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    }, true);
  }

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a.term, .meaning p a[href^='glossary.html#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    termClick = event;
    const html = await loadGlossary().then((entries) => entries[link.hash.slice(1)], () => void (glossary = null));
    if (html) show(link, html);
    else location.href = link.href;
  });
})();
