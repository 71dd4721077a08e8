// Requests to the server. Each fails with a sentence that can be shown as it is.

const UNREACHABLE = 'The server does not answer. Start kicker serve, then try again.';

/** @returns {never} */
function unreachable() {
  throw new Error(UNREACHABLE);
}

/**
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function request(route, body, signal) {
  const post = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`api/${route}`, { signal, ...(body && post) }).catch(unreachable);
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server answered with status ${response.status}.`);
}

/**
 * @template T
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function ask(route, body, signal) {
  return (await request(route, body, signal)).json().catch(unreachable);
}

/**
 * Asks a route that reports its progress before it answers.
 * @template Progress, Answer
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal Aborting closes the connection, which stops the search.
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Answer>}
 */
export async function follow(route, body, signal, onProgress) {
  const stream = (await request(route, body, signal)).body ?? unreachable();
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const chunk = (await reader.read().catch(unreachable)).value ?? unreachable();
    const lines = (unfinished + chunk).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines.filter(Boolean)) {
      const message = JSON.parse(line);
      if (message.error) throw new Error(message.error);
      if (!message.progress) return message;
      if (!signal.aborted) onProgress(message.progress);
    }
  }
}
