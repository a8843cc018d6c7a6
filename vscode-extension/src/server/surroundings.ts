/** What VS Code knows about where a server may be found. */

import { mkdir } from "node:fs/promises";

import * as vscode from "vscode";

import type { Surroundings } from "./programs";

interface PythonExtension {
  environments: {
    getActiveEnvironmentPath(): unknown;
    resolveEnvironment(path: unknown): Promise<{ executable: { uri?: vscode.Uri } } | undefined>;
    onDidChangeActiveEnvironmentPath: vscode.Event<unknown>;
  };
}

export async function surroundings(context: vscode.ExtensionContext): Promise<Surroundings> {
  const storage = context.globalStorageUri.fsPath;
  await mkdir(storage, { recursive: true });
  const folders = vscode.workspace.workspaceFolders ?? [];
  const untrusted = vscode.workspace.isTrusted ? [] : folders.map((folder) => folder.uri.fsPath);
  const proxy = vscode.workspace.getConfiguration("http").get<string>("proxy");
  const env = { ...(proxy ? { HTTPS_PROXY: proxy } : {}), ...process.env };
  return { storage, env, untrusted, activePython: await activePython().catch(() => undefined) };
}

export async function onDidChangePython(listener: () => void): Promise<vscode.Disposable | undefined> {
  return (await environments())?.onDidChangeActiveEnvironmentPath(listener);
}

async function activePython(): Promise<string | undefined> {
  const known = await environments();
  return (await known?.resolveEnvironment(known.getActiveEnvironmentPath()))?.executable.uri?.fsPath;
}

async function environments(): Promise<PythonExtension["environments"] | undefined> {
  // A workspace can choose its interpreter, so an untrusted one is not asked.
  if (!vscode.workspace.isTrusted) return undefined;
  try {
    return (await vscode.extensions.getExtension<PythonExtension>("ms-python.python")?.activate())?.environments;
  } catch {
    return undefined;
  }
}
