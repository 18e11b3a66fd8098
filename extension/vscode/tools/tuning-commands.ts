import type { ToolCommands } from "./panel-tools";

export const TUNING_COMMANDS: ToolCommands = {};
