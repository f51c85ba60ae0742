// The example agrees with files that the `pqseal` program wrote, and refuses what is wrong.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import "./main.mjs";
import { publicKey, sign, verify } from "./pkg/signatures.js";

/** @param {string} name */
const stored = (name) =>
  new Uint8Array(readFileSync(new URL(`../../crates/cli/tests/stored/${name}`, import.meta.url)));

const [key, message, signature] = ["ml-dsa-65.raw", "message", "ml-dsa-65.sig"].map(stored);
// The seed ends the DER of the private key.
const pem = new TextDecoder().decode(stored("ml-dsa-65.key"));
const seed = Buffer.from(pem.replace(/-----.*-----/g, ""), "base64").subarray(-32);

test("the seed gives the stored key, and signs under it", () => {
  assert.deepEqual(publicKey(seed), key);
  verify(key, message, sign(seed, message));
});

test("only the signed message verifies", () => {
  verify(key, message, signature);
  assert.throws(() => verify(key, message.subarray(1), signature), /signature/);
});

test("a wrong length is an error that names its part", () => {
  assert.throws(() => verify(key.subarray(1), message, signature), /key/);
  assert.throws(() => verify(key, message, new Uint8Array()), /signature/);
  assert.throws(() => sign(seed.subarray(1), message), /32 bytes/);
});
