// What the sealing page is told of the rules. These mirror the types of the Go package sealing.

interface Description {
  rulesets: Ruleset[];
  limits: Limits;
}

interface Ruleset {
  name: string;
  title: string;
  forms: Form[];
  terms: Term[];
  topics: string[][];
  targets: Target[];
}

interface Form {
  pattern: string;
  attempt?: string;
  example: string;
  common?: boolean;
}

interface Term {
  name: string;
  about: string;
  words?: string[];
  shape?: string;
  except?: string[];
}

interface Target {
  name: string;
  seats?: string[];
  onlySeats: boolean;
}

interface Limits {
  orders: number;
  bytes: number;
  orderBytes: number;
  mailLines: number;
  mailBytes: number;
  safeWidth: number;
}

// What the page makes of a player's text.

interface Token {
  text: string;
  afterComma: boolean;
}

// Part of a pattern. It matches from token i, and returns where it ends, or undefined.
type Pattern = (matcher: Matcher, i: number) => number | undefined;

interface CompiledForm extends Form {
  exact: Pattern;
  loose?: Pattern;
}

// The text between two separators: an order, or some prose.
interface Piece {
  line: number;
  lastLine: number;
  raw: string;
  text: string;
  opensLine: boolean;
  closesLine: boolean;
  width: number;
  unclosed: boolean;
}

interface Problem {
  where?: string;
  cause: string;
  slip?: boolean;
}

interface Draft {
  ruleset: Ruleset;
  orders: string[];
  problems: Problem[];
  sound: number;
}
