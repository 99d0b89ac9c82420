/** The part of gifenc that we use. It comes with no types. */
declare module "gifenc" {
  export type Palette = readonly (readonly number[])[];

  interface FrameOptions {
    readonly palette?: Palette;
    readonly delay: number;
    readonly transparent: boolean;
    readonly transparentIndex: number;
    readonly dispose: number;
  }

  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
  export function quantize(rgba: Uint8Array, maxColours: number): Palette;
  export function nearestColorIndex(palette: Palette, colour: readonly number[]): number;
}
