// Shows the page's note to a browser that is too old for the bundle. It must parse in any, so its syntax is old.
try {
  // (module (func (result v128) i32.const 0 i8x16.splat))
  const simd = [
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
  ];
  // Of all that the site needs, these came last: to Chrome, to Firefox and to Safari.
  document.getElementById("old-browser").hidden =
    CSS.supports("color", "color-mix(in srgb, red, blue)") &&
    CSS.supports("zoom", "2") &&
    WebAssembly.validate(new Uint8Array(simd));
} catch (_absent) {
  document.getElementById("old-browser").hidden = false;
}
