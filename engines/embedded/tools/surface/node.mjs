// Prints src/js/surface/node.txt. Give it one binary of each modelled version of Node.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const probe = fileURLToPath(new URL('probe-node.cjs', import.meta.url));
const binaries = process.argv.slice(2);

/** @type {Map<string, Map<string, {kind: string, majors: string[]}>>} */
const owners = new Map();
for (const binary of binaries) {
  /** @param {string[]} args */
  const run = (...args) => execFileSync(binary, ['--no-warnings', ...args], { encoding: 'utf8' });
  const major = run('-p', 'process.versions.node').split('.')[0];
  for (const [owner, members] of Object.entries(JSON.parse(run(probe)))) {
    const known = owners.get(owner) ?? new Map();
    owners.set(owner, known);
    for (const [name, kind] of Object.entries(members)) {
      const member = known.get(name) ?? { kind, majors: [] };
      known.set(name, { kind: member.kind === kind ? kind : 'v', majors: [...member.majors, major] });
    }
  }
}

for (const [owner, members] of [...owners].sort()) {
  const entries = [...members].sort().map(([name, { kind, majors }]) => {
    return `${name}:${kind}${majors.length < binaries.length ? `@${majors}` : ''}`;
  });
  if (entries.length > 0) console.log(owner, entries.join(' '));
}
