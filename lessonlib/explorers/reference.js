function explore(ui, data) {
  const story = ui.choice("Case", Object.keys(data.cases), { show: (name) => name[0].toUpperCase() + name.slice(1) });
  const chart = ui.chart("Gaps, with the reach of luck", { height: 235, wide: true });
  const draw = ui.slider("Data set", data.cases.healthy[0].map((_, i) => i + 1), { start: 1 });
  const size = ui.slider("Test examples", data.sizes, { start: data.start });
  const showPanel = ui.readout("Panel's z", { mark: false });
  const showOwn = ui.readout("Our z", { color: "gap", mark: false });
  const showExcess = ui.readout("Excess z", { color: "gap", mark: false });
  const showVerdict = ui.readout("Verdict", { mark: false });
  const showNote = ui.note();

  const names = [...data.names, "panel's mean", "our model", "excess"];
  const rows = names.map((_, i) => (i < data.names.length ? i : i + 0.4));
  const looks = [["ink", "square"], ["gap", "diamond"], ["gap", "triangle"]];
  const truths = {
    healthy: "Nothing is wrong here.",
    leaky: "Our model's features were picked on all the training examples.",
    tuned: "Our model was tuned on the same folds that score it.",
    harder: "The test labels are noisier than the training labels.",
    easier: "The test labels are less noisy than the training labels.",
  };

  function judged(verdict, right) {
    if (verdict === right) return "The verdict is right.";
    if (right === "typical") return "The verdict is a false alarm.";
    if (verdict === "typical") return "The verdict misses it.";
    return `The verdict blames the wrong thing: the fault is in the ${right}, not the ${verdict}.`;
  }

  return () => {
    const { dots, bars, z, verdict } = data.cases[story.value][size.index][draw.index];
    const [panel, ours, excess] = bars.map(([low, gap, high]) => `${format(gap, 2)}, with a bar from ${format(low, 2)} to ${format(high, 2)}`);
    const words = `Data set ${draw.value}, ${story.value}, ${size.value} test examples. The panel's mean gap is ${panel}. Our model's is ${ours}. The excess is ${excess}.`;
    const plot = chart({
      x: { domain: data.spans[size.index], label: "Matched gap (worse on test →)" },
      y: { domain: [rows.at(-1) + 0.6, -0.5], ticks: rows, show: (row) => names[Math.floor(row)], grid: false },
      alt: words,
    });
    plot.rule({ x: 0 });
    plot.marks(dots, rows.slice(0, dots.length), { color: "muted", shape: "dot" });
    bars.forEach(([low, gap, high], i) => {
      const [[color, shape], row] = [looks[i], rows[dots.length + i]];
      plot.line([low, high], row, { color });
      plot.marks([gap], row, { color, shape });
    });
    showPanel(format(z[0], 2));
    showOwn(format(z[1], 2));
    showExcess(format(z[2], 2));
    showVerdict(verdict);
    const note = `${truths[story.value]} ${judged(verdict, data.right[story.value])}`;
    showNote(note);
    return `${words} Verdict: ${verdict}. ${note}`;
  };
}
