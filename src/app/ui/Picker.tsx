import { Check, ChevronDown } from "lucide-react";
import { DropdownMenu } from "./popups.tsx";

export interface Option {
  readonly value: string;
  readonly label?: string;
  readonly summary?: string;
}

interface Props {
  readonly label: string;
  /** What the choice is about, where the label cannot say it. */
  readonly note?: string;
  readonly value: string;
  readonly options: readonly Option[];
  readonly onChange: (value: string) => void;
  readonly className?: string;
}

/** A choice of one, where each option can explain itself. */
export function Picker({ label, note, value, options, onChange, className = "button" }: Props) {
  const chosen = options.find((option) => option.value === value);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className={className} title={note}>
        {label}: {chosen?.label ?? value}
        <ChevronDown size={14} aria-hidden />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align="end" sideOffset={4} collisionPadding={8}>
          {note && <p className="menu-note">{note}</p>}
          <DropdownMenu.RadioGroup value={value} onValueChange={onChange}>
            {options.map((option) => (
              <DropdownMenu.RadioItem key={option.value} value={option.value} className="menu-item">
                <DropdownMenu.ItemIndicator className="menu-check">
                  <Check size={14} aria-hidden />
                </DropdownMenu.ItemIndicator>
                <span>{option.label ?? option.value}</span>
                {option.summary && <small>{option.summary}</small>}
              </DropdownMenu.RadioItem>
            ))}
          </DropdownMenu.RadioGroup>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
