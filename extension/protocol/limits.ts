export const MB = 1024 * 1024;

export const MAX_SCREEN_WIDTH = 1280;
export const MAX_SCREEN_HEIGHT = 720;
export const [DEFAULT_FPS, MAX_FPS] = [60, 240];

export const MAX_PROCESS_BYTES = 512 * MB;
export const MAX_CALL_MS = 2000;
export const MAX_SNAPSHOT_BYTES = 16 * MB;
export const MAX_SAVED_BYTES = 1 * MB;

export const MAX_ID_LENGTH = 64;
export const MAX_CAPTION_LENGTH = 200;
export const MAX_MESSAGE_LENGTH = 2000;
export const MAX_MESSAGE_BUTTONS = 4;
export const MAX_WAITING_MESSAGES = 16;

export const MAX_SOUND_SECONDS = 10;
export const MAX_SOUND_FILE_SECONDS = 600;
export const MAX_SOUND_FILES = 4096;
/** The streams that one chained OGG may join. */
export const MAX_OGG_LINKS = 256;
export const MAX_SOUND_NAME_LENGTH = 300;
/** For each listener. */
export const MAX_LOOPS = 32;
/** The most of a sound file that travels in one frame, and the most that does so to a guest. */
export const [MAX_SOUND_PART_BYTES, MAX_GUEST_SOUND_PART_BYTES] = [2 * MB, 64 * 1024];
export const MAX_SOUNDS_PER_TICK = 64;
export const MAX_SOUNDS_PER_FRAME = 256;
/** How many sample buffers a presenter keeps, so that a repeated sound travels once. */
export const SAMPLE_SLOTS = 32;
export const MIN_SAMPLE_RATE = 8000;
export const MAX_SAMPLE_RATE = 96000;
export const [MIN_SOUND_SPEED, MAX_SOUND_SPEED] = [0.25, 4];
export const [MIN_HERTZ, MAX_HERTZ] = [1, 20_000];
export const [MIN_TEMPO, MAX_TEMPO, MAX_STEPS_PER_BEAT] = [10, 600, 8];
export const MAX_TONES = 16;
export const MAX_TRACKS = 8;
export const MAX_TRACK_STEPS = 2048;

/** Enough for 60 fps over a round trip of 200 ms. */
export const MAX_PULLS_IN_FLIGHT = 12;
export const MAX_EVENTS_PER_PULL = 64;
export const MAX_TOUCHES = 10;
/** Longer text is spread over ticks. */
export const MAX_TEXT_PER_TICK = 64;
/** In notches. */
export const MAX_WHEEL_PER_TICK = 1e6;
/** The gamepads after the first, each of which can be a player. */
export const MAX_FURTHER_PADS = 3;
/** How long the player of a further gamepad keeps their place while it is unplugged. */
export const REPLUG_MS = 10_000;
/** Time that is lost in a longer gap than this is not made up for. */
export const STALL_MS = 250;

export const LOG_BURST_LINES = 100;
export const LOG_LINES_PER_SECOND = 5;
/** For a line of the log, and for the message of an error. */
export const MAX_LOG_LENGTH = 4000;
export const MAX_STACK_FRAMES = 40;

export const MAX_ASSET_BYTES = 64 * MB;
/** Ten minutes of a CD's quality fit. */
export const MAX_WAV_BYTES = 128 * MB;
/** In all the tile layers of one map. */
export const MAX_MAP_CELLS = 4 * 4096 * 4096;
/** Groups of layers within groups. */
export const MAX_GROUP_DEPTH = 64;
export const [MAX_GLYPHS, MAX_GLYPH_SIDE] = [100_000, 256];
/** Of a .ttf or an .otf: the letters that a game gets times the square of their size, and its pairs of kerning classes. */
export const [MAX_FONT_PIXELS, MAX_KERNING_PAIRS] = [32 * 1024 * 1024, 4_000_000];
/** The layers of an Aseprite file times its frames. */
export const MAX_ASEPRITE_CELS = 1_000_000;
/** The frames of all its tags, of all its slices, or of the layers that a game uses. */
export const MAX_ASEPRITE_ITEMS = 100_000;
/** The pixels that a game keeps for one file, and the pixels of the cels that are blended to make them. */
export const [MAX_ASEPRITE_PIXELS, MAX_ASEPRITE_WORK] = [64_000_000, 512_000_000];
export const MAX_FILES_SEARCHED = 5000;

