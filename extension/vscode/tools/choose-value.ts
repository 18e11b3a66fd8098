import * as vscode from "vscode";
import type { StateRow } from "../../protocol/state-rows";
import type { Subject } from "../../protocol/tools/values";
import type { GamePanel } from "../game-panel";
import { plainText } from "../plain-text";

/** Lets the author find a value of some kinds by its name, for a command that has not come from a row of Game State. */
export function chooseValue(
  game: GamePanel,
  title: string,
  kinds: StateRow["kind"][],
): Promise<Subject | undefined> {
  const picker = vscode.window.createQuickPick<vscode.QuickPickItem & { subject: Subject }>();
  picker.title = title;
  picker.placeholder = kinds.includes("point")
    ? "The name of anything with x and y, such as hero"
    : "Part of a name, such as hp or hero.x";
  return new Promise<Subject | undefined>((resolve, reject) => {
    let listed = Promise.resolve();
    let best: Subject | undefined;
    const list = async (filter: string): Promise<void> => {
      const { tick, rows } = await game.supervisor.ask("state", { path: [], filter, kinds });
      if (filter !== picker.value) return;
      picker.items = rows.map(({ path, kind, name, preview }) => ({
        label: plainText(name),
        description: plainText(preview),
        alwaysShow: true,
        subject: { tick, path, kind, name },
      }));
      // The name that was typed in full comes before those that only hold it.
      const item =
        picker.items.find(({ subject }) => subject.name === filter.trim()) ?? picker.items[0];
      [best, picker.activeItems] = [item?.subject, item ? [item] : []];
    };
    const refresh = (): void => void (listed = list(picker.value).catch(reject));
    picker.onDidChangeValue(refresh);
    picker.onDidAccept(async () => {
      const [before, chosen] = [best, picker.selectedItems[0]?.subject];
      // Enter may come before the list of what has been typed.
      await listed;
      const isListed = picker.items.some(({ subject }) => subject === chosen);
      const subject = before === best && isListed ? chosen : best;
      if (subject) resolve(subject);
    });
    picker.onDidHide(() => resolve(undefined));
    refresh();
    picker.show();
  }).finally(() => picker.dispose());
}
