// Ask one question. The book's progress.js hears its events and keeps the answers.

const OPENINGS = { right: "Right.", wrong: "Not yet." };
// Why a right answer does not count in the review, for each value of `state.assistance`.
const ASSISTANCE_REASONS = { hint: "it was a second try, after a hint", solution: "you opened the solution" };

/** A field for a number. Like `choiceField`, it has a text to get and set, and a judge of it. */
function numberField(form, variant) {
  const label = add(form, "label", { class: "ll-field" });
  add(label, "span", { class: "ll-prompt" }, variant.prompt);
  // A text field, because a phone's number pad may lack the minus sign, the comma or the percent.
  const input = add(label, "input", {
    type: "text", placeholder: "Your answer", maxlength: 60,
    autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "go",
  });
  return {
    get: () => input.value,
    set: (text) => (input.value = text),
    judge: () => judge(input.value, variant),
  };
}

/** A field for choices, whose order is rotated by `offset`. */
function choiceField(form, { prompt, choices: original }, offset) {
  const choices = original.map((_, index) => original[(index + offset) % original.length]);
  const nRight = choices.filter(({ right }) => right).length;
  const group = add(form, "fieldset");
  add(group, "legend", { class: "ll-prompt" }, prompt);
  const inputs = choices.map(({ text }) => {
    const label = add(group, "label");
    const input = add(label, "input", { type: nRight > 1 ? "checkbox" : "radio", name: "choice" });
    add(label, "span", {}, text);
    return input;
  });
  const chosen = () => choices.filter((_, i) => inputs[i].checked);
  return {
    get: () => chosen().map(({ text }) => text).join("\n"),
    set: (texts) => inputs.forEach((input, i) => (input.checked = `\n${texts}\n`.includes(`\n${choices[i].text}\n`))),
    judge: () => {
      const picks = chosen();
      const wrong = picks.find(({ right }) => !right);
      if (!picks.length) return ["unread", "Choose first."];
      const soFar = `You have found ${picks.filter(({ right }) => right).length} of ${nRight} so far.`;
      if (wrong) return ["wrong", nRight > 1 ? `${wrong.reply}\n${soFar}` : wrong.reply];
      const replies = picks.map(({ reply }) => reply);
      if (picks.length === nRight) return ["right", replies.join("\n")];
      return ["unfinished", [soFar, ...replies].join("\n")];
    },
  };
}

/**
 * Ask a question inside `root`, opening with the variant at `start`. An attempt lasts until the next
 * variant is drawn. With `unaided`, it counts only if it is right before any hint or solution is seen.
 */
function pose(root, data, { start = 0, unaided = false } = {}) {
  const variants = [data, ...(data.others ?? [])];
  const box = add(root, "div");
  let state = { variant: start % variants.length, typed: "", checked: false };
  let retryCount = 0;
  const send = (name, detail) => root.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
  const save = (changes) => send("ll-state", { ...Object.assign(state, changes), asked: asked() });
  // An answer to a question that has since been changed may be no answer to this one.
  const asked = () => variants[state.variant].answer ?? null;

  function draw() {
    const variant = variants[state.variant];
    box.replaceChildren();
    const form = add(box, "form");
    const field = (variant.choices ? choiceField : numberField)(form, variant, retryCount);
    add(form, "button", { class: "ll-primary" }, "Check");
    const reply = add(box, "p", { class: "ll-reply", role: "status" });
    const footer = add(box, "div", { class: "ll-more" });
    const inputs = [...form.querySelectorAll("input")];
    let isCounted = false; // once true, reading the other replies or the solution changes nothing

    function recordAssistance(assistance) {
      if (unaided && !isCounted && !state.assistance) save({ assistance });
    }

    function addRetryButton(label) {
      const button = footer.querySelector("button") ?? add(footer, "button", { type: "button" });
      button.textContent = label;
      button.onclick = () => {
        retryCount += 1;
        state = { variant: (state.variant + 1) % variants.length, typed: "", checked: false };
        save();
        draw();
        box.querySelector("input").focus();
      };
    }

    /** Say below the reply whether a right answer counts, and offer a retry if it does not. */
    function showAttemptResult() {
      const reason = ASSISTANCE_REASONS[state.assistance];
      const retry = variant.choices ? "to answer it afresh" : "for new numbers";
      const text = reason
        ? `This answer does not count, because ${reason}. Choose “Try again” ${retry}.`
        : "This counts as solved.";
      add(reply, "span", { class: reason ? "ll-uncounted" : "ll-counted" }, text);
      if (reason) addRetryButton("Try again");
    }

    function respond(verdict, words) {
      reply.replaceChildren();
      root.dataset.verdict = verdict;
      inputs[0].ariaInvalid = verdict && !variant.choices ? verdict !== "right" : null;
      if (!verdict) return delete root.dataset.verdict;
      const line = add(reply, "span"); // a new element, so that a repeated reply is read out again
      if (verdict in OPENINGS) add(line, "b", {}, `${OPENINGS[verdict]} `);
      line.append(words);
    }

    if (variant.solution) {
      const details = add(footer, "details");
      add(details, "summary", {}, "Solution");
      add(details, "p", {}, variant.solution);
      details.addEventListener("toggle", () => recordAssistance("solution"));
      add(box, "p", { class: "ll-printed" }, `Solution: ${variant.solution}`);
    }
    if (variants.length > 1) addRetryButton("Another one");

    form.addEventListener("input", () => {
      respond();
      save({ typed: field.get(), checked: false });
    });
    // JupyterLab cancels the event by which Enter would submit the form.
    for (const input of inputs)
      input.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        form.requestSubmit();
      });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const [verdict, words] = field.judge();
      respond(verdict, words);
      if (!(verdict in OPENINGS)) return;
      save({ typed: field.get(), checked: true });
      if (verdict === "wrong") {
        recordAssistance("hint");
        if (!isCounted) send("ll-missed");
        return;
      }
      if (unaided) showAttemptResult();
      if (state.assistance) return;
      isCounted = unaided;
      send("ll-solved");
    });
    field.set(state.typed);
    respond(...(state.checked && field.get() ? field.judge() : []));
  }

  root.addEventListener("ll-restore", ({ detail: saved }) => {
    const variant = Number.isInteger(saved?.variant) && variants[saved.variant];
    if (!variant || (variant.answer ?? null) !== saved.asked || typeof saved.typed !== "string") return;
    state = { variant: saved.variant, typed: saved.typed, checked: saved.checked === true };
    if (unaided && Object.hasOwn(ASSISTANCE_REASONS, saved.assistance)) state.assistance = saved.assistance;
    draw();
  });
  draw();
}
