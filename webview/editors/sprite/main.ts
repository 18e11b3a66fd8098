import type { Grid } from "../../../extension/editing/grid";
import { startEditor } from "../shell/shell";
import { SpriteEditor } from "./sprite-editor";

startEditor<Grid>((store) => new SpriteEditor(store));
