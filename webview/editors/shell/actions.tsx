import type { VNode } from "preact";
import { ICONS, type IconName } from "./icons";

export interface Action {
  label: string;
  /** Without one, the button shows the label. */
  icon?: IconName;
  /** Such as "B", "Shift+H" or "Ctrl+A". Ctrl is Cmd on a Mac. */
  key?: string;
  /** More for the tooltip to say. */
  hint?: string;
  /** For a tool or a switch. */
  isOn?: boolean;
  isDisabled?: boolean;
  run(): void;
}

const IS_MAC = navigator.userAgent.includes("Mac");

export function ActionButton({ action }: { action: Action }): VNode {
  const { label, icon, key, hint, isOn, isDisabled, run } = action;
  const shortcut = key ? ` (${IS_MAC ? key.replace("Ctrl", "Cmd") : key})` : "";
  return (
    <button
      class={icon ? "icon" : "text"}
      title={label + shortcut + (hint ? `\n${hint}` : "")}
      aria-label={label}
      aria-pressed={isOn}
      disabled={isDisabled}
      onClick={run}
    >
      {icon ? (
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      ) : (
        label
      )}
    </button>
  );
}

export function isTyping({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.matches("input:not([type=range], [type=color], [type=checkbox]), select, textarea")
  );
}

export function nameOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // On a keyboard with no Latin letters, a key goes by its place.
  const own = /^[ -~]+$/.test(key) || !code.startsWith("Key") ? key : code.slice(3);
  const name =
    { " ": "Space", "=": "+", Backspace: "Delete" }[own] ??
    (own.length === 1 ? own.toUpperCase() : own);
  const hasShift = shiftKey && /^[A-Z]/.test(name);
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${hasShift ? "Shift+" : ""}${name}`;
}

/** Enter and Escape leave a field. After any other shortcut, such as Ctrl+S, typing goes on. */
function typeInField(event: KeyboardEvent, name: string): void {
  const field = event.target as HTMLInputElement;
  // VS Code would select all a round trip later, and the next key would then replace what has been typed.
  const selects = name === "Ctrl+A" && "select" in field;
  if (selects) field.select();
  if (selects || (name === "Enter" && !field.form)) {
    event.preventDefault();
    event.stopPropagation();
  }
  if (name === "Enter" || name === "Escape") field.blur();
}

/** Returns whether the key was an action's. */
export function runShortcut(event: KeyboardEvent, actions: Action[]): boolean {
  const name = nameOf(event);
  const target = event.target as HTMLElement;
  if (isTyping(event)) {
    if (!event.isComposing) typeInField(event, name);
    return false;
  }
  const isControlsOwn = target.matches("button")
    ? name === "Space"
    : target.matches("input") && name.startsWith("Arrow");
  const action = isControlsOwn
    ? undefined
    : actions.find(({ key, isDisabled }) => key === name && !isDisabled);
  if (!action) return false;
  event.preventDefault();
  event.stopPropagation();
  action.run();
  return true;
}

export type ToolTable<Tool extends IconName> = Record<
  Tool,
  [label: string, key: string, hint?: string]
>;

/** A button for each tool, whose name is that of its icon. */
export function toolActions<Tool extends IconName>(
  tools: ToolTable<Tool>,
  current: string,
  use: (tool: Tool) => void,
): Action[] {
  return (Object.keys(tools) as Tool[]).map((tool) => {
    const [label, key, hint] = tools[tool];
    return { label, key, hint, icon: tool, isOn: tool === current, run: () => use(tool) };
  });
}

/** A button that turns a field of its owner on and off. */
export function toggle<Name extends string>(
  owner: Record<Name, boolean>,
  name: Name,
  action: Omit<Action, "run">,
): Action {
  return { ...action, isOn: owner[name], run: () => (owner[name] = !owner[name]) };
}

/** The arrow keys, for what is selected. */
export function nudgeActions(
  isDisabled: boolean,
  nudge: (across: number, down: number) => void,
): Action[] {
  const ways = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  return Object.entries(ways).map(([key, [x, y]]) => ({
    label: "Move",
    key,
    isDisabled,
    run: () => nudge(x, y),
  }));
}
