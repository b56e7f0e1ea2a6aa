'use strict';

// The formulas of docs/protocol.md.

// SHA-256 (FIPS 180-4) is written out, as a phone gives no crypto.subtle to a file
// opened from its mail. Its constants come from the roots of the first primes.

/** @type {number[]} */
const primes = [];
for (let n = 2; primes.length < 64; n++) {
  if (primes.every(p => n % p)) primes.push(n);
}
/** @param {number} x */
const fractionBits = x => ((x - Math.floor(x)) * 2 ** 32) | 0;
const shaStart = Int32Array.from(primes.slice(0, 8), p => fractionBits(Math.sqrt(p)));
const shaRounds = Int32Array.from(primes, p => fractionBits(Math.cbrt(p)));
/** @type {(x: number, bits: number) => number} */
const rotate = (x, bits) => (x >>> bits) | (x << (32 - bits));
const utf8 = new TextEncoder();

/**
 * The protocol's H: SHA-256, in hex.
 * @param {string} text
 */
const H = text => sha256(utf8.encode(text));

/** @param {Uint8Array} bytes */
function sha256(bytes) {
  const padded = new Uint8Array((bytes.length + 72) & ~63);
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  view.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));
  const state = shaStart.slice();
  const w = new Int32Array(64);
  for (let at = 0; at < padded.length; at += 64) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      if (i < 16) {
        w[i] = view.getInt32(at + 4 * i);
      } else {
        const sigma0 = rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ (w[i - 15] >>> 3);
        const sigma1 = rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ (w[i - 2] >>> 10);
        w[i] = w[i - 16] + sigma0 + w[i - 7] + sigma1;
      }
      const choice = (e & f) ^ (~e & g);
      const majority = (a & b) ^ (a & c) ^ (b & c);
      const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + shaRounds[i] + w[i];
      const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
      h = g;
      g = f;
      f = e;
      e = (d + t1) | 0;
      d = c;
      c = b;
      b = a;
      a = (t1 + t2) | 0;
    }
    [a, b, c, d, e, f, g, h].forEach((word, i) => {
      state[i] += word;
    });
  }
  return Array.from(state, word => (word >>> 0).toString(16).padStart(8, '0')).join('');
}

// The white space of Unicode, which is not quite that of JavaScript.
const spaces = /[\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/g;

/**
 * Undoes what editors and phones do to characters.
 * @param {string} text
 */
function fold(text) {
  return text
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[\u2018-\u201b]/g, "'")
    .replace(/[\u201c-\u201f«»]/g, '"')
    .replace(/\u2044/g, '/');
}

/**
 * Returns the normal form of one folded order.
 * @param {string} order
 */
function normalOrder(order) {
  /** @param {string} text */
  const squeeze = text => text.replace(spaces, ' ').trim();
  const listMark = /^([-*•]|[0-9]+\.)/;
  const bare = squeeze(squeeze(order).replace(listMark, '').replace(/\.$/, ''));
  return bare.replace(/"[^"]*"|[A-Z]/g, found => (found[0] === '"' ? found : found.toLowerCase()));
}

/** @type {(game: string, step: number | string, seat: string, salt: string, orders: string[]) => string} */
const commitment = (game, step, seat, salt, orders) =>
  H(`sortie/1 commit|${game}|${step}|${seat}|${salt}|${orders.join('\n')}`);

/**
 * @param {string} game
 * @param {Roll} roll
 */
function seedOf(game, roll) {
  const bySeat = [...roll.shares].sort((a, b) => (a.seat < b.seat ? -1 : 1));
  const shares = bySeat.map(share => H(`sortie/1 share|${share.words}`));
  return H(['sortie/1 seed', game, roll.n, roll.link, ...shares].join('|'));
}

/** @type {(seed: string, k: number, sides: number) => number} */
const die = (seed, k, sides) => 1 + (parseInt(H(`sortie/1 die|${seed}|${k}`).slice(0, 12), 16) % sides);

/** @type {(secret: string, seed: string) => string} */
const hiddenSeed = (secret, seed) => H(`sortie/1 hidden|${secret}|${seed}`);

