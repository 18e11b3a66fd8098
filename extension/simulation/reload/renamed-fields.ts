// Gives the fields of a world's objects their new names.
import { TOKEN } from "../../protocol/instrumented";
import type { Change } from "../scope/change";
import type { Named } from "../scope/names";
import { Variables } from "../scope/variables";
import {
  dataField,
  defineField,
  describeField,
  isPrivateKey,
  keysOf,
  privateField,
} from "../state/contents";
import { KINDS, kindOf } from "../state/kinds";
import { keyLabel } from "../state/path";
import { preview } from "../state/show";
import type { Affected } from "./concern";
import type { Edit } from "./edit";
import type { MakerEdits } from "./makers";
import type { Places } from "./places";

/** The keys of an object's fields. A #private field that its class no longer has is among them. */
export const keysIn = (object: object): PropertyKey[] =>
  kindOf(object) === KINDS.Object ? keysOf(object) : [];

export function renameFields(
  places: Places,
  edit: Edit,
  makers: MakerEdits,
  affected?: Affected,
): void {
  const { fresh } = edit.source;
  for (const object of places.objects) {
    const names = new Map<PropertyKey, PropertyKey>();
    for (const key of keysIn(object)) {
      const choices = edit.keys.get(key);
      if (!choices) continue;
      const said = makers
        .editsFor(object, places.homeOf(object))
        .find(({ renamed }) => renamed.has(key));
      const isEverywhere =
        choices.length === 1 &&
        makers.isOnlyAssigned(key, object, places.homeOf(object)) &&
        !fresh.mentions(TOKEN.field + String(key));
      const name = isPrivateKey(key)
        ? choices.find((each) => !isPrivateKey(each) || privateField(object, each))
        : said
          ? said.renamed.get(key)
          : isEverywhere
            ? choices[0]
            : undefined;
      const isFree = !Object.hasOwn(object, name!) || said?.renamed.get(name!);
      if (name !== undefined && isFree) names.set(key, name);
      else if (said && !places.isAbandoned(object)) {
        const say = (paths: string): string =>
          `${keyLabel(key)} may have become ${keyLabel(choices[0])} in ${paths}, but other code makes objects that look the same. ` +
          `It keeps its old name, and the value ${preview(dataField(object, key))}.`;
        affected?.add(
          `renamed ${String(key)}`,
          object,
          () => places.pathOf(object),
          say,
          (each) => Object.hasOwn(each, key),
        );
      }
    }
    renameKeys(object, names);
  }
}

/** The same for what play has changed in an object of the module scope. `before` and `after` are that object in the two versions. Returns whether it has altered the change. */
export function renameChanged(change: Change, before: Named, after: Named, edit: Edit): boolean {
  const keys = edit.to.baselinesOf(after.value)?.keys(after.value) ?? [];
  const had = edit.from.baselinesOf(before.value)?.keys(before.value) ?? [];
  const isGone = (key: PropertyKey): boolean =>
    !(after.value instanceof Variables) && !edit.source.fresh.mentions(TOKEN.field + String(key));
  const names = Reflect.ownKeys(change).flatMap((key): [PropertyKey, PropertyKey][] => {
    // A field that only play has added is in neither version of the object.
    const choices = keys.includes(key) || !isGone(key) ? [] : edit.keysFor(key);
    const isAdded =
      choices.length === 1 && !had.includes(choices[0]) && !Object.hasOwn(change, choices[0]);
    const name = isAdded ? choices[0] : edit.keyAfter(before, key, after);
    return name === key ? [] : [[key, name]];
  });
  renameKeys(change, new Map(names));
  // A field that has become a method or a getter would hide that.
  const hiding = had.filter(
    (key) => Object.hasOwn(change, key) && !keys.includes(key) && key in after.value,
  );
  for (const key of hiding) delete change[key];
  return names.length + hiding.length > 0;
}

/** The fields keep their order, which a loop over them would notice. */
function renameKeys(object: object, names: Map<PropertyKey, PropertyKey>): void {
  const keys =
    names.size > 0
      ? keysOf(object).filter((key) => names.has(key) || !privateField(object, key))
      : [];
  const moved = keys.slice(keys.findIndex((key) => names.has(key)));
  const fields = moved.map((key) => describeField(object, key)!);
  for (const key of moved.toReversed()) Reflect.deleteProperty(object, key);
  moved.forEach((key, at) => {
    const name = names.get(key) ?? key;
    if (privateField(object, name)) defineField(object, name, fields[at].value);
    else Reflect.defineProperty(object, name, fields[at]);
  });
}
