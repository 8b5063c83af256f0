// Split each version into labeled pages, and pad it to an even page count for duplex printing.
// CSS cannot do this: Chromium inserts no blank page for `break-before: recto`.

function addPage(section) {
  const page = section.appendChild(document.createElement("div"));
  page.className = "page";
  page.appendChild(document.createElement("header")).textContent = section.dataset.label;
  return page;
}

/** With `isPadded`, the version fills both sides of its last sheet. */
function paginateVersion(section, isPadded) {
  const items = [...section.querySelectorAll(":scope > ol > li")];
  section.querySelector(":scope > ol").remove();
  const introduction = [...section.children];
  let page = addPage(section);
  let list = document.createElement("ol");
  page.append(...introduction, list);
  for (const [index, item] of items.entries()) {
    list.append(item);
    if (page.scrollHeight <= page.clientHeight || list.childElementCount === 1) continue;
    page = addPage(section);
    list = page.appendChild(Object.assign(document.createElement("ol"), { start: index + 1 }));
    list.append(item);
  }
  if (isPadded && section.childElementCount % 2) {
    const note = addPage(section).appendChild(document.createElement("p"));
    Object.assign(note, { className: "note", textContent: "This page is blank, so that each version starts on a new sheet." });
  }
  const headers = section.querySelectorAll("header");
  headers.forEach((header, index) => header.append(` · Page ${index + 1} of ${headers.length}`));
}

const sections = document.querySelectorAll("section");
document.body.classList.add("measuring");
for (const section of sections) paginateVersion(section, sections.length > 1);
document.body.classList.remove("measuring");
