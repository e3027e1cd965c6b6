import type { PlacedBlock } from "./block.js";
import { parseCommand } from "./shell.js";

/** Where a log shows no commands, a stopwatch's report may name the one whose output stands right above it. */
export function withTimedCommands(blocks: readonly PlacedBlock[]): readonly PlacedBlock[] {
  const timedAt = (at: number): string | undefined => {
    const block = blocks[at];
    return block?.kind === "output" ? block.runs[0]?.timed : undefined;
  };
  if (!blocks.some((_, at) => timedAt(at)) || blocks.some((block) => block.kind === "shell" && block.command))
    return blocks;
  // A command holds until the next, and must not reach an output that was not timed.
  if (blocks.some(({ kind }, at) => kind === "output" && !timedAt(at) && !timedAt(at + 1))) return blocks;
  return blocks.flatMap((block, at): PlacedBlock[] => {
    const timed = timedAt(at + 1);
    const command = timed ? parseCommand(`$ ${timed}`, blocks[at + 1]?.lines[0]?.number ?? 0) : undefined;
    return command && block.kind === "output" && command.tool === block.runs[0]?.run.tool
      ? [{ kind: "shell", text: command.text, command, lines: [] }, block]
      : [block];
  });
}
