// Writes programs out of a list of numbers, for properties of closures and generators.

/** The body of `function* (log, acts, first)`. It logs numbers, and leaves closures in `acts`, which are called in each tick. */
export function programFrom(numbers) {
  let [at, count] = [0, 0];
  const pick = (choices) => choices[numbers[at++ % numbers.length] % choices.length];
  const small = () => pick([0, 1, 2, 3, 7]);
  const fresh = () => `v${count++}x`;

  function expression(scope, depth = 2) {
    const plain = [() => `${small()}`, () => pick(scope.names), () => pick(scope.names)];
    if (depth === 0) return pick(plain)();
    const inner = () => expression(scope, depth - 1);
    const yielding = [
      () => `(yield ${inner()})`,
      () => `(yield ${inner()})`,
      () => `(yield* twice(${inner()}))`,
      () => `((yield* [${inner()}, 5]) ?? 1)`,
    ];
    return pick([
      ...plain,
      () => `(${inner()} ${pick(["+", "-", "^", "&&", "||", "??", ","])} ${inner()})`,
      () => `(${inner()} & 1 ? ${inner()} : ${inner()})`,
      () => `(${pick(scope.mutables)} ${pick(["=", "+=", "^="])} ${inner()})`,
      () => `(box.n ${pick(["=", "-="])} ${inner()})`,
      () => `${pick(scope.mutables)}++`,
      () => `log(${inner()}, ${inner()})`,
      () => `box.add(${inner()}, ...[${inner()}])`,
      () => `({ first, a: ${inner()}, b: ${inner()} }).${pick(["a", "b", "first"])}`,
      () => `\`\${${inner()}}\${${inner()}}\`.length`,
      ...(scope.yields ? yielding : []),
    ])();
  }

  function block(outer, depth, added = {}) {
    const scope = {
      ...outer,
      ...added,
      names: [...outer.names, ...(added.names ?? [])],
      mutables: [...outer.mutables, ...(added.mutables ?? [])],
    };
    return `{\n${Array.from({ length: pick([1, 2, 3, 4]) }, () => statement(scope, depth)).join("\n")}\n}`;
  }

  function statement(scope, depth) {
    const value = () => expression(scope);
    const declare = (write, isMutable) => () => {
      const name = fresh();
      const text = write(name);
      scope.names.push(name);
      if (isMutable) scope.mutables.push(name);
      return text;
    };
    const inClosure = { ...scope, yields: false, jumps: [] };
    const inner = () => expression(inClosure);
    const simple = [
      () => `log(${value()});`,
      () => (scope.yields ? `yield ${value()};` : `log(${value()});`),
      declare((name) => `let ${name} = ${value()};`, true),
      declare(
        (name) => `const ${fresh()} = ${value()}, { ${name} = 4 } = { ${name}: ${value()} };`,
      ),
      () => `acts.push(() => ${inner()});`,
      () =>
        `acts.push(({ by = 1 } = {}) => { ${pick(scope.mutables)} += by; return ${inner()}; });`,
      () => `acts.push(((it) => () => it.get)({ get get() { return ${inner()}; } }));`,
      () =>
        `acts.push(new (class { #own = ${inner()}; act = () => (this.#own += ${inner()}); })().act);`,
      () => `acts.push(function (by) { return by + ${inner()}; }.bind(null, 2));`,
      () =>
        `if (${value()} === 3) ${pick([...scope.jumps, `throw ${small()};`, `return ${small()};`])}`,
    ];
    if (depth === 0) return pick(simple)();
    const body = (added) => block(scope, depth - 1, added);
    const loop = (head) => () => {
      const [name, label] = [fresh(), fresh()];
      return `${label}: ${head(name)} ${body({ names: [name], jumps: [...scope.jumps, `break ${label};`, `continue ${label};`] })}`;
    };
    const [name, noJumps] = [fresh(), { jumps: [] }];
    return pick([
      ...simple,
      () => `if (${value()} & 1) ${body()} else ${body()}`,
      loop((name) => `for (let ${name} = ${value()} & 1; ${name} < 3; ${name}++)`),
      loop(
        (name) =>
          `for (const ${name} of ${pick(["[4, 5]", "new Set([1, 2, 3])", "new Map([[1, 2], [3, 4]]).values()", "twice(3)"])})`,
      ),
      loop((name) => `for (const [, ${name}] of [${value()}, 6].entries())`),
      () => `for (const ${name} in { a: 1, b: 2 }) { log(${name}); ${body()} }`,
      () => `{ let ${name} = 0; while (${name}++ < 2 && ${value()} !== 7) ${body()} }`,
      () => `{ let ${name} = 0; do ${body()} while (${name}++ < 1 && ${value()} !== 7); }`,
      () =>
        `switch (${value()} & 3) { case 0: ${body()} case 1: ${body()} break; default: ${body()} }`,
      () => `try ${body()} catch (${name}) ${body({ names: [name] })}`,
      () => `try ${body(noJumps)} finally ${body()}`,
      () => `try ${body(noJumps)} catch ${body(noJumps)} finally ${body()}`,
      () => `{ acts.push(${name}); function ${name}() ${block(inClosure, 0)} }`,
    ])();
  }

  const top = { names: ["first", "total"], mutables: ["first", "total"], yields: true, jumps: [] };
  return `let total = 0;\nconst box = { n: 0, add(a, b) { return (this.n += a + b); } };\n${block(top, 3)}\n${block(top, 2)}`;
}

/** The source of `start()`, which gives a state, and of `step(state)`, which runs each of the programs for one tick. */
export const runnerOf = (programs) => `
  function* twice(n) { return (yield n) + (yield n + 1); }
  const PROGRAMS = [${programs.map((body) => `function* (log, acts, first) {\n${body}\n}`)}];
  function start() {
    return PROGRAMS.map((program) => {
      const [seen, acts] = [[], []];
      return { seen, acts, script: program((...all) => seen.push(all), acts, 1) };
    });
  }
  function step(runs, tick) {
    for (const { seen, acts, script } of runs) {
      seen.length = 0;
      for (const act of [...acts.slice(0, 6), () => (tick === 9 ? script.return(8) : tick === 12 ? script.throw(2) : script.next(tick % 4))]) {
        try { seen.push(act()); } catch (error) { seen.push(String(error)); }
      }
    }
  }`;
