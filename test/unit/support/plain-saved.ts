// Saves data with no shortcut: it makes every node, and finds out on the way whether JSON would do.
// `saved.set` must write the very same text, and the benchmark compares their speed.
import { NODES_KEY } from "../../../extension/protocol/record";

/** For primitives, and for plain objects, arrays, Maps and Sets of them. */
export function plainSaved(root) {
  const ids = new Map();
  let isJson = !(root instanceof Object && NODES_KEY in root);
  const cell = (value) => {
    if (value === undefined || ids.has(value)) isJson = false;
    if (value === undefined) return [];
    if (value instanceof Object) return [ids.get(value) ?? ids.set(value, ids.size).size - 1];
    if (value !== Infinity && value !== -Infinity && !Object.is(value, -0)) return value;
    isJson = false;
    return [value === 0 ? "-0" : String(value)];
  };
  const toNode = (value) => {
    if (Array.isArray(value)) return ["Array", Array.from(value, cell)];
    isJson &&= !(value instanceof Map || value instanceof Set);
    if (value instanceof Map) return ["Map", [...value].flat().map(cell)];
    if (value instanceof Set) return ["Set", Array.from(value, cell)];
    return ["Object", Object.entries(value).flatMap(([name, each]) => [name, cell(each)])];
  };
  const first = cell(root);
  const nodes = typeof root === "number" && !isJson ? [["Number", first]] : [];
  for (const value of ids.keys()) nodes.push(toNode(value));
  return JSON.stringify(isJson ? root : { [NODES_KEY]: nodes });
}
