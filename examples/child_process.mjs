import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const flags = ["--format", "json", "--on-error", "mark", "--skip-lines", "0"];
const child = spawn("croupier", ["showdown", ...flags], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

async function showdown(deal) {
  child.stdin.write(`${deal}\n`);
  return JSON.parse((await answers.next()).value);
}

console.log((await showdown("AhKs|7d2c/Jc9s2h5dQh")).winners); // [ 2 ]
console.log((await showdown("AhAh|7d2c/Jc9s2h5dQh")).error); // Ah appears twice in one hand
child.stdin.end();
