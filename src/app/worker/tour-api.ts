import type { Figures } from "../../lessons/tour/figures.ts";
import { reply } from "./reply.ts";
import { whenLoaded } from "./session.ts";

export const tourApi = {
  /** A figure brings its own table, so the user's stay where they are. */
  figure: (name: keyof Figures) =>
    reply(async () => {
      const [{ FIGURES }] = await Promise.all([
        import("../../lessons/tour/figures.ts"),
        whenLoaded([], "hive", "datafusion", "simd"),
      ]);
      return { kind: "done", value: FIGURES[name]() };
    }),
};
