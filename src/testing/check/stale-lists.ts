// Notices a hook that reads a list from `near`, `where` or their kin after a later call has reused it.
import { SlotList } from '../../core/storage/slot-list.ts';

type Method = (...args: unknown[]) => unknown;

interface IssuedList {
  /** What the list held when it was handed out. */
  readonly copy: Int32Array;
  isStale: boolean;
}

function guarded(list: Int32Array, issued: IssuedList, onStale: () => void): Int32Array {
  const check = (): void => void (issued.isStale && onStale());
  function* values(): Generator<number> {
    for (let n = 0; n < list.length; n++) yield proxy[n]!;
  }
  const proxy: Int32Array = new Proxy(list, {
    get(_, key) {
      if (key === Symbol.iterator || key === 'values') return values;
      const value = Reflect.get(list, key) as unknown;
      if (key !== 'length') check();
      if (typeof value !== 'function' || key === 'constructor') return value;
      return (...args: unknown[]) => {
        // A method such as `forEach` reads the next slot before each call of its argument.
        const watch =
          (call: Method): Method =>
          (...given) => (check(), call(...given));
        return (value as Method).apply(
          list,
          args.map((arg) => (typeof arg === 'function' ? watch(arg as Method) : arg)),
        );
      };
    },
    set: (_, key, value) => Reflect.set(list, key, value),
  });
  return proxy;
}

/** Guards the lists that are handed out while `isWatching`. Returns the way to undo that. */
export function watchLists(isWatching: () => boolean, onStale: () => void): () => void {
  const original = Object.getOwnPropertyDescriptor(SlotList.prototype, 'view')!;
  const issuedLists = new WeakMap<SlotList, IssuedList>();
  SlotList.prototype.view = function (this: SlotList, length: number): Int32Array {
    const list = (original.value as SlotList['view']).call(this, length);
    let issued = issuedLists.get(this);
    // The same call again changes nothing.
    if (issued && (issued.copy.length !== length || issued.copy.some((slot, n) => slot !== list[n]))) {
      issued.isStale = true;
      issuedLists.delete(this);
      issued = undefined;
    }
    if (!isWatching()) return list;
    issuedLists.set(this, (issued ??= { copy: list.slice(), isStale: false }));
    return guarded(list, issued, onStale);
  };
  return () => void Object.defineProperty(SlotList.prototype, 'view', original);
}
