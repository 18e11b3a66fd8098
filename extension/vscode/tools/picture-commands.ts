import type { ToolCommands } from "./panel-tools";

export const PICTURE_COMMANDS: ToolCommands = {};
