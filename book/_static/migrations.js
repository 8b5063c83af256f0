// Convert progress from earlier stored formats. docs/progress.md describes each format.
window.migrateProgress = (() => {
  "use strict";
  // For each page of format 2's last edition: each cell's key in format 3, and the hash of its source.
  // This records what readers have stored, so it never changes.
  const FORMAT_2_CELLS = {
    "spread": {
      "spread-by-hand": "f56fffe6", "spread-bmi": "a227d6a2",
    },
    "training-error": {
      "training-rules": "de04283a", "training-toy-errors": "f71c568a", "training-patients": "bd29c4a4",
      "training-shuffled-labels": "c0046965", "code-baseline-error": "4f21daf4",
    },
    "three-sets": {
      "sets-split": "4118bb36", "sets-line": "5bb2f9ba", "sets-bins": "5406c99a", "sets-binned": "34754caf",
      "sets-validation-errors": "6812f341", "sets-winner": "6b4d12d5", "sets-cross-validation": "6f198e96",
      "sets-winners-curse": "37c27ad6", "code-baseline-cv": "4578ec10",
    },
    "generalization-gap": {
      "gap-split": "2f22df23", "gap-models": "9455f031", "gap-errors": "24507348",
      "gap-standard-error": "0a4e37ac", "gap-many-splits": "11cc6a1a", "code-errors-apart": "13daf044",
    },
    "bias-variance": {
      "bias-simulation": "bf1a13db", "bias-fit-bins": "cd82bb6b", "bias-decomposition": "b2b2c321",
      "bias-patients": "a2a9f264", "code-bias-and-variance": "7b955879",
    },
    "tuning": {
      "tuning-model": "861ce4df", "tuning-cross-validation": "83866e98", "tuning-search": "a4abd7a6",
      "tuning-nested": "c49eeaf4", "code-nested-error": "7384c4f7",
    },
    "leaks": {
      "leaks-copies": "2f7a2cb3", "leaks-selection": "417b2f9c", "leaks-groups": "d544407d",
      "code-filled": "f64e45fe",
    },
    "intervals": {
      "intervals-standard": "0b47d108", "intervals-coverage": "ff774edb", "intervals-bootstrap": "6a5ba97f",
      "intervals-rare-class": "e6248637", "intervals-exact": "eb2d60f1", "intervals-auc": "1bd88237",
      "code-median-interval": "d425817c",
    },
    "comparing-models": {
      "compare-differences": "065e69ac", "compare-interval": "7a21aeca", "compare-exact-test": "29b97e02",
      "compare-many-splits": "2855a160", "code-examples-needed": "bc37bb61",
    },
    "shift": {
      "shift-class-shares": "7d5194eb", "shift-threshold": "b60829f6", "shift-inputs": "76ae0b7e",
      "shift-permutation-test": "94ecbe28", "shift-two-columns": "2ec31573",
      "code-reweighted-error": "41d6504f",
    },
    "reference-range": {
      "reference-panel": "ad623e45", "reference-losses": "ebe84576", "reference-z-scores": "c0016e9c",
      "code-z-score": "4c46a724",
    },
  };
  // Format 2 stored an exercise under the key that it still has, and any other cell under "page/hash".
  const cellsByOldKey = new Map(Object.entries(FORMAT_2_CELLS).flatMap(([page, cells]) =>
    Object.entries(cells).map(([key, hash]) => [key.startsWith("code-") ? key : `${page}/${hash}`, { key, page, hash }])));

  /** Give the edits of `progress`, which has format 1 or 2, their current keys and their origins. */
  return (progress) => {
    const [code, origins] = [{}, {}];
    for (const [oldKey, text] of Object.entries(progress.code)) {
      const [page, hash = ""] = oldKey.split("/");
      const { key, ...origin } = cellsByOldKey.get(oldKey) ?? { key: oldKey, page, hash };
      [code[key], origins[key]] = [text, origin];
    }
    return { ...progress, code, origins };
  };
})();
