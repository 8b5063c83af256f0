// Search as the reader types. search.py fills PAGES; Sphinx supplies Stemmer and stopwords.
{
  const MOST = 30;
  // A single letter and a hyphen belong to the word after them: "p-value" is one word.
  const WORD = /(?:(?<!['’])\p{L}-)?[\p{L}\p{N}]+(?:[.,]\p{N}+)*/gu;
  const stemmer = new Stemmer();
  const stems = new Map();
  // The book and the query are respelled alike, so it does no harm that "exercise" is caught too.
  const RESPELLINGS = [[/,/g, ""], [/(?<=...[iy])s(?=e|ing|at)/, "z"], [/(?<=...)our/, "or"], [/(?<=..)tre(?=s?$)/, "ter"], [/(?<=...e)ll(?=ed|ing)/, "l"]];
  const wordsOf = (text) =>
    [...text.matchAll(WORD)].map(({ 0: shown, index }) => {
      if (!stems.has(shown)) {
        const word = RESPELLINGS.reduce((it, rule) => it.replace(...rule), shown.toLowerCase());
        stems.set(shown, { word, typed: shown.toLowerCase(), stem: stemmer.stemWord(word.replace(/(?<=.{4})age$/, "")) });
      }
      const { word, typed, stem } = stems.get(shown);
      return { word, typed, stem, start: index, end: index + shown.length };
    });
  /** A glossary entry answers to its heading, and to each name after "Also called:". */
  const namesOf = ({ url, title, text }) =>
    !url.includes("glossary.html") ? [] : [title, ...(text.match(/Also called: (.*?)\.( |$)/)?.[1].split(",") ?? [])];
  const entries = PAGES.flatMap((page) =>
    page.map((it) => ({ ...it, page: page[0].title, head: wordsOf(it.title), body: wordsOf(it.text), names: namesOf(it).map(wordsOf) })));
  const known = new Set(entries.flatMap(({ head, body }) => [...head, ...body].map(({ stem }) => stem)));
  const isKnown = (text) => known.has(wordsOf(text)[0]?.stem);

  /** A term also matches as a prefix, unless it is one letter, or two that the book uses as a word ("SE"). */
  const isPrefix = ({ typed, stem }) => typed.length > (known.has(stem) ? 2 : 1);
  const fits = (term, { word, typed, stem }) =>
    stem === term.stem || (isPrefix(term) && (word.startsWith(term.word) || typed.startsWith(term.typed)));
  const anyFits = (terms, word) => terms.some((term) => fits(term, word));
  const phraseAt = (terms, words) =>
    words.findIndex((_, i) => terms.every((term, j) => words[i + j] && fits(term, words[i + j])));

  const ASKING = "what whats how why when which who does do can i my me s mean means meaning define definition explain".split(" ");
  const isTelling = ({ word }) => !stopwords.includes(word) && !ASKING.includes(word);

  function termsOf(words) {
    const all = wordsOf(words.join(" "));
    // In "what is the mean", a word of asking is the topic.
    return [all.filter(isTelling), all.filter(({ stem }) => stem === "mean").slice(0, 1), all].find((some) => some.length) ?? [];
  }

  /** Write "p value", "pvalue" and "p–value" as "p-value", if the book has that word. */
  const hyphenateQuery = (query) =>
    query.replace(/(?<![\p{L}\p{N}'’])(\p{L})[\s\p{Pd}]*(?=(\p{L}+))/gu, (match, letter, rest) => (isKnown(`${letter}-${rest}`) ? `${letter}-` : match));

  /** The query as typed, and with words joined or parted as the book may have them: "over-fitting", "testset". */
  function readingsOf(query) {
    const typed = wordsOf(hyphenateQuery(query)).slice(0, 20).map((word) => word.typed);
    const readings = [typed];
    typed.forEach((word, i) => {
      if (typed[i + 1] && isKnown(word + typed[i + 1])) readings.push(typed.toSpliced(i, 2, word + typed[i + 1]));
      if (word.includes("-") && !isKnown(word)) readings.push(typed.toSpliced(i, 1, ...word.split("-")));
      for (let cut = 3; cut < Math.min(word.length - 2, 20) && !isKnown(word); cut++) {
        const halves = [word.slice(0, cut), word.slice(cut)];
        if (halves.every(isKnown)) readings.push(typed.toSpliced(i, 1, ...halves));
      }
    });
    return readings.map(termsOf).filter((terms) => terms.length);
  }

  /** A glossary entry that the query names comes first. Any other needs every term, best in its heading.
   *  Last come glossary entries that only a part of the query names. */
  function score(terms, { head, body, names }) {
    const count = (words, term) => words.filter((word) => fits(term, word)).length;
    const named = Math.max(0, ...names.map((name) => (name.some(isTelling) ? name.filter(isTelling) : name))
      .filter((name) => name.every((word) => terms.some(({ stem }) => stem === word.stem)))
      .map((name) => name.length / terms.length));
    if (named >= 1) return 40 + named + head.every((word) => anyFits(terms, word));
    if (!terms.every((term) => count(head, term) || count(body, term))) return named;
    const inHeading = head.filter((word) => anyFits(terms, word)).length / Math.max(head.length, terms.length);
    const mentions = Math.min(...terms.map((term) => count(body, term)));
    return 1 + 20 * inHeading ** 2 + 3 * (phraseAt(terms, body) >= 0) + Math.log1p(mentions);
  }

  const make = (tag, ...children) => {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  };

  function excerpt(terms, { text, body }) {
    const phrase = phraseAt(terms, body);
    const hit = phrase >= 0 ? phrase : body.findIndex((word) => anyFits(terms, word));
    const first = hit < 16 ? 0 : hit - 8;
    const shown = body.slice(first, first + 30);
    const paragraph = make("p", first ? "… " : "");
    let done = first && shown[0].start;
    for (const word of shown.filter((word) => anyFits(terms, word))) {
      paragraph.append(text.slice(done, word.start), make("mark", text.slice(word.start, word.end)));
      done = word.end;
    }
    const isCut = first + shown.length < body.length;
    paragraph.append(isCut ? `${text.slice(done, shown.at(-1).end)} …` : text.slice(done));
    return paragraph;
  }

  function search(query) {
    const hits = readingsOf(query)
      .flatMap((terms) => entries.map((entry) => ({ entry, terms, score: score(terms, entry) })))
      .filter(({ score }) => score)
      .sort((a, b) => b.score - a.score);
    const seen = new Set();
    const found = hits.filter(({ entry }) => !seen.has(entry) && seen.add(entry));

    document.getElementById("search-results").replaceChildren(...found.slice(0, MOST).map(({ entry, terms }) => {
      const link = Object.assign(make("a", entry.title), { href: entry.url });
      return make("li", make("small", entry.page), link, excerpt(terms, entry));
    }));
    document.getElementById("search-status").textContent =
      !query.trim() ? ""
      : !found.length ? "Nothing found. Try fewer words, or another spelling."
      : found.length > MOST ? `The best ${MOST} of ${found.length} sections`
      : `${found.length} ${found.length === 1 ? "section" : "sections"}`;
  }

  const box = document.querySelector("form.search input");
  box.value ||= new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", () => search(box.value));
  // With the query in the address, the back button returns to the results.
  box.addEventListener("change", () => history.replaceState(history.state, "", `?${new URLSearchParams({ q: box.value })}`));
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    document.querySelector("#search-results a")?.focus(); // which puts a phone's keyboard away
  });
  search(box.value);
  // Not `autofocus`, which would override the focus and scroll position that place.js restores.
  if (!history.state?.place) box.focus();
}
