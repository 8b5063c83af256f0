// Parse a typed answer into the values that it can mean.

// The book's notation comes first.
const NOTATIONS = [{ decimal: ".", group: "," }, { decimal: ",", group: "." }];
const MULTIPLES = { hundred: 100, k: 1e3, thousand: 1e3, million: 1e6, billion: 1e9 };

const LEAD = /^(?:about |around |roughly |approx(?:imately|\.)? |\p{L}[\p{L} ]* ?[=≈] ?|[=≈~] ?)/u;
const NUMBER = /[\d.,][\d.,' ]*(?:e[+-]?\d+)?/.source;
const DIVISION = /[/÷]|over/.source;
const PROPORTION = /(?:chances? )?in|-in-|(?:out )?of|per/.source;
// Words with no digit, except in a power: "minutes", "min^2", "mg/dl".
const UNIT = /(?:[\p{L}\p{Sc}°×][\p{L}\p{Sc} ./'-]*(?:\^2)?)?/u.source;
const TYPED = new RegExp(
  `^(?<sign>[+±-]?) ?\\p{Sc}? ?(?<numerator>${NUMBER})` +
  `(?:(?:${DIVISION}|(?<proportion>${PROPORTION})(?: every)?) ?(?<denominator>${NUMBER}))?` +
  `(?<percent>%?) ?(?:(?<multiple>${Object.keys(MULTIPLES).join("|")})s?(?!\\p{L}))? ?(?<unit>${UNIT})$`,
  "u",
);
// The unit is ignored, so it must not contain a word that changes the value: "1 in four", "3 tenths".
const NUMBER_WORD = new RegExp(
  "^(?:squared|cubed)\\b|\\b(?:two|three|four|five|six|seven|eight|nine|ten|twenty|fifty|hundred|thousand" +
  "|million|billion|half|halves|third|quarter|fifth|eighth|ninth)(?:th)?s?\\b",
);

function normalizeAnswer(typed) {
  return typed
    .replace(/[⁰¹²³⁴-⁹⁻]+/g, "^$&").replace(/[¼-¾⅐-⅞]/g, " $&") // NFKC alone turns 3² into 32, and 1½ into 11/2
    .normalize("NFKC").toLowerCase().replace(/[−–—‐]/g, "-").replace(/’/g, "'").replace(/⁄/g, "/")
    .replace(/\s+/g, " ").replace(/[.,;? ]+$/, "").trim()
    .replace(LEAD, "").replace(/^\+\/?-/, "±").replace(/per ?cent(age)?|\bpp$/, "%");
}

/** Parse unsigned digits in one notation. `value` is NaN if they are invalid in it. */
function parseNumber(text, { decimal, group }) {
  const integer = `\\d*|[1-9]\\d{0,2}(?:[${group} ']\\d{3})+|[1-9]\\d?(?:[${group}]\\d\\d)+[${group}]\\d{3}`;
  const [, digits = "", decimals = "", exponent = ""] =
    text.trim().match(`^(${integer})(?:[${decimal}](\\d*))?(e[+-]?\\d+)?$`) ?? [];
  const value = digits || decimals ? Number(`${digits.replace(/\D/g, "")}.${decimals}0${exponent}`) : NaN;
  return { value, hasTrailingZero: decimals.endsWith("0") };
}

/**
 * Return each interpretation of `typed`, the book's notation first; none if it is not one number.
 * "1,186" is 1186 or 1.186. An interpretation that is not `isPlausible` needs the reader's
 * confirmation: 1.2 for "1,200", whose zeros suggest a thousands separator, or 3 for "3 out of 8".
 */
function parseAnswer(typed, inPercent) {
  const parts = normalizeAnswer(typed).match(TYPED)?.groups;
  if (!parts || NUMBER_WORD.test(parts.unit)) return [];
  let scale = (parts.sign === "-" ? -1 : 1) * (MULTIPLES[parts.multiple] ?? 1);
  if (parts.percent && !inPercent) scale /= 100;
  const proportionScale = parts.proportion && inPercent && !parts.percent ? 100 : 1;

  const fractions = NOTATIONS
    .map((notation) => [parts.numerator, parts.denominator ?? "1"].map((text) => parseNumber(text, notation)))
    .filter(([numerator, denominator]) => Number.isFinite(numerator.value / denominator.value));
  const quotients = fractions.map(([numerator, denominator]) => ({
    value: (scale * proportionScale * numerator.value) / denominator.value,
    isPlausible: fractions.length === 1 || !(numerator.hasTrailingZero || denominator.hasTrailingZero),
  }));
  if (!fractions.length || !parts.proportion?.endsWith("of")) return quotients;
  return [...quotients, { value: scale * fractions[0][0].value, isPlausible: false }];
}
