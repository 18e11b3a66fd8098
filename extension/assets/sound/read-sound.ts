import { checkSound, hasText, type EncodedSound } from "./encoded-sound";
import { readMp3 } from "./mp3";
import { readOgg } from "./ogg";
import { skipTags } from "./tags";
import { isWav, readWav } from "./wav";

/** How the formats that cannot be played begin, as Latin-1 text. */
const OTHER_FORMATS: Record<string, RegExp> = {
  FLAC: /^fLaC/,
  "MP4 (M4A)": /^....ftyp/s,
  AAC: /^\xff[\xf0\xf1\xf8\xf9]/,
  MP2: /^\xff[\xf4\xf5\xfc\xfd]/,
  AIFF: /^FORM....AIF/s,
  WebM: /^.E\xdf\xa3/,
  WMA: /^0&\xb2u/,
  AVI: /^RIFF....AVI /s,
  CAF: /^caff/,
  MIDI: /^MThd/,
};

/** Reads a WAV, an OGG or an MP3. The content decides which it is, since many files have the wrong extension. */
export function readSound(file: Buffer): EncodedSound {
  const start = skipTags(file, 0);
  if (start > file.length) throw new Error("the sound is cut off.");
  const bytes = file.subarray(start);
  const head = bytes.toString("latin1", 0, 64);
  const other = Object.keys(OTHER_FORMATS).find((name) => OTHER_FORMATS[name].test(head));
  const read = isWav(bytes) ? readWav : hasText(bytes, 0, "OggS") ? readOgg : readMp3;
  const sound = other ? undefined : read(bytes);
  if (!sound) throw new Error(explain(head, other));
  checkSound(sound);
  return sound;
}

function explain(head: string, format: string | undefined): string {
  if (format) return `its format is really ${format}. Export it as OGG, MP3 or WAV.`;
  if (head === "") return "the sound is empty.";
  if (head.startsWith("version https://git-lfs"))
    return 'this is a Git LFS pointer, and not the sound itself. Run "git lfs pull".';
  if (/^\s*<(!doctype|html)/i.test(head))
    return "this is a web page, and not a sound. Download the file again.";
  return "this is not an OGG, MP3 or WAV file.";
}
