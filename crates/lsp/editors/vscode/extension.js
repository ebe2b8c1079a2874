// Starts `pacproof lsp` for the papers and specs that are open.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/**
 * @param {import("vscode").ExtensionContext} context
 * @returns {Promise<void>}
 */
exports.activate = async (context) => {
  const settings = workspace.getConfiguration("pacproof");
  const server = { command: settings.get("path", "pacproof"), args: ["lsp", ...settings.get("arguments", [])] };
  const documentSelector = [{ scheme: "file", pattern: "**/*.{tex,ltx,sty,cls,md,markdown,yaml,yml,pacproof}" }];
  const client = new LanguageClient("pacproof", server, { documentSelector });
  context.subscriptions.push(client);
  await client.start();
};
