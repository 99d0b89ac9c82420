/** `compute`, called once for each key. What it remembers goes when the returned function does. */
export function memoized<Key, T>(compute: (key: Key) => T): (key: Key) => T {
  const known = new Map<Key, T>();
  return (key) => {
    const found = known.get(key);
    if (found !== undefined || known.has(key)) return found as T;
    return known.set(key, compute(key)).get(key) as T;
  };
}

/** `compute`, called only when its key changes, as a pattern hardly ever does from row to row. */
export function rememberingLast<Key, T>(compute: (key: Key) => T): (key: Key) => T {
  let last: { key: Key; value: T } | undefined;
  return (key) => {
    if (!last || last.key !== key) last = { key, value: compute(key) };
    return last.value;
  };
}
