/** How deep lists and maps may lie in each other. */
export const MOST_DEPTH = 64;

/** How many values all the aliases of a document may stand for together. */
export const MOST_ALIASED = 1_000_000;

export const TOO_DEEP = `Lists and maps may be nested at most ${MOST_DEPTH} deep.`;
