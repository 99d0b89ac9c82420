import { BookOpen } from "lucide-react";
import { ABOUT } from "../../dialects/about.ts";
import type { DialectId } from "../../dialects/dialect.ts";
import { openTool } from "../run/tool.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Picker } from "../ui/Picker.tsx";

const OPTIONS = Object.entries(ABOUT).map(([id, { name, summary }]) => ({
  value: id,
  label: name,
  summary,
}));

interface Props {
  readonly className: string;
  readonly value: DialectId;
  readonly onChange: (dialect: DialectId) => void;
}

export function DialectPicker({ className, value, onChange }: Props) {
  return (
    <Picker
      className={className}
      label="whose answers"
      note="Databases disagree on some SQL, and this says whose answers you get. An engine's tab changes only how they are computed."
      value={value}
      options={OPTIONS}
      onChange={(chosen) => onChange(chosen as DialectId)}
    />
  );
}

export function FunctionsButton() {
  return <IconButton label="Functions" icon={BookOpen} onClick={() => openTool({ kind: "functions" })} />;
}
