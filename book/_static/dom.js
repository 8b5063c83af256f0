// Shared by the scripts that add controls to a page.
window.appendElement = (parent, tag, className = "", text = "") =>
  parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
