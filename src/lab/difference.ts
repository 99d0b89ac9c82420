import { shorten } from "../values/wording.ts";

/** Where two JSON values first differ, as in `a.isNull.2 is 0, not 1`. A missing field equals an undefined one. */
export function firstDifference(
  expected: unknown,
  actual: unknown,
  path: readonly string[] = [],
): string | undefined {
  if (expected instanceof Object && actual instanceof Object) {
    for (const key of Object.keys({ ...expected, ...actual })) {
      const difference = firstDifference(Reflect.get(expected, key), Reflect.get(actual, key), [
        ...path,
        key,
      ]);
      if (difference) return difference;
    }
    return undefined;
  }
  return expected === actual ? undefined : `${path.join(".")} is ${shown(actual)}, not ${shown(expected)}`;
}

function shown(value: unknown): string {
  return shorten(JSON.stringify(value) ?? "absent", 80);
}
