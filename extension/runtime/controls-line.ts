import { ownName } from "../engine/input/bindings";
import { actionsIn, actionTitle, fillKeyNames, type Controls } from "../engine/input/key-names";
import { isAction, isBuiltInAction } from "../engine/input/keys";
import type { Stage } from "../protocol/frame";
import { MAX_CAPTION_LENGTH } from "../protocol/limits";

/** Placeholders that stand side by side, as in "{left} {right}". */
const PLACEHOLDERS = /\{[^{}]+\}(?:[ /]*\{[^{}]+\})*/g;

/** The game's line of controls as one page shows it. `second` is given while two share the keyboard. */
export function controlsLine(
  { controls, actions, usedKeys }: Pick<Stage, "controls" | "actions" | "usedKeys">,
  first: Controls,
  second?: Controls,
): string {
  const fill = (text: string, whose: Controls = first): string =>
    fillKeyNames(text, actions, whose);
  /** Whether a part such as "{jump} jumps" adds only one word to a button that has a name already. */
  const saysNothing = (part: string): boolean => {
    const words =
      part
        .replace(PLACEHOLDERS, "")
        .toLowerCase()
        .match(/[\p{L}\p{M}\d]+/gu) ?? [];
    const isNamed = (action: string): boolean =>
      !isBuiltInAction(action) || [action, `${action}s`].includes(words[0]!);
    return (
      words.length < 2 && actionsIn(part, actions).some((each) => isNamed(ownName(each, actions)))
    );
  };
  let parts = controls.split(" · ").filter(Boolean);
  if (second && actionsIn(controls, actions).length === 0) {
    for (const action of usedKeys.filter(isAction))
      parts.push(`${actionTitle(ownName(action, actions))}: {${action}}`);
  } else if (!second && first.device === "touch")
    parts = parts.filter((part) => !saysNothing(part));
  const line = parts
    .join(" · ")
    .replace(PLACEHOLDERS, (keys) =>
      second && fill(keys) !== keys ? `${fill(keys)} (P2: ${fill(keys, second)})` : fill(keys),
    );
  // Names can make the line longer than a guest accepts.
  return line.slice(0, MAX_CAPTION_LENGTH);
}
