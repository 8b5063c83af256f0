// To JupyterLab, an arrow changes cell and "x" cuts one, wherever in an output the focus is. Only an
// attribute on the focused element itself suppresses that. Ctrl+S stays JupyterLab's, and Escape
// returns the focus to the cell.
if (!window.llSuppressesShortcuts) {
  window.llSuppressesShortcuts = true;
  // Any enclosing output counts, because an ipywidgets Output nests one output in another.
  const findOutput = (target) => target.closest?.(".jp-OutputArea-output:has(.ll-widget, .ll-lab, .ll-keys)");
  // A click on an output's text then focuses that output instead of its cell.
  addEventListener("mousedown", ({ target }) => {
    const output = findOutput(target);
    if (output && !output.hasAttribute("tabindex")) Object.assign(output, { tabIndex: -1 }).style.outline = "none";
  }, true);
  addEventListener("keydown", ({ target, key, ctrlKey, metaKey, shiftKey }) => {
    const output = findOutput(target);
    if (!output) return;
    if (key === "Escape") output.closest(".jp-Cell")?.focus({ preventScroll: true });
    const runsCell = target === output && shiftKey && key === "Enter";
    target.toggleAttribute("data-lm-suppress-shortcuts", !(ctrlKey || metaKey || key === "Escape" || runsCell));
  }, true);
}
