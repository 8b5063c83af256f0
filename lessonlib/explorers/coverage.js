function explore(ui, data) {
  const rateAxis = (step) => ({ domain: [-0.6 * step, 3 * step], ticks: [0, step, 2 * step, 3 * step], label: "Error rate", show: (v) => `${v}%` });
  const KINDS = {
    squared: { name: "Squared", best: "the bootstrap-t", axis: () => ({ domain: [-1000, 12000], ticks: [0, 4000, 8000, 12000], label: "Error" }) },
    rare: { name: "Rare mistakes", best: "the exact interval", axis: (n) => rateAxis(n > 100 ? 4 : n > 30 ? 10 : 20) },
  };
  const RECIPES = { usual: "Usual", plain: "Bootstrap", best: "Refined" };
  const SHOWN = 40;

  const kind = ui.choice("Losses", Object.keys(KINDS), { start: "squared", show: (k) => KINDS[k].name });
  const recipe = ui.choice("Recipe", Object.keys(RECIPES), { start: "usual", show: (r) => RECIPES[r] });
  const chart = ui.chart("The intervals of some test sets", { height: 220, wide: true });
  const size = ui.slider("Test examples", data.sizes, { start: 10 });
  const showCoverage = ui.readout("Coverage");
  const showLow = ui.readout("Too low");
  const showHigh = ui.readout("Too high");
  const showNote = ui.note();
  let first = 0;
  const kept = data.kinds.squared.bySize[0].usual.held.length;
  ui.button(`Show ${SHOWN} others`, () => (first = (first + SHOWN) % kept), { primary: true, under: chart });

  return () => {
    const { truth, bySize } = data.kinds[kind.value];
    const { ends, held, tooLow, tooHigh } = bySize[size.index][recipe.value];
    const { best } = KINDS[kind.value];
    const axis = KINDS[kind.value].axis(size.value);
    const name = { usual: "mean ± 2 standard errors", plain: "the plain bootstrap", best }[recipe.value];
    const percent = (count) => `${format((100 * count) / data.total, 1)}%`;
    const covered = percent(data.total - tooLow - tooHigh);
    const inView = held.slice(first, first + SHOWN);
    const misses = inView.filter((holds) => !holds).length;
    const words = `With ${size.value} examples, ${name} misses in ${misses} of test sets ${first + 1} to ${first + SHOWN}.`;

    const plot = chart({
      x: { domain: [first + 0.2, first + SHOWN + 0.8], label: "Test set (◆ misses the truth)" },
      y: { ...axis, grid: false },
      right: 44,
      alt: words,
    });
    const [bottom, top] = axis.domain;
    const onAxis = (value) => Math.max(bottom, Math.min(top, value));
    plot.rule({ y: truth }, { color: "ink" });
    plot.label(first + SHOWN + 0.8, truth, "truth", { anchor: "start", dx: 4 });
    inView.forEach((holds, i) => {
      const [x, low, high] = [first + i + 1, onAxis(ends[0][first + i]), onAxis(ends[1][first + i])];
      plot.line([x, x], [low, high], { color: holds ? "test" : "ink", width: holds ? 1.6 : 2.6 });
      if (!holds) plot.marks([x], high < truth ? low : high, { color: "ink", shape: "diamond", size: 2.8 });
    });

    showCoverage(covered);
    showLow(percent(tooLow));
    showHigh(percent(tooHigh));
    showNote(`The recipe is ${name}. The shares count ${format(data.total, 0)} test sets, and the promise is 95%. The longest intervals run off the chart.`);
    return `${KINDS[kind.value].name}. ${words} Its coverage is ${covered}.`;
  };
}
