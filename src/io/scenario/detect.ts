/** The longest SQL comes before the columns, and still leaves room for them. */
const OPENING_BYTES = 2 ** 21;

/** Tells a scenario from JSON data by its opening, whatever the file has been renamed to. */
export function isScenarioFile(bytes: Uint8Array, fileName: string): boolean {
  if (/\.vectorscope\b.*\.json$/i.test(fileName)) return true;
  const opening = (length: number) => new TextDecoder().decode(bytes.subarray(0, length));
  if (!/^\s*\{/.test(opening(64))) return false;
  const text = opening(OPENING_BYTES);
  const isJsonLines = /^[^\n]*\}\r?\n\{/.test(text);
  const hasColumns = /"columns"\s*:\s*\[\s*\{/.test(text) && /"values"\s*:\s*\[/.test(text);
  const hasVersion = /^\s*\{\s*"version"\s*:\s*\d+\s*,/.test(text);
  return (
    !isJsonLines && (hasColumns || (hasVersion && /"(sql|engine|tab)"\s*:\s*"|"lab"\s*:\s*\{/.test(text)))
  );
}
