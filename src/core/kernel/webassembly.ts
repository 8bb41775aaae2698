// The little of WebAssembly that kernels need. TypeScript declares it only together with the DOM.
import { memoize } from '../memoize.ts';
import whereKernel from './where.generated.ts';

export const PAGE_BYTES = 65_536;

export interface Memory {
  readonly buffer: ArrayBuffer;
}

export interface Global {
  value: number;
}

declare const WebAssembly: {
  readonly Memory: new (pages: { initial: number; maximum: number }) => Memory;
  readonly Module: new (bytes: Uint8Array) => object;
  readonly Instance: new (module: object, imports: object) => { readonly exports: Record<string, unknown> };
};

const moduleOf = memoize((bytes: Uint8Array) => new WebAssembly.Module(bytes));

/** Nothing if the platform lacks or forbids WebAssembly or its SIMD, or has no address space left. */
export function createMemory(bytes: number): Memory | undefined {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  try {
    moduleOf(whereKernel);
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch {
    return undefined;
  }
}

/** A kernel's exports. Nothing if it is larger than this browser compiles synchronously. */
export function instantiate(kernel: Uint8Array, memory: Memory): Record<string, unknown> | undefined {
  try {
    return new WebAssembly.Instance(moduleOf(kernel), { env: { memory } }).exports;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
