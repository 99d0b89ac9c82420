import AxeBuilder from "@axe-core/playwright";

/** What axe finds in the page, or in a part of it, by all its rules or by some. */
export async function violationsIn(page, part?, rules?) {
  // Its source is large, so a page gets it once.
  const axeSource = (await page.evaluate(() => "axe" in window)) ? "undefined" : undefined;
  // Otherwise axe opens a page of its own for every check, to gather results from frames that we do not have.
  const axe = new AxeBuilder({ page, axeSource }).setLegacyMode();
  // Describing each element that passes takes longer than checking it.
  axe.options({ resultTypes: ["violations"], runOnly: rules });
  const { violations } = await (part ? axe.include(part) : axe).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}
