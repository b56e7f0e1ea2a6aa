// Reads and checks proof.txt and receipt.txt.

/**
 * Returns the proofs and receipts in a saved mail, or in a text that is one.
 * @param {string} file
 */
function attachmentsIn(file) {
  const text = file.replaceAll('\r', '').trim();
  const inBase64 = /\n\n(c29ydGllLzEg[A-Za-z0-9+/=\n]+)/g; // it starts with "sortie/1 "
  const inPlain = /^sortie\/1 (proof|receipt)\n[^]*?\n(head|signed) \S+$/gm;
  const blocks = [...text.matchAll(inBase64)].map(([, block]) => block.split('\n\n')[0]);
  const decoded = blocks.map(block => new TextDecoder().decode(fromBase64(block)));
  const plain = [...text.matchAll(inPlain)].map(([whole]) => whole);
  return [...decoded, ...plain].map(found => found.replaceAll('\r', ''));
}

// An Attachment is a proof or a receipt that has been read.
class Attachment {
  /** @type {Record<string, string>} the lines that stand once, by keyword */
  fields = {};
  /** @type {(Roll & {anchor: string})[]} */
  rolls = [];
  /** @type {Required<Opening>[]} */
  seals = [];
  /** @type {string[]} of a receipt */
  orders = [];
  /** @type {Roll | undefined} whose lines are being read */
  roll;
  /** @type {Required<Opening> | undefined} likewise */
  seal;

  /** @param {string} text */
  constructor(text) {
    for (const line of text.trim().split('\n').slice(1)) {
      const [keyword, ...words] = line.trim().split(' ');
      this.readLine(keyword, words);
    }
  }

  /**
   * @param {string} keyword
   * @param {string[]} words
   */
  readLine(keyword, words) {
    const rest = words.join(' ');
    if (keyword === 'commitment') {
      this.roll = undefined;
      this.seal = { step: Number(words[0]), seat: words[1], commitment: words[2], salt: '', orders: [] };
      this.seals.push(this.seal);
    } else if (keyword === 'roll') {
      const roll = { n: Number(words[0]), anchor: words[1], link: '', seed: '', shares: [], dice: [] };
      this.seal = undefined;
      this.roll = roll;
      this.rolls.push(roll);
    } else if (/^(game|key|anchor|secret-hash|secret|invitation|head|signed)$/.test(keyword)) {
      this.fields[keyword] = rest;
    } else if (this.roll) {
      readRollLine(this.roll, keyword, words);
    } else if (keyword === '>') {
      (this.seal ?? this).orders.push(rest);
    } else if (keyword === 'salt' && this.seal) {
      this.seal.salt = rest;
    } else if (keyword === 'words' || keyword === 'die') {
      throw new Error('it has dice outside any roll');
    }
  }
}

/**
 * @param {Roll} roll
 * @param {string} keyword
 * @param {string[]} words
 */
function readRollLine(roll, keyword, words) {
  const rest = words.join(' ');
  if (keyword === 'link' || keyword === 'seed') {
    roll[keyword] = rest;
  } else if (keyword === 'words') {
    roll.shares.push({ seat: rest, words: '' });
  } else if (keyword === '>') {
    roll.shares[roll.shares.length - 1].words = rest;
  } else if (keyword === 'die') {
    const [size, value, ...purpose] = words;
    roll.dice.push({ sides: Number(size.slice(1)), value: Number(value), for: purpose.join(' ') });
  }
}

// This bounds the work of checking a link.
const longestChain = 100000;

// A Verifier checks proofs, each alone and all against one another.
class Verifier {
  /** @type {Map<string, string>} what the host has said of each thing that must never change */
  said = new Map();
  /** @type {Set<string>} the claims about anchors that an invitation makes */
  invited = new Set();
  /** @type {Set<string>} those that a roll rests on */
  trusted = new Set();
  /** @type {Set<string>} */
  notes = new Set();

  /**
   * @param {string} thing
   * @param {string} value
   */
  keep(thing, value) {
    same(`these files disagree on ${thing}`, this.said.get(thing) ?? value, value);
    this.said.set(thing, value);
  }

  /**
   * Returns the text that the host signed.
   * @param {string} armoured
   * @param {Attachment} attachment
   */
  async signedText(armoured, { fields: { game, key } }) {
    const note = await openNote(armoured, key);
    if (!note.checked) this.notes.add(noSignatures);
    this.keep(`the key of ${game}`, key);
    return note.text;
  }

  /**
   * Returns what the text has shown, in sentences.
   * @param {string} text
   */
  async check(text) {
    const attachment = new Attachment(text);
    return text.startsWith('sortie/1 receipt') ? this.checkReceipt(attachment, text) : this.checkProof(attachment);
  }

  /**
   * @param {Attachment} receipt
   * @param {string} text
   */
  async checkReceipt(receipt, text) {
    const statement = await this.signedText(receipt.fields.signed, receipt);
    if (!text.startsWith(statement)) throw new Error('the receipt does not say what was signed');
    same("the orders' hash", statement.match(/^orders (\S+)$/m)?.[1], H(receipt.orders.join('\n')));
    const facts = statement.split('\n').slice(1, -2);
    return [`A signed receipt: ${facts.join(', ')}.`, ...receipt.orders.map(order => `It covers: ${order}`)];
  }

  /** @param {Attachment} proof */
  async checkProof(proof) {
    const { fields, seals, rolls } = proof;
    const head = await this.signedText(fields.head, proof);
    const [title, game, seq, hash] = head.split('\n');
    same('the head', `sortie/1 head of ${fields.game}`, `${title} of ${game}`);
    this.keep(`entry ${seq} of ${game}`, hash);
    this.keep(`the secret's hash in ${game}`, fields['secret-hash']);
    if (fields.secret) same("the hidden secret's hash", fields['secret-hash'], H(fields.secret));
    if ('invitation' in fields) this.invited.add(`${game} has the anchor ${fields.anchor}`);
    seals.forEach(seal => checkOpening(game, seal));

    const opened = seals.filter(seal => seal.salt).length;
    const shown = [`The head of ${game} at entry ${seq}, with ${opened} opened commitments.`];
    for (const roll of rolls) {
      same(`the anchor behind roll ${roll.n}`, roll.anchor, linkBefore(roll.link, Math.min(roll.n, longestChain)));
      checkRoll(game, roll);
      this.keep(`roll ${roll.n} after the anchor ${roll.anchor}`, roll.seed);
      this.trusted.add(`${game} has the anchor ${roll.anchor}`);
      for (const { seat, words } of roll.shares) {
        this.notes.add(`Not checked: that ${seat} gave the words "${words}". You know your own.`);
      }
      const dice = roll.dice.map(d => d.value).join(', ') || 'hidden ones only';
      shown.push(`Roll ${roll.n} gives these dice; compare them with the mail: ${dice}.`);
    }
    return shown;
  }

  // Returns what had to be taken on trust.
  unchecked() {
    /** @param {string} claim */
    const gameOf = claim => claim.split(' ')[0];
    const invitedGames = [...this.invited].map(gameOf);
    for (const claim of this.trusted) {
      if (this.invited.has(claim)) continue;
      if (invitedGames.includes(gameOf(claim))) {
        throw new Error(`a mail says that ${claim}, which no invitation here gave`);
      }
      this.notes.add(`Not checked: that ${claim}. Add your invitation to check it.`);
    }
    return [...this.notes];
  }
}
