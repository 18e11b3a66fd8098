import type { ToolPage } from "./tool-page";

export function addPictureTools(_page: ToolPage): void {}
