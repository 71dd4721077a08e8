// Tells a puzzle that has been edited from the next one, which may come under the same header.

/** Texts are compared by runs that are unlikely to match by chance: this many different characters, or in binary this many in all. */
const [RUN_VARIETY, LONGEST_RUN] = [5, 20];
/** A passage has been replaced once this many runs have both gone and come: a few words, or several slips of the pen. */
const LEAST_PASSAGE = 15;
/** A long text has more slips to mend, and a puzzle is more than this share of what is printed with it. */
const LEAST_SHARE = 0.05;

/** Neither its lines nor its case make a text another puzzle. @param {string} text */
const bare = (text) => text.replace(/\s+/g, '').toLowerCase();

/**
 * What is left of two texts without the start and the end that they share.
 * @param {string} before
 * @param {string} after
 */
function middles(before, after) {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return [before, after].map((text) => text.slice(start, text.length - end));
}

/** The run that starts at each character. @param {string} text */
function runs(text) {
  return Array.from({ length: text.length }, (_, start) => {
    const longest = text.slice(start, start + LONGEST_RUN);
    let [end, variety] = [0, 0];
    for (; end < longest.length && variety < RUN_VARIETY; end++) variety += Number(longest.indexOf(longest[end]) === end);
    return longest.slice(0, end);
  });
}

/**
 * How many of a text's runs the other lacks.
 * @param {string} text
 * @param {string} other
 */
function unmatched(text, other) {
  /** @type {Map<string, number>} */
  const spare = new Map();
  for (const run of runs(other)) spare.set(run, (spare.get(run) ?? 0) + 1);
  return runs(text).filter((run) => {
    const left = spare.get(run) ?? 0;
    spare.set(run, left - 1);
    return left <= 0;
  }).length;
}

/**
 * Whether a text has only been added to, cut down or corrected.
 * @param {string} earlier
 * @param {string} later
 */
export function isSamePuzzle(earlier, later) {
  const [before, after] = [bare(earlier), bare(later)];
  if (!before || !after) return before === after;
  const [removed, added] = middles(before, after);
  const lost = unmatched(removed, added);
  const gained = lost + added.length - removed.length;
  const hasLittleInCommon = 2 * lost > before.length && 2 * gained > after.length;
  return !hasLittleInCommon && Math.min(lost, gained) < Math.max(LEAST_PASSAGE, LEAST_SHARE * before.length);
}
