import { readFile } from "node:fs/promises";
import init, { publicKey, sign, verify } from "./pkg/signatures.js";

// In a browser this is `await init()`, which fetches the module.
await init({ module_or_path: await readFile(new URL("pkg/signatures_bg.wasm", import.meta.url)) });

const seed = crypto.getRandomValues(new Uint8Array(32));
const message = new TextEncoder().encode("release 1.0");
const signature = sign(seed, message);

verify(publicKey(seed), message, signature); // throws unless it is valid
console.log(`verified ${signature.length} bytes`);