export const MAX_PLAYERS = 500;
export const MAX_ROLLBACK_PLAYERS = 8;
export const MAX_FRAME_GUESTS = 16;
export const MAX_WATCHERS = 50;
/** With more frame guests than this, each gets at most CROWDED_FPS. */
export const MAX_FULL_RATE_GUESTS = 4;
export const CROWDED_FPS = 30;
export const VIEWS_PER_SECOND = 15;
/** A guest whose pictures the host draws lags from this round trip on, and until it is back under the second. */
export const [LAGGING_MS, RECOVERED_MS] = [70, 50];
/** The most lag that a preview may add. */
export const MAX_LAG_MS = 2000;

/** All that guests need in order to run a game, deflated, and the parts in which they get it. */
export const MAX_PROGRAM_BYTES = 32 * MB;
export const MAX_PROGRAM_FILES = 4096;
export const [PART_BYTES, MAX_WANTED_PARTS, MAX_WANTED_BYTES] = [128 * 1024, 128, 256 * 1024];
/** The state that a rollback guest starts from, deflated. */
export const MAX_SENT_STATE_BYTES = 4 * MB;

export const MAX_GUEST_MESSAGE_BYTES = 4096;
export const MAX_GUEST_MESSAGES_PER_SECOND = 300;
/** Room for the largest picture, or the longest samples. */
export const MAX_HOST_MESSAGE_BYTES = 8 * MB;
/** Connections that have not yet given the code. */
export const MAX_UNAUTHENTICATED = 128;
export const HELLO_MS = 5000;
/** How long a dropped player keeps their place. */
export const REJOIN_MS = 30_000;

/** Of an online game: the relays and the STUN and TURN servers that it may name. */
export const [MAX_RELAYS, MAX_ICE_SERVERS] = [16, 16];
/** What a room's guests are told, so that one of them can take over: its latest codes, and the hashes of tokens. */
export const [MAX_ROOM_CODES, MAX_NOTED_TOKENS] = [8, 200];
/** One message that goes through a Nostr relay, as its JSON. */
export const MAX_LETTER_BYTES = 16_000;

export const MAX_NAME_LENGTH = 20;
export const MAX_CHAT_LENGTH = 200;
export const CHAT_LINES_KEPT = 50;
export const CHAT_BURST_LINES = 4;
export const CHAT_LINES_PER_SECOND = 0.5;
/** How many of one speaker's lines may wait for their turn. */
export const MAX_WAITING_LINES = 20;

export const HISTORY_SECONDS = 120;
/** Snapshots and replaced code. The data and assets of that code get what these leave. With the records, a history stays under 64 MB. */
export const MAX_HISTORY_SNAPSHOT_BYTES = 40 * MB;
export const MAX_HISTORY_CODE_BYTES = 8 * MB;
/** What the history spends, besides, on the versions of a game that come and go while its author draws. */
export const MAX_HISTORY_DRAFT_BYTES = 4 * MB;
/** A run's input is kept from its start for this long. */
export const [MAX_LOGGED_TICKS, MAX_LOGGED_BYTES] = [100_000, 2 * MB];
export const CLIP_SECONDS = 10;
/** By how much a picture that is written may be enlarged, and its longest side then. */
export const [MAX_SCALE, MAX_SCALED_SIDE] = [16, 8192];
export const MAX_CLIP_BYTES = 64 * MB;
export const MAX_REPLAY_BYTES = 64 * MB;
export const MAX_REPLAY_TICKS = 1_000_000;
