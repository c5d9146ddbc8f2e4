// Starts `rulewright lsp`, which does all the work.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// The server leaves alone any of these that is no part of a game.
const documentSelector = [{ scheme: "file", pattern: "**/*.{yaml,yml,csv,tsv,txt}" }];
let client;

async function start() {
  const command = vscode.workspace.getConfiguration("rulewright").get("path");
  client = new LanguageClient("rulewright", "Rulewright", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    const message = `"${command}" could not be started. Install Rulewright, or give the path of its program.`;
    if (await vscode.window.showErrorMessage(message, "Give the path")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "rulewright.path");
    }
  }
}

async function stop() {
  if (client?.isRunning()) await client.dispose();
}

async function restart() {
  await stop();
  await start();
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("rulewright.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("rulewright.path") && restart()),
  );
  start();
};
exports.deactivate = stop;
