// The browser's own shapes. What the server sends and takes is in generated/types.d.ts.

/** How screens treat one kind of step. */
interface Kind<S extends Step> {
  /** Whether darkened phones wake for it. */
  needsEyes: boolean;
  /** Null if nobody writes or chooses here. With "chosen", the writer says who may read it. */
  answer: { goesTo: "chosen" | "totals" | "score" | "cloud" | "phone"; field(step: S): Field } | null;
  /** An activity or a break. It is counted in minutes, can run over, and is led from its notes. */
  isTimeBox?: boolean;
  /** Whether, with no length, it lasts for as long as the facilitator likes. */
  canBeUntimed?: boolean;
  /** Whether quiet screens show it. They show whatever has an answer, too. */
  showsWhenQuiet?: boolean;
  /** The id of the picture that screens show. */
  picture?(step: S, before: Step | undefined): string | undefined;
  /** What screens show by the ring, if not the caption that its template has for this phase. */
  caption?(captions: DOMStringMap, place: Place): string | undefined;
  /** What screens show, if not the step's own words. */
  words?(step: S, before: Step | undefined): string | undefined;
  /** What is listed under the words. */
  choices?(step: S): string[];
  /** The length that the editor lets the teacher type over. */
  editableSeconds?(step: S): number | null;
}

/** The input on a phone's card. */
interface Field {
  element: HTMLElement;
  read(): Entry;
  show(content: Entry, readOnly: boolean): void;
}

/** What a person has put into a field. */
interface Entry {
  text?: string;
  choice?: number;
  ratings?: (number | null)[];
  score?: number;
}

/** A step as the console and the editor are given it. `planned` is in milliseconds. */
type DescribedStep = Step & { name: string; label: string; planned: number };

/** A text, and the saved version that it is or was based on. */
interface Versioned {
  text: string;
  version: number | string;
}

interface Refusal {
  error: string;
  message: string;
  field?: string;
  steps?: number[];
  newer?: Versioned;
  can_download?: boolean;
}

/** Where a room stands at one moment. `left` is in milliseconds, and null for a step with no length. */
interface Place {
  slot: Slot;
  left: number | null;
  held: boolean;
}

/** What an audio worklet has around it. */
declare class AudioWorkletProcessor {
  port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

/** The bundler turns the import of a video into its address. */
declare module "*.mp4" {
  const url: string;
  export default url;
}

/** What a page needs in order to seal a call: the server's public key, and its time. */
interface SealTerms {
  key: string;
  now: number;
}
