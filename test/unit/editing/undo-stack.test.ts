import assert from "node:assert/strict";
import fc from "fast-check";
import { UndoStack } from "../../../extension/vscode/editors/undo-stack";
import { holds } from "../support/seeded";

describe("the undo stack", () => {
  it("undoes any edits from the last to the first, and redoes them", () => {
    holds(
      fc.property(fc.array(fc.constantFrom("edit", "undo", "redo", "save")), (actions) => {
        const stack = new UndoStack(0);
        let [done, undone, savedDepth] = [[0], [], 1];
        actions.forEach((action, at) => {
          if (action === "edit") {
            stack.push(done.at(-1), at + 1);
            [done, undone] = [[...done, at + 1], []];
          } else if (action === "undo" && done.length > 1) {
            undone.unshift(done.pop());
            assert.equal(stack.undo(), done.at(-1));
          } else if (action === "redo" && undone.length > 0) {
            done.push(undone.shift());
            assert.equal(stack.redo(), done.at(-1));
          } else if (action === "save") {
            stack.save();
            savedDepth = done.length;
          }
          assert.deepEqual([stack.undone, stack.looksSaved], [undone, done.length === savedDepth]);
        });
      }),
      300,
    );
  });

  it("amends only a step that is the newest and is not saved", () => {
    const stack = new UndoStack("first");
    stack.push("first", "a");
    assert.deepEqual([stack.amend("ab"), stack.undo(), stack.redo()], [true, "first", "ab"]);
    stack.push("ab", "other");
    stack.undo();
    assert.equal(stack.amend("abc"), false);
    stack.redo();
    stack.save();
    assert.equal(stack.amend("abc"), false);
  });

  it("keeps a new edit that a redo has crossed", () => {
    const stack = new UndoStack("first");
    stack.push("first", "undone");
    stack.push(stack.undo(), "new");
    assert.deepEqual([stack.redo(), stack.undo(), stack.undo()], ["new", "new", "first"]);
  });
});
