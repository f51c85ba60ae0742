// Runs a Rust test program. This target has no output: a failing test traps.
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(new Uint8Array(await readFile(process.argv[2])));
const main = /** @type {(argc: number, argv: number) => number} */ (instance.exports.main);
process.exitCode = main(0, 0);
