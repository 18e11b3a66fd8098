import type { Grid } from "../../../extension/editing/contents";
import { startEditor } from "../shell/shell";
import { SpriteEditor } from "./sprite-editor";

startEditor<Grid>((store) => new SpriteEditor(store));
