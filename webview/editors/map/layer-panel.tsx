import type { VNode } from "preact";
import { listLayers, type MapContent, type MapLayer } from "../../../extension/editing/contents";
import { ActionButton, type Action } from "../shell/actions";
import { Section, TextField } from "../shell/fields";
import { ICONS, type IconName } from "../shell/icons";
import type { Store } from "../shell/store";
import { addLayer, changeLayer, moveLayer } from "./map-edits";

interface LayerProps {
  store: Store<MapContent>;
  current: number;
  onChoose(index: number): void;
}

function iconOf({ data, objects, layers }: MapLayer): IconName {
  if (data) return "grid";
  if (objects) return "pointer";
  return layers ? "copy" : "rectangle";
}

/** The layers, with the one in front at the top. */
export function LayerPanel({ store, current, onChoose }: LayerProps): VNode {
  const layers = listLayers(store.content);
  const { isLocked } = store;
  /** The layer that `find` looks for is then the current one. */
  const edit = (
    label: string,
    change: (map: MapContent) => MapContent,
    find: (layer: MapLayer) => boolean,
  ): void => {
    store.edit(label, change);
    const found = listLayers(store.content).findIndex(({ layer }) => find(layer));
    onChoose(found < 0 ? Math.max(current - 1, 0) : found);
  };
  const add = (label: string, icon: Action["icon"], holdsTiles: boolean): Action => ({
    label,
    icon,
    isDisabled: isLocked,
    run: () =>
      edit(
        label,
        (map) => addLayer(map, current, holdsTiles),
        ({ id }) => id === store.content.nextlayerid! - 1,
      ),
  });
  const move = (label: string, icon: Action["icon"], places?: number): Action => ({
    label,
    icon,
    isDisabled: isLocked || !layers[current],
    run: () =>
      edit(
        label,
        (map) => moveLayer(map, current, places),
        (layer) => layer === layers[current].layer,
      ),
  });
  const actions = [
    add("New Tile Layer", "add", true),
    add("New Object Layer", "object", false),
    move("Raise Layer", "up", 1),
    move("Lower Layer", "down", -1),
    move("Delete Layer", "trash"),
  ];

  const row = (index: number): VNode => {
    const { layer, path } = layers[index];
    const isShown = layer.visible !== false;
    const set = (label: string, fields: Partial<MapLayer>): void =>
      store.edit(label, (map) => changeLayer(map, index, (old) => ({ ...old, ...fields })));
    const label = `${isShown ? "Hide" : "Show"} ${layer.name}`;
    const hint = "A hidden layer is not drawn in the game either.";
    return (
      <li aria-current={index === current} style={{ paddingLeft: 5 * (path.length - 2) }}>
        <ActionButton
          action={{
            label,
            hint,
            icon: isShown ? "shown" : "hidden",
            isDisabled: isLocked,
            run: () => set(label, { visible: !isShown }),
          }}
        />
        {index === current ? (
          <TextField
            label="Layer name"
            isBare
            value={layer.name}
            onChange={(name) => set("Rename Layer", { name })}
          />
        ) : (
          <button class="name" onClick={() => onChoose(index)}>
            {layer.name || "(no name)"}
          </button>
        )}
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={ICONS[iconOf(layer)]} />
        </svg>
      </li>
    );
  };
  const rowsIn = (within: MapLayer[]): VNode[] =>
    within
      .toReversed()
      .flatMap((each) => [
        row(layers.findIndex(({ layer }) => layer === each)),
        ...rowsIn(each.layers ?? []),
      ]);
  return (
    <Section title="Layers" actions={actions}>
      <ul class="list">{rowsIn(store.content.layers)}</ul>
    </Section>
  );
}
