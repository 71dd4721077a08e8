// Links that open a view with a text, as in #hand?text=…&lang=…
// The text is in the fragment, which a browser never sends to a server.

/** @typedef {{view: string, text?: string, lang?: string, damaged: boolean}} Link */

/**
 * @param {string} view
 * @param {{text: string, lang?: string}} puzzle
 */
export function linkTo(view, { text, lang }) {
  // Chat programs take a closing full stop or bracket for the end of the sentence, and leave it out of the link.
  const escaped = (/** @type {string} */ mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  const query = String(new URLSearchParams({ text, ...(lang && { lang }) })).replace(/[.*_]/g, escaped).replaceAll('+', '%20');
  return new URL(`#${view}?${query}`, location.href).href;
}

/**
 * Reads what it can of a link that was cut short or badly encoded.
 * @param {string} hash
 * @returns {Link}
 */
export function readLink(hash) {
  const [view, ...rest] = hash.replace(/^#/, '').split('?');
  const query = rest.join('?');
  const fields = new URLSearchParams(query);
  return { view, text: fields.get('text') ?? undefined, lang: fields.get('lang') ?? undefined, damaged: !isWellEncoded(query) };
}

/** @param {string} query */
function isWellEncoded(query) {
  try {
    decodeURIComponent(query);
    return true;
  } catch {
    return false;
  }
}
