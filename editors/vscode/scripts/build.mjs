// Fills dist/ with all that the .vsix carries: the bundle, the TextMate grammar, the server's wheel and its pins.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";

import { buildSync } from "esbuild";
import which from "which";

const extension = resolve(import.meta.dirname, "..");
const repository = resolve(extension, "../..");
const dist = join(extension, "dist");

// Only uv reads the lock. Without one on PATH, pip fetches one for this build.
function uvCommand(scratch) {
  if (which.sync("uv", { nothrow: true })) {
    return "uv";
  }
  const python = ["python3", "python"].find((name) => which.sync(name, { nothrow: true }));
  if (!python) {
    throw new Error("Building the server needs uv, or Python 3.11 or later, on PATH.");
  }
  execFileSync(python, ["-m", "pip", "install", "--quiet", "--target", scratch, "uv"], { stdio: "inherit" });
  return which.sync("uv", { path: [join(scratch, "bin"), join(scratch, "Scripts")].join(delimiter) });
}

// Built from a copy, because setuptools would pack whatever an earlier build left in the checkout.
function buildServer() {
  const scratch = mkdtempSync(join(tmpdir(), "thoughtlint-"));
  const source = join(scratch, "source");
  const filter = (path) => basename(path) !== "__pycache__" && !path.endsWith(".egg-info");
  try {
    for (const name of ["pyproject.toml", "setup.py", "README.md", "server", "grammars"]) {
      cpSync(join(repository, name), join(source, name), { recursive: true, filter });
    }
    if (existsSync(join(repository, "uv.lock"))) {
      cpSync(join(repository, "uv.lock"), join(source, "uv.lock"));
    }
    const program = uvCommand(join(scratch, "uv"));
    const uv = (...args) => execFileSync(program, [...args, "--quiet"], { cwd: source, stdio: "inherit" });
    uv("build", "--wheel", "--no-create-gitignore", "--out-dir", dist);
    // The lock covers every Python and platform. The export has versions, markers and hashes, and names no registry.
    uv("export", "--no-dev", "--no-emit-project", "--no-header", "--output-file", join(dist, "requirements.txt"));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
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
buildServer();
