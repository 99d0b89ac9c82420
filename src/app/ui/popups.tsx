/**
 * Radix's menus and popovers, fetched after the first step is drawn. Until then each is its trigger
 * alone, which looks the same. They are an eighth of the code that a first visit would wait for.
 */
import type { ComponentProps, ComponentType, ReactNode } from "react";
import { lateModule } from "./late.tsx";
import type * as Radix from "./radix.ts";

type Families = typeof Radix;
type Part = ComponentType<{ readonly children?: ReactNode }>;

const useRadix = lateModule(() => import("./radix.ts"));

function family<Name extends keyof Families>(name: Name, Trigger: Part): Families[Name] {
  const standIns: Record<string, Part> = { Root: ({ children }) => children, Trigger };
  const parts: Record<string, Part> = {};
  const partNamed = (part: string): Part => {
    return (props) => {
      const loaded = useRadix()?.[name] as Record<string, Part> | undefined;
      const Part = (loaded ?? standIns)[part];
      return Part && <Part {...props} />;
    };
  };
  const get = (_: object, part: string) => {
    parts[part] ??= partNamed(part);
    return parts[part];
  };
  return new Proxy({}, { get }) as Families[Name];
}

function Button(props: ComponentProps<"button">) {
  return <button type="button" aria-busy aria-disabled {...props} />;
}

export const DropdownMenu = family("DropdownMenu", Button);
export const Popover = family("Popover", Button);
export const ContextMenu = family("ContextMenu", (props) => <span {...props} />);
