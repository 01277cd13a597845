// What is too large for a URL stays in IndexedDB: the latest robot's files, which of them describe it, and the latest plan.
type Slot = 'robot' | 'descriptions' | 'plan';
const STORE = 'shelf';

const settled = <Value>(request: IDBRequest<Value>): Promise<Value> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  const request = indexedDB.open('skiprope');
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return (await settled(request)).transaction(STORE, mode).objectStore(STORE);
}

export async function shelve(slot: Slot, tag: string, value: unknown): Promise<void> {
  await settled((await open('readwrite')).put({ tag, value }, slot));
}

/** What was shelved, if it was with this tag. */
export async function unshelve<Value>(slot: Slot, tag: string): Promise<Value | undefined> {
  const kept = await settled((await open('readonly')).get(slot));
  return kept?.tag === tag ? kept.value : undefined;
}
