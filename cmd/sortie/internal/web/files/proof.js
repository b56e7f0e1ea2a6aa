// Reads and checks proof.txt.

/** @param {string} text */
const isProof = text => trimSpace(text).startsWith('sortie/1 proof');

// A ProofReader fills in a proof, line by line.
class ProofReader {
  /** @type {Proof} */
  proof = {
    game: '',
    key: '',
    anchor: '',
    secretHash: '',
    secret: '',
    head: '',
    hostPlays: '',
    sharedDice: false,
    invitation: false,
    rolls: [],
    seals: [],
  };

  /** @type {Proof['rolls'][number] | undefined} whose lines are being read */
  roll;
  /** @type {Required<Opening> | undefined} likewise */
  seal;

  /**
   * Reads one line, and returns whether it is sound.
   * @param {string} line
   */
  read(line) {
    const [keyword, rest] = cutKeyword(line);
    const { proof, roll, seal } = this;
    switch (keyword) {
      case 'game':
      case 'key':
      case 'anchor':
      case 'secret':
      case 'head':
        return setOnce(proof, keyword, rest);
      case 'secret-hash':
        return setOnce(proof, 'secretHash', rest);
      case 'host-plays':
        return setOnce(proof, 'hostPlays', rest);
      case 'link':
      case 'seed':
        return roll !== undefined && setOnce(roll, keyword, rest);
      case 'salt':
        return seal !== undefined && setOnce(seal, keyword, rest);
      case 'shared-dice':
        proof.sharedDice = true;
        return true;
      case 'invitation':
        proof.invitation = true;
        return true;
      case 'commitment':
        return this.startSeal(rest);
      case 'roll':
        return this.startRoll(rest);
      case '>':
        return this.readQuoted(rest);
      case 'words':
        roll?.shares.push({ seat: rest, words: '' });
        return roll !== undefined;
      case 'die':
        return this.readDie(rest);
      default:
        return ['', '#', 'printf', 'echo'].includes(keyword);
    }
  }

  /** @param {string} values */
  startSeal(values) {
    const [, step, seat, made] = values.match(/^([0-9]{1,9}) ([!-~]+) ([!-~]+)$/) ?? [];
    this.roll = undefined;
    this.seal = { step: Number(step), seat, commitment: made, salt: '', orders: [] };
    this.proof.seals.push(this.seal);
    return step !== undefined;
  }

  /** @param {string} values */
  startRoll(values) {
    const [, n, anchor] = values.match(/^([0-9]{1,9}) ([!-~]+)$/) ?? [];
    this.seal = undefined;
    this.roll = { n: Number(n), anchor, link: '', seed: '', shares: [], dice: [] };
    this.proof.rolls.push(this.roll);
    return n !== undefined;
  }

  /** @param {string} text an order, or a seat's words */
  readQuoted(text) {
    const share = this.roll?.shares.at(-1);
    if (share) share.words = text;
    this.seal?.orders.push(text);
    return Boolean(share ?? this.seal);
  }

  /** @param {string} values */
  readDie(values) {
    const [, sides, value, purpose = ''] = values.match(/^d([0-9]{1,9}) ([0-9]{1,9})( .*)?$/s) ?? [];
    if (!this.roll || sides === undefined) return false;
    this.roll.dice.push({ sides: Number(sides), value: Number(value), for: fieldsOf(purpose).join(' ') });
    return true;
  }
}

/**
 * Sets a field, and returns whether it was empty.
 * @template {string} Name
 * @param {Record<Name, string>} fields
 * @param {Name} name
 * @param {string} value
 */
function setOnce(fields, name, value) {
  if (fields[name] !== '') return false;
  fields[name] = value;
  return true;
}

/**
 * Reads a proof, and checks the signature of its statement.
 * @param {string} text
 * @returns {Promise<Proof>}
 */
async function parseProof(text) {
  if (!isProof(text)) throw new Error('this is not a proof that this Sortie can read');
  const reader = new ProofReader();
  for (const [i, line] of trimSpace(text).split('\n').entries()) {
    if (i > 0 && !reader.read(trimSpace(line))) throw new Error(`line ${i + 1} of the proof is damaged`);
  }
  return { ...reader.proof, statement: await openStatement(text, reader.proof.key) };
}

// This bounds the work of checking a link.
const longestChain = 1_000_000;

/**
 * Checks a proof against itself, and returns its head.
 * @param {Proof} proof
 */
async function verifyProof({ game, key, head: armoured, secret, secretHash, seals, rolls }) {
  const head = await openHead(armoured, key);
  if (head.game !== game) throw new Error('the head is of another game');
  if (secret && H(secret) !== secretHash) throw new Error('the hidden secret does not have the promised hash');
  for (const seal of seals) checkOpening(game, seal);
  for (const roll of rolls) {
    if (roll.n < 1 || roll.n > longestChain || linkBefore(roll.link, roll.n) !== roll.anchor) {
      throw new Error(`roll ${roll.n}: its link does not lead back to the anchor`);
    }
    checkRoll(game, roll);
  }
  return head;
}
