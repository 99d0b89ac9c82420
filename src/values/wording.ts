const thousands = new Intl.NumberFormat("en-US");

export function formatCount(count: number): string {
  return thousands.format(count);
}

/** "1 row", "2,048 rows". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** "a", "a and b", "a, b and c", "a, b, c and 9 more". */
export function listOf(items: readonly (string | number)[], most = 8): string {
  if (items.length > most)
    return `${items.slice(0, most).join(", ")} and ${formatCount(items.length - most)} more`;
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

export function shorten(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).trimEnd()}…`;
}

/** A message that ends in a question needs none. */
export function withFullStop(message: string): string {
  return message.endsWith("?") ? message : `${message}.`;
}

/** Code within a message. As in Markdown, code that holds a backtick goes between two. */
export function asCode(text: string): string {
  return text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``;
}
