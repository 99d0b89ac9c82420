import { ChevronDown } from "lucide-react";
import { lazy, useRef } from "react";
import { Boundary } from "../ui/Boundary.tsx";
import { messageOf, notify } from "../ui/notices.ts";
import { DropdownMenu } from "../ui/popups.tsx";
import type { Item } from "./Menus.tsx";

const MenuItems = lazy(() => import("./Menus.tsx"));

/** Every way in and out, in two columns. */
export function FileMenu({ onPickFile }: { readonly onPickFile: () => void }) {
  const chosen = useRef<Item>(undefined);
  // It runs once the focus is back on the button, so that a dialog returns it there too.
  const runChosen = () => {
    const item = chosen.current;
    chosen.current = undefined;
    const report = (error: unknown) =>
      notify("job", { tone: "error", text: `${item?.label} failed: ${messageOf(error)}.` });
    Promise.resolve().then(item?.run).catch(report);
  };
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button" title="Open or export">
        File
        <ChevronDown size={14} aria-hidden />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu file-menu"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={runChosen}
        >
          <Boundary name="this menu">
            <MenuItems
              onPickFile={onPickFile}
              onChoose={(item) => {
                chosen.current = item;
              }}
            />
          </Boundary>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
