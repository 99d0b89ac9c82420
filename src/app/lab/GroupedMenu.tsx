import { ChevronDown } from "lucide-react";
import type { LabModule } from "../../lab/module.ts";
import { MODULES } from "../../lab/registry.ts";
import { DropdownMenu } from "../ui/popups.tsx";

interface Props<T> {
  readonly label: string;
  /** For screen readers, where the label alone says too little. */
  readonly description?: string;
  readonly itemsOf: (module: LabModule) => readonly T[];
  readonly textOf: (item: T) => readonly [name: string, summary?: string];
  readonly onChoose: (item: T) => void;
}

/** A menu with a heading for each family of the lab. */
export function GroupedMenu<T>({ label, description, itemsOf, textOf, onChoose }: Props<T>) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="link" aria-label={description}>
        {label}
        <ChevronDown size={14} aria-hidden />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu lab-menu" align="start" sideOffset={4} collisionPadding={8}>
          {MODULES.filter((module) => itemsOf(module).length > 0).map((module) => (
            <DropdownMenu.Group key={module.title} aria-label={module.title}>
              <DropdownMenu.Label className="lab-menu-heading">{module.title}</DropdownMenu.Label>
              {itemsOf(module).map((item) => {
                const [name, summary] = textOf(item);
                return (
                  <DropdownMenu.Item
                    key={name}
                    className="menu-item"
                    title={summary}
                    onSelect={() => onChoose(item)}
                  >
                    {name}
                  </DropdownMenu.Item>
                );
              })}
            </DropdownMenu.Group>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
