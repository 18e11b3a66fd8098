import { deflateRawSync } from "node:zlib";

/** A module whose default export is made by one of the engine's asset decoders. */
export function assetModule(decoder: string, numbers: number[], bytes: Uint8Array): string {
  const packed = deflateRawSync(bytes, { level: 3 }).toString("base64");
  return [
    `import { ${decoder} } from "framepull/assets";`,
    `export default ${decoder}(${numbers.join(", ")}, "${packed}");`,
  ].join("\n");
}
