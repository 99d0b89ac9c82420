export { ContextMenu, DropdownMenu, Popover } from "radix-ui";
