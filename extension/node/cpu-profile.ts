import type { Profiler } from "node:inspector";
import { pathToFileURL } from "node:url";
import type { Place } from "../protocol/status";
import type { ScriptPlace } from "../protocol/tools/script-place";
import type { ProfileNode } from "../protocol/tools/picture";

/** The content of a .cpuprofile file. It has one sample for each node, which lasts as long as that node's own time. */
export function toCpuProfile(
  calls: ProfileNode[],
  locate: (place: ScriptPlace) => Place | undefined,
): Profiler.Profile {
  const nodes: Profiler.ProfileNode[] = [];
  const samples: number[] = [];
  /** Each is the time before its sample, which is how long the sample before that has lasted. */
  const timeDeltas = [0];
  let endTime = 0;
  const add = ({ name, place, isLine, selfMs, children }: ProfileNode): number => {
    const source = place && locate(place);
    const callFrame = {
      functionName: isLine && source ? `${name}, line ${source.line}` : name,
      scriptId: "0",
      url: source ? pathToFileURL(source.file).href : "",
      lineNumber: (source?.line ?? 0) - 1,
      columnNumber: isLine ? 0 : (source?.column ?? 0) - 1,
    };
    const node: Profiler.ProfileNode = { id: nodes.length + 1, callFrame };
    nodes.push(node);
    if (selfMs > 0) {
      samples.push(node.id);
      timeDeltas.push(1000 * selfMs);
      endTime += 1000 * selfMs;
    }
    node.children = children.map(add);
    return node.id;
  };
  add({ name: "(root)", selfMs: 0, children: calls });
  return { nodes, startTime: 0, endTime, samples, timeDeltas: timeDeltas.slice(0, -1) };
}
