// The evidence in saved mail. These mirror the types of the Go packages proof, shown, letter and audit.

interface Proof {
  game: string;
  key: string;
  anchor: string;
  secretHash: string;
  secret: string;
  head: string;
  hostPlays: string;
  sharedDice: boolean;
  invitation: boolean;
  rolls: (Roll & { anchor: string })[];
  seals: Required<Opening>[];
  // The first release's mail has none.
  statement?: Statement;
}

interface Statement {
  proof: string;
  receipt?: string;
  bodies?: { words: string; omits?: Topic[] }[];
  due?: string;
}

interface SignedHead {
  game: string;
  seq: number;
  hash: string;
}

interface Receipt {
  game: string;
  seat: string;
  step: number;
  outcome: string;
  entry: number;
  arrived: string;
  due: string;
  orders: string[];
  key: string;
  // A statement names the receipt by this.
  hash: string;
}

interface Notice {
  time: string;
  subject: string;
  text: string;
  key: string;
}

// The topics that a mail's own attachments give.
type Topic = 'dice' | 'openings' | 'deadline' | 'anchor' | 'orders';

// Phrases that a mail shows one after another, with no other word between them.
interface Passage {
  topic: Topic;
  phrases: string[];
}

interface Letter {
  subject: string;
  // The texts that a reader sees, in every alternative.
  bodies: string[];
  // The texts that may be a proof, a receipt or a notice.
  texts: string[];
  // If so, it holds what could be read before the damage.
  isDamaged: boolean;
}

interface SavedFile {
  name: string;
  bytes: Bytes;
}

// Something in saved mail that could not be checked. Its %s stands for the mails.
type Gap = `${string}%s${string}`;

interface MailVerdict {
  // It is "unverified" if nothing failed, but this browser cannot check a signature.
  outcome: 'passed' | 'failed' | 'unverified';
  checked: string[];
  unchecked: string[];
  findings: string[];
}

// Matches each character that Unicode 15.0 lacks. characters.go writes it into the page.
declare const unknownCharacters: RegExp;
