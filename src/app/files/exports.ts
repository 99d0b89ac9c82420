import { scenarioChunks } from "../../io/scenario/write.ts";
import { currentSaved } from "./work.ts";

function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function saveScenarioFile(): void {
  download("scenario.vectorscope.json", new Blob([...scenarioChunks(currentSaved())]));
}
