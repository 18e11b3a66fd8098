// The shapes of `.sound.json` and `.song.json`. The JSON schemas that VS Code completes them by are built from these.
import * as v from "valibot";
import { WAVES } from "../../engine/sound/sound";
import * as limits from "../../protocol/limits";

const NOTE = "[A-G][#b]?[0-8]";

const told = <Schema extends v.GenericSchema>(schema: Schema, text: string): v.GenericSchema =>
  v.pipe(schema, v.description(text));
const range = (min: number, max: number): v.GenericSchema =>
  v.pipe(v.number(), v.minValue(min), v.maxValue(max));
const optional = (schema: v.GenericSchema, text: string): v.GenericSchema =>
  v.optional(told(schema, text));

const pitch = v.union([
  v.pipe(v.number(), v.minValue(0)),
  v.pipe(v.string(), v.regex(new RegExp(`^${NOTE}$`))),
]);
const seconds = range(0, limits.MAX_SOUND_SECONDS);

const ToneSchema = v.looseObject({
  wave: optional(v.picklist(WAVES), 'The default is "square".'),
  pitch: optional(pitch, 'A frequency in hertz, or a note such as "C4". The default is "A4".'),
  slideTo: optional(pitch, "The pitch that the tone has slid to by its end."),
  duration: optional(seconds, "The whole length in seconds. The default is 0.15."),
  attack: optional(seconds, "Seconds of fading in. The default is 0.005."),
  release: optional(seconds, "Seconds of fading out. The default is half the duration."),
  volume: optional(range(0, 1), "The default is 0.5."),
  delay: optional(seconds, "Seconds to wait before it starts."),
  pan: optional(range(-1, 1), "From -1, left, to 1, right."),
});

export const SoundSchema = v.looseObject({
  tones: told(
    v.pipe(v.array(ToneSchema), v.maxLength(limits.MAX_TONES)),
    "The tones that make up the effect.",
  ),
});

const NOTES = new RegExp(`^[\\s|]*((${NOTE}|[-.])([\\s|]+|$)){1,${limits.MAX_TRACK_STEPS}}$`);

function explainNotes(notes: string): string {
  const words = notes.split(/[\s|]+/, limits.MAX_TRACK_STEPS + 2).filter(Boolean);
  const wrong = words.findIndex((word) => !NOTES.test(word));
  if (wrong < 0) return `It needs 1 to ${limits.MAX_TRACK_STEPS} words`;
  return `Step ${wrong + 1} is "${words[wrong].slice(0, 20)}", and must be a note such as "C4", or "-" or "."`;
}

const TrackSchema = v.looseObject({
  name: optional(v.string(), "What the song editor calls it."),
  wave: optional(
    v.picklist(WAVES),
    'The default is "square". With "noise", low notes are drums and high ones cymbals.',
  ),
  volume: optional(range(0, 1), "The default is 0.3."),
  notes: told(
    v.pipe(
      v.string(),
      v.regex(NOTES, ({ input }) => explainNotes(input)),
    ),
    'One word for each step: a note ("C4"), "-" to hold the note before, or "." to rest. A "|" may mark bars.',
  ),
});

export const SongSchema = v.looseObject({
  tempo: optional(range(limits.MIN_TEMPO, limits.MAX_TEMPO), "Beats a minute. The default is 120."),
  stepsPerBeat: optional(
    v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(limits.MAX_STEPS_PER_BEAT)),
    "Steps in a beat. The default is 2.",
  ),
  tracks: told(
    v.pipe(v.array(TrackSchema), v.minLength(1), v.maxLength(limits.MAX_TRACKS)),
    "The voices. Each plays one note at a time, and loops by itself.",
  ),
});

/** Throws an error that names the first field that is wrong. */
export function checkShape(schema: v.GenericSchema, content: unknown): void {
  const [issue] = v.safeParse(schema, content, { abortEarly: true }).issues ?? [];
  if (!issue) return;
  const field = v.getDotPath(issue);
  if (field && issue.input === undefined) throw new Error(`${field} is missing.`);
  throw new Error(`${field ?? "the file"} is wrong. ${issue.message.slice(0, 200)}.`);
}
