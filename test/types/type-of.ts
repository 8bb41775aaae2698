type AreSame<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** `typeOf(value).is<T>(true)` compiles only if the value has exactly that type, so `any` does not pass. */
export declare function typeOf<Actual>(value: Actual): { is<Expected>(verdict: AreSame<Actual, Expected>): void };
