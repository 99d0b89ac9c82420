/** Small things that every family's pictures need. */

/** 0, 1, …, length - 1. */
export function upTo(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

export function hexText(byte: number): string {
  return byte.toString(16).padStart(2, "0");
}

/** A visible ASCII character, or else two hex digits. */
export function byteText(byte: number): string {
  return byte > 0x20 && byte < 0x7f ? String.fromCharCode(byte) : hexText(byte);
}
