// The little of a browser that the logic under test needs.

/** Gives this process an empty localStorage. */
export function freshStorage() {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => Reflect.set(storage, key, value),
    removeItem: (key) => Reflect.deleteProperty(storage, key),
  };
  const storage = Object.create(methods);
  globalThis.localStorage = storage;
  globalThis.addEventListener = () => {};
}

/** Lets every promise that can settle do so. */
export function settle() {
  return new Promise(setImmediate);
}
