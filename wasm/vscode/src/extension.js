import * as vscode from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";

/** The files that skillvet reads as they are typed. It hears of the rest when they are saved. */
const DOCUMENTS = "**/*.{md,markdown,json,toml,yaml,yml,sh,bash,py,js,mjs,cjs,ts,ps1}";

/** @type {Promise<LanguageClient | undefined>} */
let running = Promise.resolve(undefined);

/**
 * @param {vscode.ExtensionContext} context
 * @returns {import("vscode-languageclient/node").ServerOptions}
 */
function server(context) {
  const command = vscode.workspace.isTrusted && vscode.workspace.getConfiguration("skillvet").get("path", "");
  if (command) return { command, args: ["lsp"] };
  const module = context.asAbsolutePath("dist/skillvet/bin/skillvet.js");
  return { module, args: ["lsp"], transport: TransportKind.stdio };
}

/** @param {vscode.ExtensionContext} context */
export function activate(context) {
  const restart = () => {
    running = deactivate().then(async () => {
      const documentSelector = [{ scheme: "file", pattern: DOCUMENTS }];
      const client = new LanguageClient("skillvet", server(context), { documentSelector });
      // The client tells the user itself why a server did not start.
      return client.start().then(
        () => client,
        () => undefined,
      );
    });
  };
  context.subscriptions.push(
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("skillvet") && restart()),
  );
  restart();
}

export async function deactivate() {
  // A server that does not stop in time is ended by the client.
  await running.then((client) => client?.stop()).catch(() => {});
}
