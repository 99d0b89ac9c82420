/**
 * The cache of what is worked out from a column's arrays, such as a narrow copy or a sorted
 * dictionary. Columns never change, and each entry goes when its owner does.
 */
const derived = new WeakMap<object, Map<unknown, unknown>>();

/**
 * `derive(owner, ...means)`, computed once. The function itself is the key, so it must not be made anew
 * for each call, and the means must not change what it gives.
 */
export function derivedFrom<Owner extends object, Means extends unknown[], T>(
  owner: Owner,
  derive: (owner: Owner, ...means: Means) => T,
  ...means: Means
): T {
  const known = derived.get(owner) ?? new Map();
  if (!known.has(derive)) derived.set(owner, known.set(derive, derive(owner, ...means)));
  return known.get(derive);
}
