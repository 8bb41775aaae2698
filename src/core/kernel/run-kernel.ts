/** Runs a kernel, whose inputs are found by name in `sources`. Returns the slots that it lists, or nothing if it has not run. */
export type RunKernel = (kernel: Uint8Array, ...sources: object[]) => Int32Array | undefined;
