// The part of `show --json` that the tests use.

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
