import { createInterface } from "node:readline";
import { value } from "./evaluator.mjs";

for await (const line of createInterface({ input: process.stdin })) {
  console.log(value(line.split(" ")));
}
