import * as v from "valibot";
import { MAX_LABEL_LENGTH, MAX_LABEL_SIZE, MAX_LABELS, type Label } from "../engine/graphics/label";
import { KeysSchema, OwnActionsSchema } from "./input-schemas";
import * as limits from "./limits";
import { bytes, count, list, range, text, whole } from "./schemas";
import {
  LoopSchema,
  MusicSchema,
  SoundEventSchema,
  SoundFileSchema,
  SoundPartSchema,
} from "./sound-schemas";

export const DialogSchema = v.object({
  id: count(),
  text: text(limits.MAX_MESSAGE_LENGTH),
  buttons: list(text(limits.MAX_CAPTION_LENGTH), limits.MAX_MESSAGE_BUTTONS),
});

export const SizeSchema = v.object({
  width: whole(1, limits.MAX_SCREEN_WIDTH),
  height: whole(1, limits.MAX_SCREEN_HEIGHT),
});

const offset = range(-4 * limits.MAX_SCREEN_WIDTH, 4 * limits.MAX_SCREEN_WIDTH);

const LabelSchema = v.object({
  text: text(MAX_LABEL_LENGTH),
  x: offset,
  y: offset,
  color: count(0xffffff),
  align: v.picklist(["left", "center", "right"]),
  size: range(0, MAX_LABEL_SIZE),
  maxWidth: range(0, limits.MAX_SCREEN_WIDTH),
});

/** A deflated framebuffer. `colors` is the size of its palette, or 0 if it has none. */
const PictureSchema = v.object({
  ...SizeSchema.entries,
  colors: count(256),
  /** Set if the data lists changes. `step` counts the pictures that they build on, and `length` is their inflated size. */
  changes: v.optional(v.object({ step: count(), length: count(limits.MAX_HOST_MESSAGE_BYTES) })),
  data: bytes(limits.MAX_HOST_MESSAGE_BYTES),
});

const StageSchema = v.object({
  caption: text(limits.MAX_CAPTION_LENGTH),
  controls: text(limits.MAX_CAPTION_LENGTH),
  fps: whole(1, limits.MAX_FPS),
  /** Set where frames come less often than ticks. */
  pullRate: v.optional(whole(1, limits.MAX_FPS)),
  dialog: v.null(),
  music: v.nullable(MusicSchema),
  /** The name of the game's saved data. A page remembers a player's keys under this. */
  game: text(limits.MAX_CAPTION_LENGTH),
  /** The game's `actions`. */
  actions: OwnActionsSchema,
  /** The actions and keys that the game's definition names, and those together with all that it has read so far. */
  namedKeys: KeysSchema,
  usedKeys: KeysSchema,
  /** The buttons of the on-screen pad, if the game lists them. */
  touchPad: v.optional(KeysSchema),
  /** Whether the game reads what this player types, and whether it has asked for their on-screen keyboard too. */
  typing: v.picklist(["off", "on", "keyboard"]),
  /** Whether a further gamepad, or a second person at the keyboard, may be a player of their own. */
  seatsPads: v.boolean(),
  /** Whether there is no seat for such a person now. */
  isFull: v.boolean(),
});

/** A frame that a guest accepts from a host. It has no message box: those are the host's own. */
export const FrameSchema = v.object({
  type: v.literal("frame"),
  /** The last pull that this frame answers. */
  pull: count(),
  tick: count(),
  /** This, the stage, the labels, the loops and the sound files are each absent when unchanged. */
  picture: v.optional(PictureSchema),
  stage: v.optional(StageSchema),
  labels: v.optional(list(LabelSchema, MAX_LABELS)),
  sounds: list(SoundEventSchema, limits.MAX_SOUNDS_PER_FRAME),
  /** Those for all, and as many for the viewer alone. */
  loops: v.optional(list(LoopSchema, 2 * limits.MAX_LOOPS)),
  soundFiles: v.optional(list(SoundFileSchema, limits.MAX_SOUND_FILES)),
  soundPart: v.optional(SoundPartSchema),
  updateMs: range(0, 1e9),
  drawMs: range(0, 1e9),
});

/** Only a host is shown a message box. */
export const HostFrameSchema = v.object({
  ...FrameSchema.entries,
  stage: v.optional(v.object({ ...StageSchema.entries, dialog: v.nullable(DialogSchema) })),
});

export type Dialog = v.InferOutput<typeof DialogSchema>;
export type Picture = v.InferOutput<typeof PictureSchema>;

/** What lasts from frame to frame. A presenter that loads late needs this and a picture. */
export interface Stage extends Omit<v.InferOutput<typeof StageSchema>, "dialog"> {
  dialog: Dialog | null;
}

export interface Frame extends Omit<v.InferOutput<typeof FrameSchema>, "stage"> {
  stage?: Stage;
  /** For a solo game: the ticks that can be gone to, whether it is held at one, and the seek that this answers. */
  time?: {
    first: number;
    end: number;
    paused: boolean;
    isReplay: boolean;
    seekTarget?: number;
    /** Set while playing on runs recorded ticks, as in a loop. */
    keepsFuture?: true;
    /** Set if `draw` has thrown, so that the last picture stands. */
    isUndrawn?: true;
  };
  /** What `screen.debug` has drawn, while the editor shows that. */
  debug?: DebugDrawing;
}

/** `data` is deflated pixels, each 0xAARRGGBB. `error` is what the first call that failed has thrown. */
export interface DebugDrawing extends Omit<Picture, "colors" | "changes"> {
  labels: Label[];
  error?: string;
}

export const StillSchema = v.object({
  tick: count(),
  picture: PictureSchema,
  labels: list(LabelSchema, MAX_LABELS),
});

/** Pictures in the order in which they were sent, each of which builds on the one before. */
export interface Series {
  pictures: Picture[];
  /** If the first pictures have been dropped, the RGBA pixels that they had led to. */
  start?: Int32Array;
}

/** What was on the screen from a tick on. */
export interface Still {
  tick: number;
  picture: Picture;
  /** For a picture that lists changes, the series that it is part of. */
  series?: Series;
  labels: Label[];
}

/** Pictures in the order of their ticks. */
export interface Clip {
  fps: number;
  stills: Still[];
  /** The tick after the last one shown. */
  endTick: number;
}
