// Watchpack has types for this file, but not beside it.
declare module "watchpack/lib/watchEventSource" {
  export * from "watchpack/types/watchEventSource";
}
