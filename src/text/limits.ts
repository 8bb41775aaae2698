/** How deep lists and maps may lie in each other. */
export const MAX_DEPTH = 64;

/** How many values all the aliases of a document may stand for together. */
export const MAX_ALIASED = 1_000_000;

export const TOO_DEEP = `Lists and maps may be nested at most ${MAX_DEPTH} deep.`;
