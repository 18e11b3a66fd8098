import * as vscode from "vscode";
import type { BuildResult } from "../protocol/script";
import type { Fault } from "../protocol/status";
import { toPosition } from "./show-source";
import { uriOf } from "./uris";

/** One game's entries in the Problems view. */
export class Problems {
  private readonly collection = vscode.languages.createDiagnosticCollection();
  private build: Pick<BuildResult, "errors" | "warnings"> = { errors: [], warnings: [] };
  private fault: Fault | undefined;
  // When another program saves, a build can be done before the editor has loaded the new text, and
  // loading it then shifts the marks.
  private readonly listener = vscode.workspace.onDidChangeTextDocument(({ document }) => {
    if (!document.isDirty && this.collection.has(document.uri)) this.publish();
  });

  showBuild({ errors, warnings }: BuildResult): void {
    const hadNone = this.build.errors.length + this.build.warnings.length === 0;
    this.build = { errors, warnings };
    // Each stroke is a build, and the window would work through its markers for each.
    if (!hadNone || errors.length + warnings.length > 0) this.publish();
  }

  showFault(fault: Fault | undefined): void {
    if (fault === this.fault) return;
    this.fault = fault;
    this.publish();
  }

  dispose(): void {
    this.listener.dispose();
    this.collection.dispose();
  }

  private publish(): void {
    const { errors, warnings } = this.build;
    const entries: [vscode.Uri, vscode.Diagnostic[]][] = [];
    const add = (faults: Fault[], severity: vscode.DiagnosticSeverity): void => {
      for (const { message, places } of faults) {
        if (places.length === 0) continue;
        const at = toPosition(places[0]);
        const diagnostic = new vscode.Diagnostic(new vscode.Range(at, at), message, severity);
        diagnostic.source = "Framepull";
        entries.push([uriOf(places[0].file), [diagnostic]]);
      }
    };
    add(this.fault ? [...errors, this.fault] : errors, vscode.DiagnosticSeverity.Error);
    add(warnings, vscode.DiagnosticSeverity.Warning);
    this.collection.clear();
    this.collection.set(entries);
  }
}
