type AreSame<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** `same<A, B>(true)` compiles only if the two types are identical, so `any` does not pass. */
export declare function same<A, B>(verdict: AreSame<A, B>): void;
