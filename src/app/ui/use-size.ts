import { type RefObject, useLayoutEffect, useState } from "react";

function useLength(element: RefObject<HTMLElement | null>, length: "clientWidth" | "clientHeight"): number {
  const [pixels, setPixels] = useState(0);
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return undefined;
    setPixels(target[length]);
    const observer = new ResizeObserver(() => setPixels(target[length]));
    observer.observe(target);
    return () => observer.disconnect();
  }, [element, length]);
  return pixels;
}

export function useWidth(element: RefObject<HTMLElement | null>): number {
  return useLength(element, "clientWidth");
}

export function useHeight(element: RefObject<HTMLElement | null>): number {
  return useLength(element, "clientHeight");
}
