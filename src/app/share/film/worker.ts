import { type Film, framesOf } from "../../../io/export/film.ts";
import { reply } from "../../worker/reply.ts";
import { serve } from "../../worker/serve.ts";
import { loadFonts } from "../paint.ts";

export type Format = "gif" | "video";

export interface FontFile {
  readonly family: string;
  readonly source: string;
  readonly descriptors: FontFaceDescriptors;
}

const ENCODERS = {
  gif: async () => (await import("./gif.ts")).gifOf,
  video: async () => (await import("./video.ts")).videoOf,
};

const api = {
  encode: (film: Film, format: Format, files: readonly FontFile[], onProgress: (share: number) => void) =>
    reply<Blob>(async () => {
      const { fonts } = self as unknown as FontFaceSource;
      for (const { family, source, descriptors } of files)
        fonts.add(new FontFace(family, source, descriptors));
      const stills = framesOf(film, 0).map(({ draw }) => draw());
      const [encode] = await Promise.all([ENCODERS[format](), loadFonts(fonts, stills)]);
      return { kind: "done", value: await encode(film, onProgress) };
    }),
};

export type FilmApi = typeof api;

serve(api);
