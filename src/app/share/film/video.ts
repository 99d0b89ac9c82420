/** Frames as an MP4, or as a WebM in a browser that cannot encode H.264. */
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  WebMOutputFormat,
} from "mediabunny";
import { type Film, framesOf } from "../../../io/export/film.ts";
import { QueryError } from "../../../values/errors.ts";
import { painterOf } from "../paint.ts";

const FRAMES_PER_SECOND = 30;
/** Pixels to a unit, so that it stays sharp on a projector. */
const SCALE = 2;
/** A still is repeated, since players seek by frames and may cut a long last one short. */
const MAX_FRAME_MS = 250;

export async function videoOf(film: Film, onProgress: (share: number) => void): Promise<Blob> {
  const frames = framesOf(film, FRAMES_PER_SECOND);
  const drawing = frames[0].draw();
  const [width, height] = [SCALE * drawing.width, SCALE * drawing.height];
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], { width, height });
  if (!codec) throw new QueryError("unsupported", "this browser cannot encode video, so choose a GIF");

  const canvas = new OffscreenCanvas(width, height);
  const paint = painterOf(canvas);
  const format = codec === "avc" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate: QUALITY_HIGH });
  output.addVideoTrack(source);
  await output.start();

  let time = 0;
  for (const [place, { draw, milliseconds }] of frames.entries()) {
    paint(draw());
    const repeats = Math.ceil(milliseconds / MAX_FRAME_MS);
    const seconds = milliseconds / repeats / 1000;
    for (let repeat = 0; repeat < repeats; repeat++, time += seconds) await source.add(time, seconds);
    onProgress((place + 1) / frames.length);
  }
  await output.finalize();
  return new Blob([output.target.buffer as ArrayBuffer], { type: format.mimeType });
}
