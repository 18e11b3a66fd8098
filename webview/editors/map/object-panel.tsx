import type { VNode } from "preact";
import { listLayers, type MapContent, type MapObject } from "../../../extension/editing/contents";
import { withFields } from "../../../extension/editing/patch";
import type { Action } from "../shell/actions";
import { NumberField, Section, TextField } from "../shell/fields";
import type { Store } from "../shell/store";
import { classKeyOf } from "./map-edits";
import type { ObjectTools } from "./object-tools";
import { Properties } from "./properties";

interface ObjectProps {
  store: Store<MapContent>;
  tools: ObjectTools;
  actions: Action[];
}

/** The fields of the selected object. */
export function ObjectPanel({ store, tools, actions }: ObjectProps): VNode {
  const object = tools.object!;
  const set = (fields: Partial<MapObject>): void =>
    tools.change("Change Object", (old) => withFields(old, fields));
  const all = listLayers(store.content).flatMap(({ layer }) => layer.objects ?? []);
  const classes = [...new Set(all.flatMap((each) => each.type || each.class || []))];
  const classKey = classKeyOf(object);
  const number = (label: string, name: "x" | "y" | "width" | "height", min?: number): VNode => (
    <NumberField
      label={label}
      isBare
      isFraction
      min={min}
      value={object[name] ?? 0}
      onChange={(to) => set({ [name]: to })}
    />
  );
  return (
    <Section title="Object" actions={actions} isDisabled={store.isLocked}>
      <TextField label="Name" value={object.name ?? ""} onChange={(name) => set({ name })} />
      <TextField
        label="Class"
        hint="A game reads it as the object's type."
        value={object[classKey] ?? ""}
        suggestions={classes}
        onChange={(to) => set({ [classKey]: to })}
      />
      <div class="field">
        <span>Place</span>
        {number("X", "x")}
        {number("Y", "y")}
      </div>
      {!(object.point || object.polygon || object.polyline) && (
        <div class="field">
          <span>Size</span>
          {number("Width", "width", 0)}
          {number("Height", "height", 0)}
        </div>
      )}
      <Properties
        store={store}
        properties={object.properties}
        onChange={(properties) => set({ properties })}
      />
    </Section>
  );
}
