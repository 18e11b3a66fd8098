import type { Song } from "../../../extension/engine";
import { startEditor } from "../shell/shell";
import { SongEditor } from "./song-editor";

startEditor<Song>((store) => new SongEditor(store));
