/** The wheel that the extension carries, installed into an environment of its own. */

import { createHash } from "node:crypto";
import * as fs from "node:fs/promises";
import * as path from "node:path";

import * as vscode from "vscode";

import { type Attempts, Cancelled, type Way } from "./attempts";
import { findPrograms, inEnvironment } from "./locate";
import { type Outcome, type Program, run, START_TIMEOUT_MS, withProgress } from "./program";

const PYTHONS = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];
/** Prints which Python it is, or says why it will not do. Debian's `venv` lacks the `ensurepip` that it needs. */
const PROBE = `
import os, sys
if sys.version_info < (3, 11):
    sys.exit("It is Python %d.%d, and 3.11 or later is needed." % sys.version_info[:2])
try:
    import ensurepip, venv
except ImportError:
    sys.exit("It cannot make an environment. Install its venv module (python3-venv on Debian and Ubuntu).")
print(os.path.realpath(sys.executable))
`;
const PREFIX = "server-";
const SCRATCH_PREFIX = "installing-";
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

type Step = readonly [program: Program, ...args: string[]];
/** The command that makes an environment, and the one that then installs in it. */
type Installer = (environment: string) => readonly [create: Step, install: Step];

// -I keeps the current folder and PYTHONPATH out of the imports.
function pythonOf(environment: string, ...args: string[]): Program {
  return { path: inEnvironment(environment, "python"), args: ["-I", ...args] };
}

// Run as a module, because a script would name the folder that the environment was made in, and it is then moved.
function serverOf(environment: string): Program {
  return pythonOf(environment, "-m", "thoughtlint");
}

function withUv(uv: Program): Installer {
  return (environment) => [
    [uv, "venv", "--no-project", "--python", ">=3.11", environment],
    [uv, "pip", "install", "--compile-bytecode", "--python", pythonOf(environment).path],
  ];
}

function withPip(python: Program): Installer {
  return (environment) => [
    [python, "-I", "-m", "venv", environment],
    [pythonOf(environment), "-m", "pip", "install", "--no-input", "--disable-pip-version-check"],
  ];
}

export class CarriedServer {
  private readonly storage: string;
  private readonly dist: string;
  /** Every dependency, at the version and with the hashes of the lock that the extension was built from. */
  private readonly pins: string;

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.storage = context.globalStorageUri.fsPath;
    this.dist = context.asAbsolutePath("dist");
    this.pins = path.join(this.dist, "requirements.txt");
  }

  /** Installs on first use, and again when what we carry has changed or its Python has gone. Nothing if that fails. */
  async program(attempts: Attempts): Promise<Program | undefined> {
    const wheel = await this.wheel();
    const digest = createHash("sha256")
      .update(await fs.readFile(wheel))
      .update(await fs.readFile(this.pins))
      .digest("hex");
    const environment = path.join(this.storage, PREFIX + digest.slice(0, 12));
    if (await this.works(environment)) {
      return serverOf(environment);
    }
    return attempts.first(await this.waysToInstall((installer) => this.install(installer, wheel, environment)));
  }

  private async wheel(): Promise<string> {
    const name = (await fs.readdir(this.dist)).find((file) => file.endsWith(".whl"));
    if (!name) {
      throw new Error("It is missing. Install the extension again.");
    }
    return path.join(this.dist, name);
  }

  private ask(program: Program, ...args: string[]): Promise<Outcome> {
    return run(program, args, { cwd: this.storage, timeout: START_TIMEOUT_MS });
  }

  private async works(environment: string): Promise<boolean> {
    return (await this.ask(serverOf(environment), "--version")).succeeded;
  }

  /** With uv, and then with each Python, once however many names it has. */
  private async waysToInstall(install: (installer: Installer) => Promise<Program>): Promise<Way<Program>[]> {
    const [uvs, pythons] = await Promise.all([findPrograms("uv"), findPrograms(...PYTHONS)]);
    if (uvs.length + pythons.length === 0) {
      throw new Error("It needs Python 3.11 or later, or uv, and neither is on PATH.");
    }
    const tried = new Set<string>();
    const withPython = async (python: Program) => {
      const { succeeded, stdout: identity, stderr } = await this.ask(python, "-I", "-c", PROBE);
      if (!succeeded) {
        throw new Error(stderr);
      }
      const isNew = !tried.has(identity);
      tried.add(identity);
      return isNew ? install(withPip(python)) : undefined;
    };
    return [
      ...uvs.map((uv) => ({ name: `Installing with ${uv.path}`, attempt: () => install(withUv(uv)) })),
      ...pythons.map((python) => ({ name: `Installing with ${python.path}`, attempt: () => withPython(python) })),
    ];
  }

  /** Works in a scratch folder, so that another window never finds half an environment. */
  private async install(installer: Installer, wheel: string, environment: string): Promise<Program> {
    const scratch = await fs.mkdtemp(path.join(this.storage, SCRATCH_PREFIX));
    try {
      const [create, install] = installer(scratch);
      await this.perform([
        create,
        [...install, "--no-deps", "-r", this.pins],
        [...install, "--no-deps", wheel],
        [serverOf(scratch), "--version"],
      ]);
      const anotherWindowWasFirst = await this.works(environment);
      if (!anotherWindowWasFirst) {
        await this.removeEarlierInstalls();
        await fs.rename(scratch, environment);
      }
      return serverOf(environment);
    } finally {
      await fs.rm(scratch, { recursive: true, force: true });
    }
  }

  private async perform(steps: Step[]): Promise<void> {
    const title = "Installing the thoughtlint server. This downloads its Python dependencies, once.";
    this.log.info(title);
    await withProgress(title, async (signal) => {
      for (const [program, ...args] of steps) {
        const outcome = await run(program, args, { cwd: this.storage, signal });
        this.log.info([program.path, ...program.args, ...args].join(" "), `\n${outcome.stdout}${outcome.stderr}`);
        if (!outcome.succeeded) {
          throw signal.aborted ? new Cancelled() : new Error(outcome.stderr);
        }
      }
    });
  }

  /** Older servers, and what is left of an install whose window was closed. */
  private async removeEarlierInstalls(): Promise<void> {
    const removals = (await fs.readdir(this.storage)).map(async (name) => {
      const folder = path.join(this.storage, name);
      const age = Date.now() - (await fs.stat(folder)).mtimeMs;
      if (name.startsWith(PREFIX) || (name.startsWith(SCRATCH_PREFIX) && age > ABANDONED_AFTER_MS)) {
        await fs.rm(folder, { recursive: true });
      }
    });
    // On Windows one that is still running cannot be removed; the next install takes it.
    await Promise.allSettled(removals);
  }
}
