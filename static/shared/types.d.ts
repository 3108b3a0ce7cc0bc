// The shapes that the server sends. docs/interface.md describes them.

interface Step {
  kind: "say" | "silence" | "bell" | "reflect" | "poll" | "journal" | "pairs";
  text?: string;
  note?: string;
  section?: string;
  seconds?: number | null;
  max_seconds?: number;
  strikes?: number;
  speakers?: number;
  options?: string[];
  planned?: number;
}

interface Slot {
  step: number;
  starts: number;
  ends: number | null;
  strikes?: number[];
  phase?: string;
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
  erased: number[];
  added: (Step & { step: number })[];
  detour: { last: number; returns_to: number | null } | null;
  showing: Showing | null;
  rung_at: number | null;
  locked: boolean;
  dimmed: boolean;
  blanked: boolean;
  check_ins: boolean;
  help_contact: string;
}

interface Showing {
  step: number;
  text: string | null;
  totals: number[] | null;
}

interface Welcome {
  language: string;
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
  check_ins?: { id: string; name: string }[];
}

/** Where a room stands at one moment. `left` is in milliseconds, and null for a step with no length. */
interface Place {
  slot: Slot;
  left: number | null;
  held: boolean;
}
