import { Check, ChevronDown } from "lucide-react";
import type { Setting } from "../../engines/engine.ts";
import { Picker } from "../ui/Picker.tsx";
import { DropdownMenu } from "../ui/popups.tsx";
import { Toggle } from "../ui/Toggle.tsx";
import "./engine-settings.css";

type Settings = Readonly<Record<string, string>>;

interface Props {
  readonly engine: { readonly settings: readonly Setting[] };
  readonly settings: Settings;
  /** Told only the settings that change. */
  readonly onChange: (changes: Settings) => void;
}

function isSwitch({ choices }: Setting): boolean {
  return choices.every(({ value }) => value === "on" || value === "off");
}

function chosenValue({ id, choices }: Setting, settings: Settings): string {
  return settings[id] ?? choices[0].value;
}

/** An engine's settings: one menu for its on/off switches, and a picker for each of the rest. */
export function EngineSettings({ engine, settings, onChange }: Props) {
  const switches = engine.settings.filter(isSwitch);
  const [only] = switches;
  const others = engine.settings.filter((setting) => !isSwitch(setting));
  return (
    <>
      {switches.length > 1 && <SwitchMenu switches={switches} settings={settings} onChange={onChange} />}
      {others.map((setting) => (
        <Picker
          key={setting.id}
          label={setting.label}
          value={chosenValue(setting, settings)}
          options={setting.choices}
          onChange={(value) => onChange({ [setting.id]: value })}
        />
      ))}
      {switches.length === 1 && (
        <span className="lone-switch" title={only.choices[0].summary}>
          <Toggle
            label={only.label}
            isOn={chosenValue(only, settings) === "on"}
            onChange={(isOn) => onChange({ [only.id]: isOn ? "on" : "off" })}
          />
          {only.label}
        </span>
      )}
    </>
  );
}

/** The menu stays open, so that each switch's effect can be watched behind it. */
function stayOpen(event: Event): void {
  event.preventDefault();
}

function SwitchMenu({
  switches,
  settings,
  onChange,
}: Omit<Props, "engine"> & { readonly switches: readonly Setting[] }) {
  const isOn = (setting: Setting) => chosenValue(setting, settings) === "on";
  const onCount = switches.filter(isOn).length;
  const all = onCount === switches.length ? "off" : "on";
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button">
        optimizations: {onCount} of {switches.length}
        <ChevronDown size={14} aria-hidden />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu switch-menu" align="end" sideOffset={4} collisionPadding={8}>
          {switches.map((setting) => (
            <DropdownMenu.CheckboxItem
              key={setting.id}
              className="menu-item"
              checked={isOn(setting)}
              onSelect={stayOpen}
              onCheckedChange={(checked) => onChange({ [setting.id]: checked ? "on" : "off" })}
            >
              <DropdownMenu.ItemIndicator className="menu-check">
                <Check size={14} aria-hidden />
              </DropdownMenu.ItemIndicator>
              <span>{setting.label}</span>
              <small>{setting.choices.find(({ value }) => value === "on")?.summary}</small>
            </DropdownMenu.CheckboxItem>
          ))}
          <DropdownMenu.Separator className="switch-menu-rule" />
          <DropdownMenu.Item
            className="menu-item"
            onSelect={(event) => {
              stayOpen(event);
              onChange(Object.fromEntries(switches.map(({ id }) => [id, all])));
            }}
          >
            Turn all {all}
          </DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
