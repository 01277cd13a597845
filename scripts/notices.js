// Completes the licences that Vite lists, which cover only JavaScript in the bundle and leave out NOTICE files.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';

const TARGET = 'dist/THIRD-PARTY-LICENSES.md';
const OTHERS = {
  assemblyscript: "Its runtime and standard library are compiled into the rope's WebAssembly kernel.",
  'plotly.js-dist-min': 'Each report.html holds a copy, with this licence and the notices of the libraries inside it.',
};

const pathOf = (name, file) => `node_modules/${name}/${file}`;
const read = (name, file) => readFileSync(pathOf(name, file), 'utf8').trim();

const bundled = [...readFileSync(TARGET, 'utf8').matchAll(/^## (\S+) - /gm)].map(([, name]) => name);
for (const [name, use] of Object.entries(OTHERS)) {
  const { version, license } = JSON.parse(read(name, 'package.json'));
  appendFileSync(TARGET, `\n## ${name} - ${version} (${license})\n\n${use}\n\n${read(name, 'LICENSE')}\n`);
}
for (const name of [...bundled, ...Object.keys(OTHERS)]) {
  if (existsSync(pathOf(name, 'NOTICE')))
    appendFileSync(TARGET, `\n## The NOTICE of ${name}\n\n${read(name, 'NOTICE')}\n`);
}