/** @param {Entry} e */
const entryDigest = e => H(`${e.salt}|${e.body}`);

/** @type {(e: Entry, previous: string) => string} */
const entryHash = (e, previous) =>
  H(['sortie/1 entry', e.game, e.seq, e.time, e.kind, e.audience, e.digest, previous].join('|'));

/**
 * @param {string} link
 * @param {number} steps
 */
function linkBefore(link, steps) {
  for (let i = 0; i < steps; i++) link = H(link);
  return link;
}

/**
 * Throws unless what was found is what was expected.
 * @template T
 * @param {string} what
 * @param {T} expected
 * @param {T} found
 */
function same(what, expected, found) {
  if (expected !== found) throw new Error(`${what}: expected ${expected}, found ${found}`);
}

/**
 * @param {string} game
 * @param {Roll} roll
 */
function checkRoll(game, roll) {
  same(`the seed of roll ${roll.n}`, seedOf(game, roll), roll.seed);
  checkFaces(roll);
}

/** @param {Roll} roll */
function checkFaces(roll) {
  roll.dice.forEach((d, i) => {
    const name = `die ${i + 1} of roll ${roll.n}`;
    if (d.sides < 1) throw new Error(`${name} has ${d.sides} sides`);
    same(name, die(roll.seed, i + 1, d.sides), d.value);
  });
}

/**
 * @param {string} game
 * @param {Opening} opening
 */
function checkOpening(game, { step, seat, commitment: made, salt = '', orders = [] }) {
  if (!salt && orders.length === 0) return; // they were never revealed
  same(`the commitment of ${seat} in step ${step}`, commitment(game, step, seat, salt, orders), made);
}

/** @param {string} text */
const fromBase64 = text => Uint8Array.from(atob(text.replace(/\s/g, '')), c => c.charCodeAt(0));

/**
 * Returns the hash by which a note names a key.
 * @param {string} key
 */
function idOfKey(key) {
  const [name, , ...encoded] = key.split('+');
  return sha256(Uint8Array.of(...utf8.encode(`${name}\n`), ...fromBase64(encoded.join('+')))).slice(0, 8);
}

/**
 * Returns the signature that names a key.
 * @param {string} key
 * @param {string} lines a note's signatures
 */
function signatureBy(key, lines) {
  for (const [, name, encoded] of lines.matchAll(/— (\S+) (\S+)/g)) {
    const bytes = fromBase64(encoded);
    const id = Array.from(bytes.slice(0, 4), byte => byte.toString(16).padStart(2, '0')).join('');
    if (key.startsWith(`${name}+${id}+`) && id === idOfKey(key)) return bytes.slice(4);
  }
  throw new Error("the signature is not by the host's key");
}

/**
 * Returns the host's key for verifying, or undefined if this browser cannot use it.
 * @param {string} key as NAME+HASH+BASE64, where the first byte names the algorithm
 */
async function importKey(key) {
  const raw = fromBase64(key.split('+').slice(2).join('+')).slice(1);
  try {
    return await globalThis.crypto?.subtle?.importKey('raw', raw, 'Ed25519', false, ['verify']);
  } catch (error) {
    if (error instanceof DOMException && error.name === 'NotSupportedError') return undefined;
    throw new Error("the host's key is not well formed");
  }
}

/**
 * Returns a signed note's text, and whether this browser could check its signature.
 * @param {string} armoured
 * @param {string} key
 */
async function openNote(armoured, key) {
  const note = new TextDecoder().decode(fromBase64(armoured));
  const [, text, signatures] = note.match(/^([^]*\n)\n((?:— \S+ \S+\n)+)$/) ?? [];
  if (!text) throw new Error('a signed note is damaged');
  const signature = signatureBy(key, signatures);
  const verifier = await importKey(key);
  if (!verifier) return { text, checked: false };
  const valid = await crypto.subtle.verify('Ed25519', verifier, signature, utf8.encode(text));
  if (!valid) throw new Error("the signature is not by the host's key");
  return { text, checked: true };
}

const noSignatures = 'Not checked: signatures, as this browser cannot. Use a newer one, or the program sortie.';
