/** A stretch of the editor's text, and how it was read. */
interface Piece {
  kind: Step["kind"] | "title" | "credit" | "section" | "note";
  text: string;
  line: number;
  steps: Step[];
  remarks: { at: number; line: number; message: string; seconds: number | null }[];
}

interface Edit {
  do: string;
  piece?: number;
  kind?: string;
  at?: number;
  seconds?: number;
  minutes?: number;
}
