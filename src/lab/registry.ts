import { DRUID } from "./druid/index.ts";
import type { Kind, LabClass, LabModule, Method } from "./module.ts";

/** In menu order. */
export const MODULES: readonly LabModule[] = [DRUID];

export const CLASSES: readonly LabClass[] = MODULES.flatMap(({ classes }) => classes);
export const KINDS: readonly Kind<object>[] = MODULES.flatMap(({ kinds }) => kinds);

export function kindOf(object: object): Kind<object> {
  const kind = KINDS.find((candidate) => candidate.is(object));
  if (!kind) throw new Error(`no lab module knows a ${object.constructor.name}`);
  return kind;
}

export function methodsOf(object: object): Method<object>[] {
  return kindOf(object).methods.filter((method) => method.appliesTo?.(object) ?? true);
}
