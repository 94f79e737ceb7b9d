// What the plain view draws: the outlines from model/outline.cpp and course/course_outline.cpp, and the part of
// `show --json` that it uses.

export interface OptionMenu {
  key: string;
  purpose: string;
  value: string;
  choices: string[];
}

export interface Diagnostic {
  line: number;
  column: number;
  severity: string;
  message: string;
}

export interface Claim {
  line: number;
  title: string;
  status: string;
  detail: string;
  output: string;
}

export interface Outline {
  examples: string[];
  options: OptionMenu[];
  notice: string;
  canStartAgain: boolean;
  summary: string;
  hasErrors: boolean;
  isRunning: boolean;
  diagnostics: Diagnostic[];
  claims: Claim[];
  functions: string[];
}

export type Notes = Record<'title' | 'text' | 'question' | 'answer' | 'task' | 'hint' | 'solution', string>;

export interface CourseOutline {
  lessons: { title: string; isFinished: boolean }[];
  open?: { notes: Notes; mistake: string; goal: string; isMet: boolean; isChecking: boolean; next?: number };
}

export interface Instruction {
  offset: number;
  bytes: string;
  text: string;
  line: number;
  label?: string;
  note?: string;
  fields: { name: string; offset: number; size: number; meaning: string }[];
}

export interface Slot {
  address: string;
  size: number;
  role: string;
  values: string[];
  reason: string;
}

interface Place {
  name: string;
  location: string;
}

export interface Safepoint {
  offset: number;
  references: string[];
  frames: { function: string; locals: Place[] }[];
}

export interface JumpTable {
  offset: number;
  jump: number;
  entries: { target: number; text: string }[];
}

export interface FunctionReport {
  name: string;
  code: string;
  parameters: Place[];
  result: string | null;
  instructions: Instruction[];
  frame: { total_frame_size: number; slots: Slot[]; incoming: Slot[] };
  safepoints: Safepoint[];
  jump_tables: JumpTable[];
}
