// Compiles assembly/ to WebAssembly, once for each precision, unless that is done already.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (path) => readFileSync(root + path, 'utf8');
const TARGET = 'src/sim/kernel/binaries.ts';
const SOURCES = [
  'scripts/build-kernel.js',
  'src/sim/kernel/layout.ts',
  'node_modules/assemblyscript/package.json',
  ...readdirSync(`${root}assembly`).map((name) => `assembly/${name}`),
];

async function compile(isSingle) {
  const asc = await import('assemblyscript/asc');
  // The compiler looks for a vector's operators in this file of its library, which has none.
  asc.libraryFiles.vector = read('assembly/operators.ts');
  let binary;
  // Warning 112 is about vectors that cross into JavaScript, and none does.
  const flags = `--disableWarning 112 -O3 --noAssert --runtime stub --enable simd --use abort= --use SINGLE=${Number(isSingle)}`;
  // With --debug, profiles name the kernel's functions. It is optimised all the same.
  const words = ['assembly/index.ts', '--baseDir', root, '-o', 'kernel.wasm', '--debug', ...flags.split(' ')];
  const { error } = await asc.main(words, {
    stderr: process.stderr,
    writeFile: (_, contents) => {
      binary = contents;
    },
  });
  if (error) throw error;
  return Buffer.from(binary).toString('base64');
}

const heading = `// Made from assembly/ by scripts/build-kernel.js: ${createHash('sha256').update(SOURCES.map(read).join()).digest('hex')}`;
if (!existsSync(root + TARGET) || !read(TARGET).startsWith(heading)) {
  const binaries = JSON.stringify({ single: await compile(true), double: await compile(false) });
  writeFileSync(
    root + TARGET,
    `${heading}\nexport const BINARIES: { single: string; double: string } = ${binaries};\n`,
  );
}
