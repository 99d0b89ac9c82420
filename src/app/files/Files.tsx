import { Banners } from "./Banners.tsx";
import { FileDrop, FileMessage, OpenFileButton } from "./OpenFile.tsx";

/** The top bar's ways in and out. */
export function FileActions() {
  return <OpenFileButton />;
}

export function FileMessages() {
  return (
    <>
      <Banners />
      <FileMessage />
      <FileDrop />
    </>
  );
}
