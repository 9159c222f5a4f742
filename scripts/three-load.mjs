// Times three.js parsing a .glb file, to set beside BenchmarkLoad in package model.
//
//   npm install --prefix /tmp/three three@0.188.0
//   node scripts/three-load.mjs /tmp/three/node_modules/three MODEL.glb
//
// It favours three.js: the file is already in memory, and Node has no image decoder, so textures
// are skipped. Madang's figure includes both.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const [three, file] = process.argv.slice(2);
if (!file) {
	console.error('usage: node three-load.mjs THREE_FOLDER MODEL.glb');
	process.exit(2);
}
const { GLTFLoader } = await import(pathToFileURL(path.resolve(three, 'examples/jsm/loaders/GLTFLoader.js')));
const withoutTextures = () => ({ name: 'without_textures', loadTexture: async () => null });
const bytes = new Uint8Array(fs.readFileSync(file)).buffer;

const runs = [];
for (let i = 0; i < 21; i++) {
	const start = performance.now();
	await new GLTFLoader().register(withoutTextures).parseAsync(bytes, '');
	runs.push(performance.now() - start);
}
const [first, ...warm] = runs.map((ms) => Number(ms.toFixed(1)));
warm.sort((a, b) => a - b);
console.log(JSON.stringify({ file: path.basename(file), first_ms: first, warm_ms_median: warm[warm.length / 2], warm_ms_best: warm[0] }));
