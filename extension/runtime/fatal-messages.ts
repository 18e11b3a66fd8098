import { MAX_CALL_MS, MAX_PROCESS_BYTES, MB } from "../protocol/limits";

export const TOO_SLOW = `One call ran for more than ${MAX_CALL_MS / 1000} s. Is there an endless loop?`;

export const OUT_OF_MEMORY = `It ran out of memory: the limit is ${MAX_PROCESS_BYTES / MB} MB.`;
