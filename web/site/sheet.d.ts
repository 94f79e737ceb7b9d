// The JSON of web/sheet/sheet_json.cpp. web/sheet/part.h says what the members mean.

export type Tone = 'quiet' | 'accent' | 'good' | 'warning' | 'bad';

export interface Piece {
  text: string;
  is?: 'code' | 'strong' | 'link' | 'action';
  tone?: Tone;
  target?: string;
}

export type Content = 'heading' | 'subheading' | 'text' | 'code' | 'status' | 'copyable';
export type Container = 'group' | 'line' | 'list' | 'table' | 'row';
export type Control = 'button' | 'toggle' | 'item' | 'field' | 'slider' | 'editor' | 'choice' | 'menu' | 'fold';

export interface Part {
  is: Content | Container | Control;
  id?: string;
  label?: string;
  hint?: string;
  key?: string;
  isDisabled?: true;
  isPrimary?: true;
  words?: Piece[];
  value?: string;
  most?: number;
  tone?: Tone;
  isOn?: true;
  isBusy?: true;
  parts?: Part[];
}

/** A feature that is in view, as web/plain/plain_page.cpp writes it. */
export interface Section {
  name: string;
  title: string;
  region: 'bar' | 'top' | 'left' | 'aside' | 'right' | 'foot';
  /** The panels of one card take turns in one slot. */
  slot: string;
  /** Of its card, itself included. A spare one has nothing to say about this text. */
  tabs?: { name: string; title: string; purpose: string; isSpare: boolean }[];
  sheet: Part;
}
