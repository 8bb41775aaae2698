import { isObject } from '../../schema/json.ts';

/** A view of JSON that follows its changes, and throws `problem` at any write, however deep. */
export function readOnlyView<T extends object>(root: T, problem: string): T {
  const views = new WeakMap<object, object>();
  const refuse = (): never => {
    throw new Error(problem);
  };
  const viewOf = (value: unknown): unknown => {
    // A proxy must hand out the very members of a frozen object.
    if ((!isObject(value) && !Array.isArray(value)) || Object.isFrozen(value)) return value;
    const view = views.get(value) ?? new Proxy(value, traps);
    views.set(value, view);
    return view;
  };
  const traps: ProxyHandler<object> = {
    get: (target, key) => viewOf(Reflect.get(target, key)),
    set: refuse,
    deleteProperty: refuse,
    defineProperty: refuse,
  };
  return viewOf(root) as T;
}
