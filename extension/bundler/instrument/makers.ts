// Lists the fields that each object literal and class makes, so that a reload can give a new one to the
// objects that play has made. `{ x, hp: 3 }` is listed as `[null, ["x"], ["hp", () => 3]]`.
import type { AnyNode, Class, ObjectExpression } from "acorn";
import { full } from "acorn-walk";
import type { PrivateNames } from "./private-names";
import { isClass, memberName, type Path, type Scope } from "./syntax";

/** What a value may be made of, if it is to be the same wherever it is worked out. */
const CONSTANT =
  /^(Literal|TemplateLiteral|TemplateElement|Identifier|Property|(Member|Unary|Binary|Logical|Conditional|Array|Object|New)Expression)$/;
const MAX_CONSTANT_LENGTH = 200;
/** A JSON file may have thousands of literals. Past this many, a literal is listed only if it tells a reload something new. */
const MANY_LITERALS = 200;

export class Makers {
  readonly listed = new Set<string>();
  /** By the keys of a literal, the ways in which each of its fields has been listed. */
  private readonly variants = new Map<string, Set<string>[]>();
  /** Where a variable is used that is local, or that is assigned to. */
  private readonly variableUses = new Set<number>();

  /** Of a library, only the keys of its literals are listed, so that its objects are not taken for the game's. */
  constructor(
    private readonly text: string,
    scopes: Scope[],
    topScope: Scope,
    private readonly privateNames: PrivateNames,
    private readonly isLibrary: boolean,
  ) {
    for (const { references, scope } of isLibrary
      ? []
      : scopes.flatMap(({ variables }) => variables)) {
      if (scope === topScope && references.every((use) => !use.isWrite() || use.init)) continue;
      for (const { identifier } of references) this.variableUses.add(identifier.range![0]);
    }
  }

  visit(node: AnyNode, path: Path): void {
    if (node.type === "ObjectExpression") this.visitLiteral(node);
    const [, statement, declarator] = path;
    const isDeclared =
      path.length === 4 &&
      statement.type === "VariableDeclaration" &&
      declarator.type === "VariableDeclarator";
    if (isClass(node) && isDeclared && !this.isLibrary)
      this.visitClass(node, path, this.source(declarator.id));
  }

  private visitLiteral({ properties }: ObjectExpression): void {
    const fields = properties.map((property) => {
      // What else it may hold is not known, and no object has this key.
      if (property.type !== "Property" || property.computed)
        return { key: '"..."', text: '["..."]' };
      const key = this.keyOf(property.key);
      return { key, text: this.field(key, property.value) };
    });
    const keys = fields.map(({ key }) => key).join();
    const variants = this.variants.get(keys) ?? fields.map(() => new Set<string>());
    this.variants.set(keys, variants);
    // A reload asks whether a field is always a constant, and always the same one. Two values settle the second question.
    const isNews = fields.some(
      ({ key, text }, at) =>
        !variants[at].has(text) && (variants[at].size < 2 || text === `[${key}]`),
    );
    if (fields.length === 0 || (this.listed.size >= MANY_LITERALS && !isNews)) return;
    fields.forEach(({ text }, at) => variants[at].add(text));
    this.listed.add(`[null, ${fields.map(({ text }) => text)}]`);
  }

  private visitClass({ body }: Class, path: Path, name: string): void {
    const fields = new Map<string, string>();
    const add = (key: AnyNode, value: AnyNode | null | undefined): void => {
      const text =
        key.type === "PrivateIdentifier"
          ? this.privateNames.variableFor(key, path)
          : this.keyOf(key);
      fields.set(text, this.field(text, value));
    };
    for (const member of body.body) {
      if (member.type === "PropertyDefinition" && !member.static && !member.computed)
        add(member.key, member.value);
    }
    const constructor = body.body.find(
      (member) => "kind" in member && member.kind === "constructor",
    );
    for (const statement of constructor?.type === "MethodDefinition"
      ? constructor.value.body.body
      : []) {
      const step = statement.type === "ExpressionStatement" && statement.expression;
      if (!step || step.type !== "AssignmentExpression" || step.left.type !== "MemberExpression")
        continue;
      const isField =
        step.left.object.type === "ThisExpression" &&
        (memberName(step.left) || step.left.property.type === "PrivateIdentifier");
      if (isField) add(step.left.property, step.operator === "=" ? step.right : step);
    }
    this.listed.add(`[${name}, ${[...fields.values()]}]`);
  }

  private field(key: string, value: AnyNode | null | undefined): string {
    if (this.isLibrary || (value && !this.isConstant(value))) return `[${key}]`;
    return `[${key}, () => (${value ? this.source(value) : "void 0"})]`;
  }

  private isConstant(value: AnyNode): boolean {
    if (value.end - value.start > MAX_CONSTANT_LENGTH || this.source(value).includes(".#"))
      return false;
    let isConstant = true;
    full(
      value,
      ({ type, start }) => (isConstant &&= CONSTANT.test(type) && !this.variableUses.has(start)),
    );
    return isConstant;
  }

  private keyOf(key: AnyNode): string {
    return JSON.stringify(key.type === "Literal" ? String(key.value) : this.source(key));
  }

  private source({ start, end }: AnyNode): string {
    return this.text.slice(start, end);
  }
}
