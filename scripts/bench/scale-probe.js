/** Measures one query at two sizes, and prints the figures as JSON. */
import { clockOf, importBuilt } from "./hosts.js";

const { subject, seed, rows, cpu } = JSON.parse(process.argv[2]);
const { scaling } = await importBuilt("scaling");
const before = process.memoryUsage.rss();
const peakBytes = () => process.resourceUsage().maxRSS * 1024 - before;
try {
  console.log(JSON.stringify(scaling(subject, seed, rows, clockOf({ cpu }), peakBytes)));
} catch (error) {
  if (error.kind !== "limit") throw error;
  console.log(JSON.stringify({ refusal: error.message }));
}
