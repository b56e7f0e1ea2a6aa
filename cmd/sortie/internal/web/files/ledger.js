// Reads an export, and makes the checks of an audit that need no rules.

/**
 * @typedef {object} Moment one input and what came of it
 * @property {Entry} entry its public entry
 * @property {Public} public
 * @property {Map<string, Private>} bodies those that the export shows, by audience
 */

/** @typedef {{entries: Entry[], head: string, moments: Moment[], charter: Charter}} Game */
/** @typedef {{checks?: string[], fault?: string, seq?: number}} Verdict */

/**
 * @param {string} text
 * @returns {Game}
 */
function readExport(text) {
  const lines = text.trim().split('\n');
  const entries = lines.map(line => JSON.parse(line));
  const { head } = entries.pop();
  /** @type {Moment[]} */
  const moments = [];
  for (const entry of entries) {
    if (entry.body === undefined && entry.audience !== 'public') continue;
    const body = JSON.parse(entry.body);
    if (entry.audience === 'public') moments.push({ entry, public: body, bodies: new Map() });
    moments[moments.length - 1].bodies.set(entry.audience, body);
  }
  const { charter } = moments[0].public;
  if (!charter) throw new Error('its first entry does not set up the game');
  return { entries, head, moments, charter };
}

// A PublicChecker follows a game by its public entries, and knows no rules.
class PublicChecker {
  dice = 0;
  openings = 0;
  /** @type {Partial<Public>} the decision before the one being checked */
  before = {};
  lastLink = '';
  lastRoll = 0;
  /** @type {Map<string, string>} of each seat that has joined the chain */
  words = new Map();
  /** @type {Set<string>} every anchor, link and LUCK so far */
  used = new Set();
  /** @type {Set<string>} the seats that have given LUCK for the next roll */
  lucky = new Set();

  /** @param {Charter} charter */
  constructor({ seats, setup }) {
    this.seats = seats;
    this.setup = setup;
  }

  /** @param {string} seat */
  owesLuck(seat) {
    const { shared_dice: sharedDice, host_plays: hostPlays } = this.setup;
    const givesLuck = sharedDice || (hostPlays && seat !== hostPlays);
    return givesLuck && !this.lucky.has(seat);
  }

  /**
   * @param {Public} p
   * @param {string} time of its entry
   */
  follow(p, time) {
    if (this.before.phase === 'ended' || p.step < (this.before.step ?? 0)) {
      throw new Error('it follows the end, or its step has fallen');
    }
    if (time < (p.default?.expires ?? '')) {
      throw new Error('a seat was counted as silent before the grace had run out');
    }
    this.checkSeals(p);
    if (p.anchor) this.takeAnchor(p.anchor, p.out ?? []);
    if (p.joined) this.takeJoin(p.joined, Boolean(p.anchor));
    if (p.luck) this.takeLuck(p.luck);
    if (p.roll) this.takeRoll(p.roll, p.out ?? []);
    if (p.roll || p.phase !== 'lucking') this.lucky.clear();
    if (p.phase === 'ended') same("the hidden secret's hash", this.setup.secret_hash, H(p.secret ?? ''));
    this.before = p;
  }

  /** @param {Public} p */
  checkSeals(p) {
    const earlier = new Map(Object.entries(this.before.commitments ?? {}));
    for (const o of p.openings ?? []) {
      checkOpening(this.setup.game, o);
      same('the step of an opening', this.before.step, o.step);
      same(`the locked commitment of ${o.seat}`, earlier.get(o.seat) ?? o.commitment, o.commitment);
      if (o.salt) this.openings++;
    }
    for (const [seat, made] of earlier) {
      const locked = this.before.phase === 'revealing' || this.setup.shared_dice || seat === this.setup.host_plays;
      if (locked && p.step === this.before.step) same(`the locked commitment of ${seat}`, made, p.commitments?.[seat]);
    }
  }

