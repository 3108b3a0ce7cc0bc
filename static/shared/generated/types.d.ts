// Written by `make generate` from the Python source. Do not edit.

type Step =
  | SayStep
  | SilenceStep
  | BellStep
  | ReflectStep
  | PollStep
  | JournalStep
  | PairsStep
  | ActivityStep
  | RecessStep
  | WordStep
  | ScaleStep
  | PictureStep;

type Command =
  | StartCommand
  | NextCommand
  | BackCommand
  | GotoCommand
  | HoldCommand
  | ResumeCommand
  | ExtendCommand
  | SkipCommand
  | AdjustCommand
  | GroundCommand
  | AskCommand
  | ReturnCommand
  | CloseCommand
  | EndCommand
  | ShowCommand
  | RingCommand
  | LockCommand
  | DimCommand
  | BlankCommand
  | OfferCheckInsCommand
  | SetHelpContactCommand
  | SetWallLanguageCommand
  | OfferWiFiCommand;

interface SayStep {
  kind: "say";
  text?: string;
  note?: string;
  section?: string;
  pace?: "led" | "timed" | null;
}

interface SilenceStep {
  kind: "silence";
  text?: string;
  note?: string;
  section?: string;
  pace?: "led" | "timed" | null;
  seconds?: number | null;
  max_seconds?: number | null;
  locked?: boolean;
}

interface BellStep {
  kind: "bell";
  text?: string;
  note?: string;
  section?: string;
  pace?: "led" | "timed" | null;
  strikes: number;
}

interface ReflectStep {
  kind: "reflect";
  text?: string;
  note?: string;
  section?: string;
  pace?: "led" | "timed" | null;
}

interface PollStep {
  kind: "poll";
  text?: string;
  note?: string;
  section?: string;
  pace?: "led" | "timed" | null;
  options: Array<string>;
}

interface JournalStep {
  kind: "journal";
  text?: string;
  note?: string;
  section?: string;
  pace?: "led" | "timed" | null;
}

interface PairsStep {
  kind: "pairs";
  text?: string;
  note?: string;
  section?: string;
  pace?: "led" | "timed" | null;
  seconds: number;
  max_seconds?: number | null;
  speakers: number;
}

interface ActivityStep {
  kind: "activity";
  text?: string;
  note?: string;
  section?: string;
  pace?: "led" | "timed" | null;
  seconds?: number | null;
}

interface RecessStep {
  kind: "recess";
  text?: string;
  note?: string;
  section?: string;
  pace?: "led" | "timed" | null;
  seconds: number;
}

interface WordStep {
  kind: "word";
  text?: string;
  note?: string;
  section?: string;
  pace?: "led" | "timed" | null;
}

interface ScaleItem {
  text: string;
  reversed: boolean;
}

interface ScaleStep {
  kind: "scale";
  text?: string;
  note?: string;
  section?: string;
  pace?: "led" | "timed" | null;
  low: number;
  high: number;
  labels: Array<string>;
  items: Array<ScaleItem>;
}

interface PictureStep {
  kind: "picture";
  text?: string;
  note?: string;
  section?: string;
  pace?: "led" | "timed" | null;
  picture: string;
}

interface StartCommand {
  revision?: number | null;
  do: "start";
}

interface NextCommand {
  revision?: number | null;
  from?: number | null;
  do: "next";
}

interface BackCommand {
  revision?: number | null;
  from?: number | null;
  do: "back";
}

interface GotoCommand {
  revision?: number | null;
  do: "goto";
  step: number;
}

interface HoldCommand {
  revision?: number | null;
  do: "hold";
}

interface ResumeCommand {
  revision?: number | null;
  do: "resume";
}

interface ExtendCommand {
  revision?: number | null;
  do: "extend";
  seconds?: number;
  during?: number | null;
}

interface SkipCommand {
  revision?: number | null;
  step: number;
  do: "skip";
  on?: boolean;
}

interface AdjustCommand {
  revision?: number | null;
  step: number;
  do: "adjust";
  seconds: number;
}

