// Fills dist/ with all that the .vsix carries: the bundle, the TextMate grammar and the server's wheel.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";

import { buildSync } from "esbuild";
import which from "which";

const extension = resolve(import.meta.dirname, "..");
const repository = resolve(extension, "../..");
const dist = join(extension, "dist");

function wheelCommand(source) {
  if (which.sync("uv", { nothrow: true })) {
    return ["uv", ["build", "--quiet", "--wheel", "--no-create-gitignore", "--out-dir", dist, source]];
  }
  const python = ["python3", "python"].find((name) => which.sync(name, { nothrow: true }));
  if (!python) {
    throw new Error("Building the server's wheel needs uv, or Python 3.11 or later, on PATH.");
  }
  return [python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", dist, source]];
}

// Built from a copy, because setuptools would pack whatever an earlier build left in the checkout.
function buildWheel() {
  const source = mkdtempSync(join(tmpdir(), "thoughtlint-"));
  const filter = (path) => basename(path) !== "__pycache__" && !path.endsWith(".egg-info");
  try {
    for (const name of ["pyproject.toml", "setup.py", "README.md", "server", "grammars"]) {
      cpSync(join(repository, name), join(source, name), { recursive: true, filter });
    }
    execFileSync(...wheelCommand(source), { stdio: "inherit" });
  } finally {
    rmSync(source, { recursive: true, force: true });
  }
}

rmSync(dist, { recursive: true, force: true });
buildSync({
  entryPoints: [join(extension, "src/extension.ts")],
  outfile: join(dist, "extension.js"),
  bundle: true,
  minify: true,
  keepNames: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
cpSync(join(repository, "grammars/reasoning.tmLanguage.json"), join(dist, "reasoning.tmLanguage.json"));
buildWheel();
