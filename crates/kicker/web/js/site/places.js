// Where this copy of the site lies. A host may have several copies, which share their caches and locks.

/** The folder of this version's scripts, styles and views. */
export const VERSION = new URL('../../', import.meta.url);
/** The folder of index.html. */
export const ROOT = new URL('../', VERSION);
/** The folder of the engine and the models, which is also the name of their cache. */
export const DATA = new URL('data/', ROOT);