interface GroundCommand {
  revision?: number | null;
  do: "ground";
}

interface AskCommand {
  revision?: number | null;
  do: "ask";
  text: string;
  options?: Array<string>;
}

interface ReturnCommand {
  revision?: number | null;
  do: "return";
  to_script?: boolean;
}

interface CloseCommand {
  revision?: number | null;
  do: "close";
  step: number;
  erase?: boolean;
}

interface EndCommand {
  revision?: number | null;
  do: "end";
  erase?: boolean;
}

interface ShowCommand {
  revision?: number | null;
  do: "show";
  on?: boolean;
  step?: number | null;
  card?: string | null;
  turn?: "first" | "next" | "previous" | null;
}

interface RingCommand {
  revision?: number | null;
  do: "ring";
}

interface LockCommand {
  revision?: number | null;
  do: "lock";
  on?: boolean;
}

interface DimCommand {
  revision?: number | null;
  do: "dim";
  on?: boolean;
}

interface BlankCommand {
  revision?: number | null;
  do: "blank";
  on?: boolean;
}

interface OfferCheckInsCommand {
  revision?: number | null;
  do: "check_ins";
  on?: boolean;
}

interface SetHelpContactCommand {
  revision?: number | null;
  do: "help_contact";
  text?: string;
}

interface SetWallLanguageCommand {
  revision?: number | null;
  do: "wall_language";
  language?: string;
}

interface WiFi {
  name: string;
  password?: string;
}

interface OfferWiFiCommand {
  revision?: number | null;
  do: "wifi";
  network?: WiFi | null;
}

interface Slot {
  step: number;
  starts: number;
  ends: number | null;
  strikes?: Array<number>;
  phase?: string;
}

interface Detour {
  first: number;
  last: number;
  returns_to: number | null;
  grounding: boolean;
}

interface WordCount {
  text: string;
  count: number;
}

interface Showing {
  step: number;
  text: string | null;
  totals: Array<number> | null;
  words?: Array<WordCount>;
  turn?: Array<number>;
}

interface Snapshot {
  revision: number;
  now: number;
  state: "lobby" | "running" | "held" | "finished" | "ended";
  step: number | null;
  schedule: Array<Slot>;
  finishes_at: number | null;
  held_at: number | null;
  activity_ends: number | null;
  open: Array<number>;
  closed: Array<number>;
  erased: Array<number>;
  added: Array<Step & { step: number }>;
  detour: Detour | null;
  showing: Showing | null;
  turning: number | null;
  rung_at: number | null;
  locked: boolean;
  dimmed: boolean;
  blanked: boolean;
  blank_revision: number;
  wall_language: string;
  wifi: boolean;
  wall_revision: number;
  check_ins: boolean;
  help_contact: string;
  started_at: number | null;
  skipped: Array<number>;
  skipped_from: number | null;
  stretched: Record<string, number>;
  labels: Record<string, string>;
  labels_in?: Record<string, Record<string, string>>;
}

interface Asking {
  room: string;
  step: number;
}

interface Welcome {
  id: string;
  code: string;
  pass: string;
  title: string;
  language: string;
  minimum: number;
  screens: string;
  delete_after_days: number | null;
  steps: Array<Step>;
  opened_at: number;
  earlier: Record<string, Array<Asking>>;
  earlier_at: Record<string, number>;
}

interface News {
  course: string | null;
  moved_on: boolean;
  take_home: string;
  inbox: boolean;
}

interface CheckIn {
  id: string;
  name: string;
}

interface Counts {
  phones: number;
  answers: Record<string, number>;
  most_phones?: number;
  check_ins?: Array<CheckIn>;
  inbox?: number;
  wall_blank?: boolean;
}

interface Remark {
  at: number;
  line: number;
  message: string;
  seconds: number | null;
  strikes: number | null;
}

interface Piece {
  kind: string;
  text: string;
  line: number;
  left_out: string;
  has_no_text: boolean;
  needs: string;
  steps: Array<DescribedStep>;
  remarks: Array<Remark>;
  included?: number;
  matches?: string;
}

