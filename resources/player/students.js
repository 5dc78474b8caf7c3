// Which variant a student gets. It must agree with simulation/teaching/homework.py.

// biome-ignore lint/suspicious/noControlCharactersInRegex: Python splits words at these too
const SPACES = /[\p{White_Space}\x1c-\x1f]+/u;

/** @param {string} student */
export function samePerson(student) {
  return student.normalize("NFKC").toLowerCase().split(SPACES).filter(Boolean).join(" ");
}

/**
 * Counted from 1.
 * @param {string} student
 * @param {number} variants
 */
export function variantFor(student, variants) {
  const name = samePerson(student);
  if (/^[0-9]+$/.test(name)) return Number((BigInt(name) + BigInt(variants - 1)) % BigInt(variants)) + 1;
  let code = 0;
  for (const byte of new TextEncoder().encode(name)) code = (code * 257 + byte) % 1_000_003;
  return (code % variants) + 1;
}
