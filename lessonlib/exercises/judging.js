// Judge a typed answer. Python has worked out which numbers count.

const isInRanges = (value, ranges) => ranges.some(([low, high]) => low <= value && value <= high);
/** Format a value with no thousands separator. */
const formatPlain = (value) => String(Number(value.toPrecision(12))).replace("-", "−");

/** The verdict on the typed text, and the words for it. */
function judge(typed, { answer, shown, whole, right, slips, hint, inPercent }) {
  const interpretations = parseAnswer(typed, inPercent);
  if (!interpretations.length) return ["unread", "Type one number, such as 1,250 or −0.4 or 7%."];
  const [primary] = interpretations;
  const matches = interpretations.filter(({ value }) => isInRanges(value, right));
  if (matches.length) {
    const isPrimarySlip = !matches.includes(primary) && slips.some(({ ranges }) => isInRanges(primary.value, ranges));
    if (isPrimarySlip || !matches.some(({ isPlausible }) => isPlausible)) {
      // In ascending order, so that the order does not reveal which one is right.
      const options = new Set(interpretations.map(({ value }) => value).sort((a, b) => a - b).map(formatPlain));
      return ["unread", `That can mean ${[...options].join(" or ")}. Type the one that you mean.`];
    }
    const exact = Math.abs(parseAnswer(shown)[0].value - answer) < 1e-9;
    return ["right", `The answer is ${exact ? "" : "about "}${shown}.`];
  }

  const values = interpretations.filter((one) => one === primary || one.isPlausible).map(({ value }) => value);
  const within = (ranges, factor = 1) => values.some((value) => isInRanges(value * factor, ranges));
  const distance = (target) => Math.min(...values.map((v) => Math.abs(v - target)));
  const [slip] = slips.filter(({ ranges }) => within(ranges))
    .sort((a, b) => distance(a.value) - distance(b.value));
  // A share given for a percentage is tiny, and so may pass for a slip near zero.
  const isShare = inPercent && within(right, 100);
  if (slip && !isShare) return ["wrong", slip.hint];

  // A number alone does not show how it was reached, so these say only what is true of it.
  const isTooHigh = primary.value > answer;
  const isDirectionAmbiguous = values.some((value) => value > answer !== isTooHigh);
  const subject = isDirectionAmbiguous ? `Read as ${formatPlain(primary.value)}, that` : "That";
  let remark = `${subject} is too ${isTooHigh ? "high" : "low"}.`;
  if (within(right, -1)) remark = "The size is right. Check the sign.";
  else if (isShare) remark = "If you mean a share, give it in percent.";
  else if (!inPercent && Math.abs(answer) < 1 && within(right, 0.01) && !/%|cent|pp/i.test(typed))
    remark = "If you mean a percentage, add the % sign.";
  else if (!whole && values.includes(Number(answer.toPrecision(1))))
    remark += " If you rounded, give more digits.";
  else if (!whole && distance(answer) <= 0.05 * Math.abs(answer))
    remark = "You are close. If you rounded along the way, keep more digits.";
  return ["wrong", `${remark} ${hint || "Write down the formula first, then put the numbers in one at a time."}`];
}
