// Reads a typed number. Whatever it accepts, `read_number` in Python reads as the same.

const NUMBER = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:e([+-]?\d{1,2}))? ?(%?)$/i;
const FRACTION = /^(\d{1,15}) *\/ *([1-9]\d{0,14})$/;
const MAY_BE_THOUSANDS = /^[1-9]\d{0,2}\.\d{3}$/;

/**
 * @param {string} typed
 * @returns {{ value: number, trouble: string }}
 */
export function readNumber(typed) {
  const text = typed
    .replace(/^ +| +$/g, "")
    .replaceAll(",", ".")
    .replaceAll("−", "-");
  const fraction = FRACTION.exec(text);
  if (fraction) return { value: Number(fraction[1]) / Number(fraction[2]), trouble: "" };
  if (MAY_BE_THOUSANDS.test(text)) {
    return { value: NaN, trouble: `“${typed}” may be a decimal or thousands. Add a 0, or leave out the mark.` };
  }
  const found = NUMBER.exec(text);
  if (!found) return { value: NaN, trouble: `“${typed}” cannot be read. Write a number such as 0.25, 25% or 1/4.` };
  const [, digits, exponent, percent] = found;
  return { value: Number(`${digits}e${Number(exponent ?? 0) - (percent ? 2 : 0)}`), trouble: "" };
}
