// The checks of "Seals and dice" in docs/protocol-checks.md.

// A PublicChecker follows a game by its public entries, and knows no rules.
class PublicChecker {
  dice = 0;
  openings = 0;
  /** @type {Partial<Public>} the decision before the one being checked */
  before = {};
  /** @type {Set<string | undefined>} the numbers of all narration so far */
  refs = new Set();

  lastLink = '';
  lastRoll = 0;
  /** @type {Map<string, string>} of each seat that has joined the chain */
  words = new Map();
  /** @type {Set<string>} the seats that have given LUCK for the next roll */
  lucky = new Set();
  /** @type {Set<string>} every anchor and link so far */
  usedLinks = new Set();
  /** @type {Set<string>} */
  usedLuck = new Set();

  /** @param {Charter} charter */
  constructor({ seats, setup }) {
    this.seats = seats;
    this.setup = setup;
  }

  /** @param {Public} p */
  follow(p) {
    this.checkSequence(p);
    this.checkSeals(p);
    if (p.anchor) this.takeAnchor(p.anchor, p.out ?? []);
    if (p.joined) this.takeJoin(p.joined, Boolean(p.anchor));
    if (p.luck) this.takeLuck(p.luck);
    if (p.roll) this.takeRoll(p.roll, p.out ?? []);
    if (p.roll || p.phase !== 'lucking') this.lucky.clear();
    this.before = p;
  }

  /** @param {Public} p */
  checkSequence(p) {
    const { phase, step = 0, revision = 0 } = this.before;
    demand('after-end', phase !== 'ended', 'it follows the end of the game');
    demand('rising', p.step >= step && p.revision >= revision, 'its step or its wording has fallen');
    if (p.phase === 'ended') {
      demandSame('secret', "the hidden secret's hash", this.setup.secret_hash, H(p.secret ?? ''));
    }
    for (const { ref } of p.lines ?? []) {
      demand('refs', !this.refs.has(ref), `it gives the number ${ref} to a second line`);
      this.refs.add(ref);
    }
  }

  /** @param {Public} p */
  checkSeals({ step, openings = [], commitments = {} }) {
    const earlier = new Map(Object.entries(this.before.commitments ?? {}));
    const changed = [];
    for (const o of openings) {
      asCheck('opening', () => checkOpening(this.setup.game, o));
      demandSame('opening-step', 'the step of an opening', this.before.step, o.step);
      if ((earlier.get(o.seat) ?? o.commitment) !== o.commitment) changed.push(o.seat);
      if (o.salt) this.openings++;
    }
    for (const [seat, made] of earlier) {
      if (step === this.before.step && (commitments[seat] ?? '') !== made) changed.push(seat);
    }
    if (changed.length === 0) return;

    // A seat may replace its own commitment, but such a mail opens nothing.
    const isBound = this.setup.shared_dice || changed[0] === this.setup.host_plays;
    const isLocked = isBound || openings.length > 0 || this.before.phase === 'revealing';
    demand('locked', changed.length === 1 && !isLocked, `the commitment of ${changed[0]} changed after it was locked`);
  }

  /**
   * @param {string} anchor
   * @param {string[]} out the seats that give no words
   */
  takeAnchor(anchor, out) {
    demand('anchor', !this.usedLinks.has(anchor), 'its anchor comes from a chain that was used before');
    this.usedLinks.add(anchor);
    this.lastLink = anchor;
    this.lastRoll = 0;
    this.words = new Map(out.map(seat => [seat, '']));
  }

  /**
   * @param {Share} share
   * @param {boolean} withAnchor the words came in the same entry as the anchor
   */
  takeJoin({ seat, words }, withAnchor) {
    const isAfterAnchor = this.lastLink && !withAnchor;
    demand('join', isAfterAnchor && this.seats.includes(seat) && !this.words.has(seat), `${seat} joins out of turn`);
    this.words.set(seat, words);
  }

  /** @param {string} seat */
  owesLuck(seat) {
    const { shared_dice: sharedDice, host_plays: hostPlays } = this.setup;
    const givesLuck = sharedDice || (hostPlays && seat !== hostPlays);
    return givesLuck && !this.lucky.has(seat);
  }

  /** @param {Share} share */
  takeLuck({ seat, words }) {
    const isAsked = this.words.has(seat) && this.owesLuck(seat);
    demand('luck', isAsked && !this.usedLuck.has(words), `the LUCK of ${seat} was not asked for, or is not new`);
    if (this.setup.shared_dice) {
      demandSame('luck-link', `the link before the LUCK of ${seat}`, this.words.get(seat), H(words));
    }
    this.words.set(seat, words);
    this.lucky.add(seat);
    this.usedLuck.add(words);
  }

  /**
   * @param {Roll} roll
   * @param {string[]} out
   */
  takeRoll(roll, out) {
    const name = `roll ${roll.n}`;
    const owing = this.seats.filter(seat => this.owesLuck(seat) && !out.includes(seat));
    demand('roll-luck', owing.length === 0, `${name} has no new LUCK from ${owing[0]}`);
    const allHaveJoined = this.seats.every(seat => this.words.has(seat));
    demand('roll-joined', allHaveJoined, 'dice are rolled before every seat has joined');
    demandSame('roll-number', "the roll's number", this.lastRoll + 1, roll.n);
    demandSame('roll-link', `the link before that of ${name}`, this.lastLink, H(roll.link));
    const given = this.seats.map(seat => [seat, this.words.get(seat)]);
    const rolled = roll.shares.map(share => [share.seat, share.words]);
    demandSame('roll-words', `the words of ${name}`, JSON.stringify(given), JSON.stringify(rolled));
    demandSame('seed', `the seed of ${name}`, seedOf(this.setup.game, roll), roll.seed);
    asCheck('die', () => checkFaces(roll));

    this.usedLinks.add(roll.link);
    this.lastLink = roll.link;
    this.lastRoll = roll.n;
    this.dice += roll.dice.length;
  }
}
