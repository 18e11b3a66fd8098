import type { MapContent } from "../../../extension/editing/contents";
import { startEditor } from "../shell/shell";
import { MapEditor } from "./map-editor";

startEditor<MapContent>((store) => new MapEditor(store));
