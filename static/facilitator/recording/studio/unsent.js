// Takes that Stillroom has not confirmed, kept in this browser so that closing the page loses none.

/**
 * `over` is the file of the take that this one was read to replace.
 * @typedef {{id: string, api: string, key: string, at: number, over?: string, sound: ArrayBuffer}} Unsent
 */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * Where the browser has no storage to give, takes last only as long as the page, which then warns before it closes.
 * @param {(takes: IDBObjectStore) => IDBRequest} ask
 */
async function inStore(ask) {
  try {
    if (!database) {
      const opening = indexedDB.open("stillroom");
      opening.onupgradeneeded = () => opening.result.createObjectStore("takes", { keyPath: "id" });
      database = resultOf(opening);
    }
    return await resultOf(ask((await database).transaction("takes", "readwrite").objectStore("takes")));
  } catch {
    return undefined;
  }
}

/**
 * @param {IDBRequest} request
 * @returns {Promise<any>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) =>
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
  );
}

/** @param {Unsent} take */
export const keep = (take) => inStore((takes) => takes.put(take));

/** @param {string} id */
export const forget = (id) => inStore((takes) => takes.delete(id));

/**
 * @param {string} api the address of one script's takes
 * @returns {Promise<Unsent[]>} oldest first
 */
export async function keptFor(api) {
  /** @type {Unsent[]} */
  const all = (await inStore((takes) => takes.getAll())) ?? [];
  return all.filter((take) => take.api === api).sort((one, other) => one.at - other.at);
}
