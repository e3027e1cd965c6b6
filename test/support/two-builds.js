import { read } from "../../src/index.js";
import { folderWith } from "./files.js";

export const SAMPLES = { master: [1001.5, 1002.5, 1003.5], patched: [1101.5, 1102.5, 1103.5] };

export const eachRun = (made) =>
  Object.entries(SAMPLES).flatMap(([build, rates]) => rates.map((tps, at) => made(build, at + 1, tps)));

/** Reads a folder of `[path, content]` pairs. */
export const readFolder = (entries, options) => read([folderWith(Object.fromEntries(entries))], options);
