import { total } from "../../base/collections.js";
import { amount, count, list } from "../../base/phrases.js";
import { mainStretch } from "../../model/log-series.js";
import { note } from "../../model/notes.js";
import type { Note } from "../../model/schema/dataset.js";
import type { LogDigest } from "../../model/schema/log-digest.js";
import { confirmable } from "../pins.js";

/** Threads are numbered from 0, whose file has no suffix, so a gap shows. A missing last one does not. */
function missingThreads(files: readonly string[]): number[] {
  const threads = new Set(files.map((file) => Number(/[a-z]\.\d{2,}\.(\d{1,3})(?:\.gz)?$/.exec(file)?.[1] ?? 0)));
  return Array.from({ length: Math.max(...threads) }, (_, thread) => thread).filter((thread) => !threads.has(thread));
}

/** The length of the first pause in which no transaction was under way. After a stall, one has waited as long. */
function idlePause(digest: LogDigest): number | undefined {
  const { epoch, firstUs, lastUs, latencyMaxUs, failed, transactions } = digest.seconds;
  if (digest.kind === "aggregate" || digest.sampled || digest.rateLimited) return undefined;
  const stretch = mainStretch(digest);
  for (const i of stretch.slice(1)) {
    const pause = (epoch[i] ?? 0) - (epoch[i - 1] ?? 0) + ((firstUs[i] ?? 0) - (lastUs[i - 1] ?? 0)) / 1e6;
    const waited = Math.max(latencyMaxUs[i] ?? 0, latencyMaxUs[i + 1] ?? 0) / 1e6;
    if (pause >= 1 && waited < pause / 2 && !failed[i] && (transactions[i] ?? 0) + (transactions[i + 1] ?? 0) > 10)
      return pause;
  }
  return undefined;
}

/** What a log cannot say, and the signs that it is not one whole run. */
export function logNotes({ digest, file }: { digest: LogDigest; file: string }): Note[] {
  const notes: Note[] = [];
  if (digest.malformed > 0) {
    notes.push(
      note(
        "malformed-lines",
        `${count(digest.malformed, "malformed line")} of ${file} left out; this is the first.`,
        "Check that nothing else wrote to the file.",
        digest.firstMalformed,
      ),
    );
  }
  const { transactions } = digest.seconds;
  const stray = total(transactions, (n) => n) - total(mainStretch(digest), (i) => transactions[i] ?? 0);
  if (stray > 0) {
    const message = `${count(stray, "transaction")} of ${file} lie far from the rest in time. They count, but do not lengthen the run.`;
    notes.push(note("malformed-lines", message, "Check the clock, and that the file holds one run.", { file }));
  }
  const missing = missingThreads(digest.files);
  if (missing.length > 0) {
    const message = `The log of thread ${list(missing.map(String))} is missing beside ${file}, so the counts and the tps are too low.`;
    notes.push(note("partial-log", message, "Pass all files of the pgbench process, or their folder.", { file }));
  }
  const pause = idlePause(digest);
  if (pause !== undefined) {
    const message = `For ${amount(pause)} s no transaction of ${file} was under way. It was taken for one run, with the pause in its tps.`;
    notes.push(confirmable(message, "If it joins several runs, pass each run's files apart.", { file }));
  }
  if (digest.sampled) {
    const message =
      "A log is a sample (--sampling-rate): its percentiles are estimates, its counts and maximum are the sample's, and it gives no tps.";
    notes.push(note("partial-log", message, "Keep pgbench's summary beside it for the tps.", { file }));
  }
  if (digest.kind === "aggregate") {
    const message =
      "An aggregate log gives no percentiles, lacks its last interval, and shows failures only with --failures-detailed.";
    notes.push(note("partial-log", message, "For percentiles, log without --aggregate-interval.", { file }));
  }
  return notes;
}
