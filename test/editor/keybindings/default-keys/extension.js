// Writes the window's default keybindings, those of extensions included, into its workspace.
const vscode = require("vscode");

exports.activate = async () => {
  const source = vscode.Uri.parse("vscode://defaultsettings/keybindings.json");
  const text = (await vscode.workspace.openTextDocument(source)).getText();
  const file = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, "default-keys.json");
  await vscode.workspace.fs.writeFile(file, Buffer.from(text));
};
