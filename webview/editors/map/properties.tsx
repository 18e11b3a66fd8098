import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { MapContent, MapProperty } from "../../../extension/editing/contents";
import { ActionButton } from "../shell/actions";
import { Choice, LongTextField, NumberField, TextField } from "../shell/fields";
import type { Store } from "../shell/store";

const TYPE_NAMES = { string: "text", int: "whole", float: "number", bool: "yes/no" };
const CONVERT: Record<string, (value: unknown) => unknown> = {
  string: String,
  int: (value) => Math.round(Number(value)) || 0,
  float: (value) => Number(value) || 0,
  bool: (value) => !!value && value !== "false",
};

interface PropertiesProps {
  store: Store<MapContent>;
  properties: MapProperty[] | undefined;
  /** Gets no list once the last is removed. */
  onChange(properties: MapProperty[] | undefined): void;
}

/** The custom properties of an object, a tile or the map. */
export function Properties({ store, properties = [], onChange }: PropertiesProps): VNode {
  const list = useRef<HTMLDivElement>(null);
  const add = (): void => {
    let name = "property";
    for (let count = 2; properties.some((each) => each.name === name); count++)
      name = `property ${count}`;
    onChange([...properties, { name, type: "string", value: "" }]);
    // Its name is what is typed next.
    setTimeout(() => list.current?.lastElementChild?.querySelector("input")?.select());
  };
  const change = (at: number, to?: MapProperty): void => {
    if (!to) return onChange(properties.length > 1 ? properties.toSpliced(at, 1) : undefined);
    const isTaken = properties.some(({ name }, other) => other !== at && name === to.name);
    if (isTaken) store.warn(`There is a property called ${to.name} already.`);
    else if (to.name) onChange(properties.with(at, to));
  };
  return (
    <div ref={list}>
      <h3>
        <span>Properties</span>
        <ActionButton action={{ label: "Add Property", icon: "add", run: add }} />
      </h3>
      {properties.map((property, at) => (
        <Property property={property} onChange={(to) => change(at, to)} />
      ))}
    </div>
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
