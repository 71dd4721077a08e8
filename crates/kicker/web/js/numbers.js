// Reads a number field.

/**
 * An empty field means its placeholder. A bad one takes the focus, and fails with a sentence that names it.
 * @param {HTMLInputElement} field With a label, a `min` and a `max`.
 */
export function numberIn(field) {
  if (field.validity.valid) return Number(field.value || field.placeholder);
  field.focus();
  const name = field.labels?.[0].textContent?.trim();
  const cause = field.validity.badInput ? 'is not a number' : `cannot be ${field.value}`;
  const [least, most] = [field.min, field.max].map((limit) => Number(limit).toLocaleString('en'));
  throw new Error(`${name} ${cause}. Give a ${field.step === 'any' ? '' : 'whole '}number from ${least} to ${most}.`);
}