interface AgendaPart {
  name: string;
  planned: number;
  holds: string;
  note: string;
}

interface PreviewReply {
  pieces: Array<Piece>;
  planned: Record<string, number>;
  agenda: Array<AgendaPart>;
  is_class: boolean;
  titles: Array<string>;
  starts: string;
  may_be_a_plan: boolean;
}

interface Statement {
  text: string;
  reversed?: boolean;
}

interface ScaleForm {
  text: string;
  low: number;
  high: number;
  labels: Array<string>;
  items: Array<Statement>;
}

interface PlanLine {
  text: string;
  shown?: boolean;
  cue?: string;
  needs?: string;
}

interface PlanPart {
  name: string;
  kind?: "activity" | "recess" | "silence" | "practice" | "steps";
  minutes?: number | null;
  words?: string;
  lines?: Array<PlanLine>;
  at?: number;
}

interface Plan {
  title?: string;
  starts?: string;
  opening?: Array<PlanLine>;
  parts: Array<PlanPart>;
  kept?: Array<string>;
  ends?: string;
  total_minutes?: number | null;
}

interface AddedPicture {
  id: string;
  caption?: string;
  name?: string;
}

interface Edit {
  text: string;
  do: "read_as" | "add" | "remove" | "set_length" | "accept" | "space_out" | "fit" | "bring_back" | "choose" | "use_practice" | "move" | "make_class" | "start_class" | "set_scale" | "ask_again" | "add_pictures" | "set_start";
  piece?: number | null;
  kind?: string;
  at?: number | null;
  seconds?: number;
  minutes?: number;
  choice?: string;
  part?: number;
  to?: number;
  scale?: ScaleForm | null;
  plan?: Plan | null;
  pictures?: Array<AddedPicture>;
  time?: string;
}

interface ReviewCard {
  id: string;
  text: string;
  share: string;
  starred: boolean;
  hidden: boolean;
  theme: string | null;
  by_hand: boolean;
}

interface Theme {
  id: string;
  name: string;
  suggested: boolean;
}

interface RecurringWord {
  word: string;
  cards: Array<string>;
}

interface ReviewQuestion {
  step: number;
  state: "unasked" | "open" | "released" | "erased";
  standing: string;
  caution: string;
  options: Array<string>;
  totals: Array<number>;
  cards: Array<ReviewCard>;
  themes: Array<Theme>;
  words: Array<RecurringWord>;
  cloud?: Array<WordCount>;
  struck?: Array<WordCount>;
  finding?: string;
  chart?: string;
}

interface Leftover {
  place: "card" | "theme" | "private" | "sponsor";
  text: string;
}

interface JobStatus {
  state: "idle" | "failed" | "waiting" | "downloading" | "making";
  share?: number;
  cause?: string;
  why?: string;
  can_download?: boolean;
}

interface Line {
  key: string;
  text: string;
  then: Array<string>;
}

interface Studio {
  takes: Record<string, string>;
  live?: string;
}

interface Meeting {
  starts: number;
  ends: number | null;
  place: string;
}

interface Sound {
  address: string;
  length: number;
  size: number;
  is_computer_voice: boolean;
}

interface HomePractice {
  title: string;
  credit: string;
  sound: Sound | null;
}

interface Attached {
  name: string;
  address: string;
  size: number;
  is_picture: boolean;
}

interface Week {
  id: string;
  title: string;
  begins: number | null;
  is_led: boolean;
  expires_at: number | null;
  homework: string;
  prompts: Array<string>;
  practices: Array<HomePractice>;
  attachments: Array<Attached>;
  handout: string;
}

interface Exchange {
  text: string;
  reply: string | null;
}

interface Served {
  code: string;
  rooms: Array<string>;
  open_since: number;
  takes_questions: boolean;
  replies: Array<Exchange>;
}

interface CoursePage {
  key: string;
  name: string;
  dates: Array<Meeting>;
  calendar: string;
  weeks: Array<Week>;
  help_contact: string;
  served: Served | null;
}
