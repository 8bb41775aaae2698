// JSON that outlasts a reload: for this tab, or for this browser.

/** A browser that blocks cookies throws at the mere mention of storage. The page then does without. */
function storageOf(name: 'sessionStorage' | 'localStorage'): {
  get<Value>(key: string): Value | undefined;
  set(key: string, value: unknown): void;
} {
  return {
    get<Value>(key: string) {
      try {
        return (JSON.parse(window[name].getItem(`wildtick.${key}`)!) ?? undefined) as Value | undefined;
      } catch {
        return undefined;
      }
    },
    set(key, value) {
      try {
        window[name].setItem(`wildtick.${key}`, JSON.stringify(value));
      } catch {
        // Blocked or full.
      }
    },
  };
}

export const tabStorage = storageOf('sessionStorage');
export const browserStorage = storageOf('localStorage');