  /**
   * @param {string} anchor
   * @param {string[]} out the seats that give no words
   */
  takeAnchor(anchor, out) {
    if (this.used.has(anchor)) throw new Error('its anchor comes from a chain that was used before');
    this.used.add(anchor);
    this.lastLink = anchor;
    this.lastRoll = 0;
    this.words = new Map(out.map(seat => [seat, '']));
  }

  /**
   * @param {Share} share
   * @param {boolean} withAnchor the words came in the same entry as the anchor
   */
  takeJoin({ seat, words }, withAnchor) {
    if (withAnchor || !this.lastLink || this.words.has(seat)) throw new Error(`${seat} joins out of turn`);
    this.words.set(seat, words);
  }

  /** @param {Share} share */
  takeLuck({ seat, words }) {
    if (!this.lastLink || !this.owesLuck(seat) || this.used.has(words)) {
      throw new Error(`the LUCK of ${seat} was not asked for, or is not new`);
    }
    if (this.setup.shared_dice) same(`the link before the LUCK of ${seat}`, this.words.get(seat), H(words));
    this.words.set(seat, words);
    this.lucky.add(seat);
    this.used.add(words);
  }

  /**
   * @param {Roll} roll
   * @param {string[]} out
   */
  takeRoll(roll, out) {
    same("the roll's number", this.lastRoll + 1, roll.n);
    same(`the link before that of roll ${roll.n}`, this.lastLink, H(roll.link));
    const given = this.seats.map(seat => [seat, this.words.get(seat)]);
    const rolled = roll.shares.map(share => [share.seat, share.words]);
    same(`the words of roll ${roll.n}`, JSON.stringify(given), JSON.stringify(rolled));
    const owing = this.seats.find(seat => this.owesLuck(seat) && !out.includes(seat));
    if (owing) throw new Error(`roll ${roll.n} has no new LUCK from ${owing}`);
    checkRoll(this.setup.game, roll);
    this.used.add(roll.link);
    this.lastLink = roll.link;
    this.lastRoll = roll.n;
    this.dice += roll.dice.length;
  }
}

/**
 * Returns what was checked or, with a fault, the first entry at fault.
 * @param {Game} game
 * @returns {Promise<Verdict>}
 */
async function checkExport({ entries, head, moments, charter }) {
  const audiences = ['public', ...charter.seats.map(seat => `seat:${seat}`), 'referee'];
  const checker = new PublicChecker(charter);
  let seq = 0;
  let previous = '0'.repeat(64);
  try {
    for (const [i, e] of entries.entries()) {
      seq = i + 1;
      const place = i % audiences.length;
      same('its number', seq, e.seq);
      same('its game', charter.setup.game, e.game);
      same('its audience', audiences[place], e.audience);
      same('whether it has a body', 'body' in entries[place], 'body' in e);
      if ('body' in e) same('its digest', entryDigest(e), e.digest);
      same('its hash', entryHash(e, previous), e.hash);
      if (e.audience === 'public') checker.follow(moments[i / audiences.length].public, e.time);
      previous = e.hash;
    }
    const note = await openNote(head, charter.key);
    const expected = ['sortie/1 head', charter.setup.game, seq, previous].join(' ');
    same('the signed head', expected, note.text.trim().replaceAll('\n', ' '));

    const restored = moments.find(m => m.public.lost);
    if (restored) {
      return { seq: restored.entry.seq, fault: 'the host went back to an old copy, and began a new dice chain' };
    }
    const checks = [
      `${entries.length} entries form one chain.`,
      note.checked ? `Its head is signed by ${charter.key}. Compare that key with your invitation.` : noSignatures,
      `${checker.dice} dice follow from the anchor and the players' words.`,
      `${checker.openings} sealed orders match their commitments.`,
      'Not checked: that the rules were applied rightly, the hidden draws, ' +
        'and that this is the history which the players were mailed. "sortie audit" checks those.',
      'Whoever made this page could have changed its checks. ' +
        'If you do not trust them, make it yourself from the export.',
    ];
    return { checks };
  } catch (error) {
    return { seq, fault: messageOf(error) };
  }
}
