import type { ToolPage } from "./tool-page";

export function addValueTools(_page: ToolPage): void {}
