import type { VNode } from "preact";
import {
  listLayers,
  type MapContent,
  type MapObject,
  type MapProperty,
} from "../../../extension/editing/contents";
import { ActionButton, type Action } from "../shell/actions";
import { Choice, LongTextField, NumberField, Section, TextField } from "../shell/fields";
import type { ObjectTools } from "./object-tools";

const TYPE_NAMES = { string: "text", int: "whole", float: "number", bool: "yes/no" };
const CONVERT: Record<string, (value: unknown) => unknown> = {
  string: String,
  int: (value) => Math.round(Number(value)) || 0,
  float: (value) => Number(value) || 0,
  bool: (value) => !!value && value !== "false",
};

interface ObjectProps {
  map: MapContent;
  tools: ObjectTools;
  actions: Action[];
}

/** The fields of the selected object. */
export function ObjectPanel({ map, tools, actions }: ObjectProps): VNode {
  const object = tools.object!;
  const { properties = [] } = object;
  const set = (fields: Partial<MapObject>): void =>
    tools.change("Change Object", (old) => ({ ...old, ...fields }));
  const all = listLayers(map).flatMap(({ layer }) => layer.objects ?? []);
  const classes = [...new Set(all.flatMap((each) => each.type || each.class || []))];
  // Tiled 1.9 writes "class", and all other versions "type".
  const classKey = "class" in object ? "class" : "type";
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
  const addProperty = (): void => {
    let name = "property";
    for (let count = 2; properties.some((each) => each.name === name); count++)
      name = `property ${count}`;
    set({ properties: [...properties, { name, type: "string", value: "" }] });
    // Its name is what is typed next.
    setTimeout(() =>
      [...document.querySelectorAll<HTMLInputElement>('[aria-label="Property name"]')]
        .at(-1)
        ?.select(),
    );
  };
  const changeProperty = (at: number, to?: MapProperty): void => {
    const isTaken =
      to && (!to.name || properties.some(({ name }, other) => other !== at && name === to.name));
    if (!isTaken) set({ properties: to ? properties.with(at, to) : properties.toSpliced(at, 1) });
  };
  return (
    <Section title="Object" actions={actions}>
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
      <h3>
        <span>Properties</span>
        <ActionButton action={{ label: "Add Property", icon: "add", run: addProperty }} />
      </h3>
      {properties.map((property, at) => (
        <Property property={property} onChange={(to) => changeProperty(at, to)} />
      ))}
    </Section>
  );
}

function Property({
  property,
  onChange,
}: {
  property: MapProperty;
  onChange(to?: MapProperty): void;
}): VNode {
  const { name, type = "string", value } = property;
  const label = `Value of ${name}`;
  const setValue = (to: unknown): void => onChange({ ...property, value: to });
  // A type of the project's own, or one that only Tiled can choose a value for, stays as it is.
  const isPlain = type in CONVERT && !("propertytype" in property);
  return (
    <div class="property">
      <div class="row">
        <TextField
          label="Property name"
          isBare
          value={name}
          onChange={(to) => onChange({ ...property, name: to })}
        />
        <Choice
          label={`Type of ${name}`}
          isBare
          isDisabled={!isPlain}
          value={type}
          choices={isPlain ? Object.keys(CONVERT) : [type]}
          names={TYPE_NAMES}
          onChange={(to) => onChange({ ...property, type: to, value: CONVERT[to](value) })}
        />
        <ActionButton action={{ label: `Remove ${name}`, icon: "close", run: () => onChange() }} />
      </div>
      {typeof value === "boolean" ? (
        <input
          type="checkbox"
          aria-label={label}
          checked={value}
          onChange={() => setValue(!value)}
        />
      ) : typeof value === "number" ? (
        <NumberField
          label={label}
          isBare
          isFraction={type === "float"}
          value={value}
          onChange={setValue}
        />
      ) : (
        <LongTextField
          label={label}
          isDisabled={typeof value !== "string"}
          value={typeof value === "string" ? value : JSON.stringify(value)}
          onChange={setValue}
        />
      )}
    </div>
  );
}
