// The shapes that the server sends. docs/interface.md describes them.

interface Step {
  kind: "say" | "silence" | "bell" | "reflect" | "poll" | "journal";
  text?: string;
  note?: string;
  section?: string;
  seconds?: number | null;
  max_seconds?: number;
  strikes?: number;
  options?: string[];
  planned?: number;
}

interface Slot {
  step: number;
  starts: number;
  ends: number | null;
  strikes?: number[];
}

interface Snapshot {
  revision: number;
  now: number;
  state: "lobby" | "running" | "held" | "finished" | "ended";
  step: number | null;
  schedule: Slot[];
  held_at: number | null;
  open: number[];
  closed: number[];
}

interface Welcome {
  pass: string;
  title: string;
  minimum: number;
  delete_after_days: number | null;
  steps: Step[];
}

interface Refusal {
  error: string;
  message: string;
  steps?: number[];
}

interface Counts {
  phones: number;
  answers: Record<string, number>;
}

/** Where a room stands at one moment. `left` is in milliseconds, and null for a step with no length. */
interface Place {
  slot: Slot;
  left: number | null;
  held: boolean;
}
