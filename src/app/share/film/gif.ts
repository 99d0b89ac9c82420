/** Frames as a GIF. All share one palette, and each holds only the pixels that have changed. */
import { GIFEncoder, nearestColorIndex, type Palette, quantize } from "gifenc";
import { type Film, type Frame, framesOf } from "../../../io/export/film.ts";
import { COLOURS } from "../../../io/export/shapes.ts";
import { painterOf } from "../paint.ts";

/** A GIF counts time in hundredths of a second. */
const FRAMES_PER_SECOND = 20;
const UNCHANGED = 127;
/** The frame stays, and the next is drawn over it. */
const KEEP = 1;
const MAX_SAMPLED_FRAMES = 8;

type Pixels = (frame: Frame) => Uint32Array<ArrayBuffer>;

export function gifOf(film: Film, onProgress: (share: number) => void): Blob {
  const frames = framesOf(film, FRAMES_PER_SECOND);
  const { width, height } = frames[0].draw();
  const paint = painterOf(new OffscreenCanvas(width, height));
  const pixelsOf: Pixels = ({ draw }) =>
    new Uint32Array(paint(draw()).getImageData(0, 0, width, height).data.buffer);
  const palette = paletteOf(frames, pixelsOf);
  const indexOf = indexerFor(palette);

  const gif = GIFEncoder();
  let before: Uint32Array | undefined;
  for (const [place, frame] of frames.entries()) {
    const pixels = pixelsOf(frame);
    const indices = new Uint8Array(pixels.length);
    for (let at = 0; at < pixels.length; at++)
      indices[at] = pixels[at] === before?.[at] ? UNCHANGED : indexOf(pixels[at]);
    gif.writeFrame(indices, width, height, {
      palette: before
        ? undefined
        : Array.from({ length: UNCHANGED + 1 }, (_, at) => palette[at] ?? [0, 0, 0]),
      delay: frame.milliseconds,
      transparent: before !== undefined,
      transparentIndex: UNCHANGED,
      dispose: KEEP,
    });
    before = pixels;
    onProgress((place + 1) / frames.length);
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}

/** The drawing's own colours exactly, and then the blends at the edges of things. */
function paletteOf(frames: readonly Frame[], pixelsOf: Pixels): Palette {
  const own = Object.values(COLOURS)
    .filter((colour) => colour.startsWith("#"))
    .map((colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)));
  const stills = frames.filter(({ isStill }) => isStill);
  const stride = Math.ceil(stills.length / MAX_SAMPLED_FRAMES);
  const samples = stills.filter((_, place) => place % stride === 0).map(pixelsOf);
  const all = new Uint32Array(samples.length * samples[0].length);
  for (const [place, pixels] of samples.entries()) all.set(pixels, place * pixels.length);
  return [...own, ...quantize(new Uint8Array(all.buffer), UNCHANGED - own.length)];
}

/** gifenc's own mapping rounds colours first, which would run pale fills together. */
function indexerFor(palette: Palette): (pixel: number) => number {
  const known = new Map<number, number>();
  return (pixel) => {
    let index = known.get(pixel);
    if (index === undefined) {
      index = nearestColorIndex(palette, [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255]);
      known.set(pixel, index);
    }
    return index;
  };
}
