// Times all cases in rotation, keeps the fastest turn of each, and prints ours over the best other.
import { readFile } from "node:fs/promises";
import init, { cases } from "./pkg/bench.js";

const TURNS = 30;
const TARGET = 0.5;

await init({ module_or_path: await readFile(new URL("pkg/bench_bg.wasm", import.meta.url)) });

/** Microseconds on the CPU, so that a long turn is not charged for other programs. */
function cpuTime() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

const timed = cases().map((one) => ({ one, name: one.name(), micros: Infinity }));
for (let turn = 0; turn < TURNS; turn++) {
  for (const entry of timed) {
    const start = cpuTime();
    const count = entry.one.run();
    entry.micros = Math.min(entry.micros, (cpuTime() - start) / count);
  }
}

const missed = [];
console.log("| case | µs | fastest other crate | µs | ratio |\n|---|--:|---|--:|--:|");
for (const ours of timed.filter(({ name }) => name.endsWith("/pqseal"))) {
  const prefix = ours.name.slice(0, -"pqseal".length);
  const others = timed.filter((entry) => entry !== ours && entry.name.startsWith(prefix));
  const [best] = others.sort((a, b) => a.micros - b.micros);
  const ratio = ours.micros / best.micros;
  const cells = [prefix.slice(0, -1), ours.micros.toFixed(1), best.name.slice(prefix.length)];
  cells.push(best.micros.toFixed(1), ratio.toFixed(2));
  console.log(`| ${cells.join(" | ")} |`);
  if (ratio > TARGET) missed.push(cells[0]);
}
console.error(`\nAbove the target of ${TARGET}: ${missed.join(", ") || "none"}`);
