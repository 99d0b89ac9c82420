import { Definition } from "../ui/Definition.tsx";
import { Dialogs } from "./Dialogs.tsx";
import { FileDrop } from "./FileDrop.tsx";

/** What may come to lie over any tab. */
export default function Overlays() {
  return (
    <>
      <FileDrop />
      <Dialogs />
      <Definition />
    </>
  );
}
