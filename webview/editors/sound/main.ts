import type { Tones } from "../../../extension/engine";
import { startEditor } from "../shell/shell";
import { SoundEditor } from "./sound-editor";

startEditor<Tones>((store) => new SoundEditor(store));
