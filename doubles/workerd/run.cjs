// Runs a program under `workerd test`, which opens no socket. The worker can reach no address either.
const { spawnSync } = require('node:child_process');
const { mkdtempSync, readdirSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { basename, dirname, join, relative } = require('node:path');
const { default: workerd, compatibilityDate } = require('workerd');

/** What workerd says when a request is waiting, and nothing is left that could wake it. */
const IDLE = "your Worker's code had hung";

const program = process.argv[2];
// loopcheck removes its temporary folder when the run ends.
const folder = mkdtempSync(join(tmpdir(), 'workerd-'));

/** @type {(name: string, kind: 'esModule' | 'text', file: string) => string} */
const embed = (name, kind, file) =>
  `(name = ${JSON.stringify(name)}, ${kind} = embed ${JSON.stringify(relative(folder, file))})`;

/** The program, and the modules beside it that it may import. */
function modules() {
  const neighbours = readdirSync(dirname(program)).filter((name) => /\.m?js$/.test(name));
  return neighbours.map((name) => embed(name, 'esModule', join(dirname(program), name)));
}

const isModule = program.endsWith('.mjs');
const entry = isModule
  ? `(name = "module", text = ${JSON.stringify(basename(program))})`
  : embed('script', 'text', program);
const config = join(folder, 'config.capnp');
writeFileSync(
  config,
  `using Workerd = import "/workerd/workerd.capnp";
  const config :Workerd.Config = (services = [
    (name = "internet", network = (allow = [])),
    (name = "main", worker = (
      compatibilityDate = "${compatibilityDate}",
      modules = [${[embed('loopcheck', 'esModule', join(__dirname, 'worker.mjs')), ...(isModule ? modules() : [])]}],
      bindings = [${entry}, (name = "evaluator", unsafeEval = void)],
    )),
  ]);`,
);

const { stderr, error } = spawnSync(workerd, ['test', '--experimental', config], {
  stdio: ['ignore', 'inherit', 'pipe'],
  encoding: 'utf8',
});
if (error) throw error;
process.stderr.write(stderr);
process.exitCode = stderr.includes(IDLE) ? 0 : 1;
