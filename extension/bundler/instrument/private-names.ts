// Only its own class can read a #private member, and no copy of an instance can be given one. So each
// becomes a member whose key is a registered symbol, which is the same in every version of the code.
import type { AnyNode, PrivateIdentifier } from "acorn";
import { HOOKS, isClass, type Edit, type Path } from "./syntax";

export class PrivateNames {
  /** Each symbol's key, by the variable that is to hold it. */
  readonly keys = new Map<string, string>();

  /** `owner` tells a library's classes from a game's of the same name. */
  constructor(
    private readonly text: string,
    private readonly owner: string,
  ) {}

  visit(node: AnyNode, path: Path): Edit[] {
    if (node.type === "MemberExpression" && node.property.type === "PrivateIdentifier") {
      const { start, end } = node.property;
      const from = node.optional ? start : this.text.lastIndexOf(".", start);
      return [[from, end, `[${this.variableFor(node.property, path)}]`]];
    }
    if ("key" in node && node.key.type === "PrivateIdentifier") {
      const { key, end } = node;
      const variable = this.variableFor(key, path);
      if (node.type !== "PropertyDefinition" || node.static)
        return [[key.start, key.end, `[${variable}]`]];
      // A field that is declared is enumerable, and a spread would copy it. So the declaration only defines the real one.
      const call = `${HOOKS}.hide(this, ${variable}`;
      if (!node.value) return [[key.end, key.end, ` = ${call})`]];
      const equals = this.text.indexOf("=", key.end);
      const last = end - Number(this.text[end - 1] === ";");
      return [
        [equals, equals + 1, `= ${call},`],
        [last, last, ")"],
      ];
    }
    if (node.type === "BinaryExpression" && node.left.type === "PrivateIdentifier") {
      return [[node.left.start, node.left.end, this.variableFor(node.left, path)]];
    }
    // Freezing leaves #private fields alone.
    if (node.type !== "CallExpression" || node.arguments[0]?.type !== "ThisExpression") return [];
    const { start, end } = node.callee;
    return this.text.slice(start, end) === "Object.freeze" ? [[start, end, `${HOOKS}.freeze`]] : [];
  }

  /** The variable that holds the symbol for a name, as it is meant within these nodes. */
  variableFor({ name }: PrivateIdentifier, path: Path): string {
    const declares = (member: AnyNode): boolean =>
      "key" in member && member.key.type === "PrivateIdentifier" && member.key.name === name;
    const members = path
      .filter(isClass)
      .map(({ body }) => body.body)
      .findLast((body) => body.some(declares))!;
    // esbuild keeps a class's name from the source in a static block. A mixin's class has none, so its function's serves.
    const blocks = members
      .filter(({ type }) => type === "StaticBlock")
      .map(({ start, end }) => this.text.slice(start, end));
    const className =
      /__name\d*\(this, "([^"\\]*)"\)/.exec(blocks.join())?.[1] ??
      /^\w+ ([^\s(]+?)\d*[\s(]/.exec(this.text.slice(path[1].start, path[1].end))?.[1] ??
      "";
    const variable = `__${this.owner}_${className.replace(/[^\p{L}\d_$]/gu, "")}_${name}`;
    this.keys.set(variable, `#${name} of ${this.owner} ${className}`);
    return variable;
  }
}
