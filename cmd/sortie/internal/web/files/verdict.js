// Gives the verdict of "sortie verify" on saved mail: each file's dice, commitments, signatures and words,
// and that the files agree with one another.

// Promises holds what the host has said of each thing that must never change.
class Promises {
  /** @type {Map<string, string>} */
  said = new Map();
  /** @type {Map<Proof, number>} the entry that each proof's head names */
  entries = new Map();

  /**
   * @param {string} game
   * @param {string} thing
   * @param {string} value
   */
  keep(game, thing, value) {
    const earlier = this.said.get(`${game}: ${thing}`) ?? value;
    if (earlier !== value) throw new Error(`it disagrees with another of these files on ${thing}`);
    this.said.set(`${game}: ${thing}`, value);
  }

  /**
   * Returns the mail's fault, or "".
   * @param {SavedMail} mail
   */
  async check(mail) {
    if (mail.fault) return mail.fault;
    try {
      for (const proof of mail.proofs) await this.checkProof(proof);
      for (const { game, key } of mail.receipts) this.keep(game, "the host's key", key);
      return '';
    } catch (error) {
      return messageOf(error);
    }
  }

  /** @param {Proof} proof */
  async checkProof(proof) {
    const { game } = proof;
    const head = await verifyProof(proof);
    this.entries.set(proof, head.seq);
    this.keep(game, "the host's key", proof.key);
    this.keep(game, "the secret's hash", proof.secretHash);
    this.keep(game, `entry ${head.seq}`, head.hash);
    for (const { n, anchor, seed, shares } of proof.rolls) {
      this.keep(game, `roll ${n} after the anchor ${anchor}`, seed);
      if (proof.hostPlays || proof.sharedDice) continue; // the words change with every roll
      for (const { seat, words } of shares) this.keep(game, `the words of ${seat} after the anchor ${anchor}`, words);
    }
    for (const { seat, step, salt, commitment: made } of proof.seals) {
      if (salt) this.keep(game, `the orders of ${seat} in step ${step}`, made);
    }
  }

  /**
   * Returns whether a proof has no statement, though an earlier one of its game has.
   * @param {Proof} proof
   */
  hasLostStatement(proof) {
    const entry = this.entries.get(proof) ?? 0;
    if (proof.statement) return false;
    return [...this.entries].some(([other, seq]) => other.statement && other.game === proof.game && seq < entry);
  }
}

/**
 * @param {SavedFile[]} files
 * @returns {Promise<MailVerdict>}
 */
async function verifyFiles(files) {
  /** @type {MailVerdict} */
  const verdict = { outcome: 'failed', checked: [], unchecked: [], findings: [] };
  const mails = [];
  for (const file of files) {
    const found = await readSavedFile(file);
    mails.push(...found);
    if (found.length === 0) {
      const advice = 'save the whole mail as a file (.eml), or its attachment proof.txt';
      verdict.findings.push(`${file.name}: it holds no proof; ${advice}`);
    }
  }

  const promises = new Promises();
  for (const mail of mails) mail.fault = await promises.check(mail);
  for (const mail of mails) {
    if (!mail.fault && mail.proofs.some(proof => promises.hasLostStatement(proof))) {
      mail.fault = 'its proof has no statement, though the host was already signing every mail of this game';
    }
    if (mail.fault) verdict.findings.push(`${mail.name}: ${mail.fault}`);
  }

  const sound = mails.filter(mail => !mail.fault);
  verdict.checked = sound.flatMap(describeMail);
  checkAgainstInvitations(sound, verdict);
  verdict.unchecked.push(...unknownNoticeKeys(sound), ...takenOnTrust(sound), ...listGaps(sound));
  if (verdict.findings.length === 0) verdict.outcome = (await canCheckSignatures()) ? 'passed' : 'unverified';
  return verdict;
}

/**
 * Says what was checked in one mail.
 * @param {SavedMail} mail
 */
function describeMail({ name, proofs, receipts, notices, withText }) {
  /** @param {Proof} proof */
  const ofProof = proof => {
    const dice = proof.rolls.flatMap(roll => roll.dice).length;
    const opened = proof.seals.filter(seal => seal.salt).length;
    const text = withText.has(proof) ? '; its text is as the host signed it' : '';
    return `the signed head of ${proof.game}; dice: ${dice}; opened commitments: ${opened}${text}`;
  };
  /** @param {Receipt} receipt */
  const ofReceipt = ({ seat, step, arrived, outcome, due }) =>
    `the host signs that a mail of ${seat} for step ${step} arrived at ${arrived} and was ${outcome}, ` +
    `with the deadline ${due}`;
  /** @param {Notice} notice */
  const ofNotice = ({ subject, time }) => `the host signs the notice ${inQuotes(subject)}, of ${time}`;
  const sentences = [...proofs.map(ofProof), ...receipts.map(ofReceipt), ...notices.map(ofNotice)];
  return sentences.map(sentence => `${name}: ${sentence}`);
}

/** @param {string[]} list */
const sortedSet = list => [...new Set(list)].sort();

/**
 * Checks each key and anchor against the invitation that promised it, if the game has one among the mails.
 * @param {SavedMail[]} mails
 * @param {MailVerdict} verdict
 */
function checkAgainstInvitations(mails, { findings, unchecked }) {
  /** @param {Proof} proof */
  const claimsOf = ({ game, key, anchor }) => [`${game} has the key ${key}`, `${game} has the anchor ${anchor}`];
  const proofs = mails.flatMap(mail => mail.proofs);
  const invited = proofs.filter(proof => proof.invitation).flatMap(claimsOf);
  const claims = [
    ...proofs.flatMap(claimsOf),
    ...proofs.flatMap(({ game, rolls }) => rolls.map(roll => `${game} has the anchor ${roll.anchor}`)),
    ...mails.flatMap(mail => mail.receipts).map(({ game, key }) => `${game} has the key ${key}`),
  ];
  for (const claim of sortedSet(claims)) {
    const [game] = cutKeyword(claim);
    if (invited.includes(claim)) continue;
    if (invited.some(other => other.startsWith(`${game} `))) {
      findings.push(`a mail says that ${claim}, which no invitation among these files gave`);
    } else {
      unchecked.push(`that ${claim}; name your invitation among the files to check it`);
    }
  }
}

/** @param {SavedMail[]} mails */
function unknownNoticeKeys(mails) {
  const invitations = mails.flatMap(mail => mail.proofs).filter(proof => proof.invitation);
  const keys = mails.flatMap(mail => mail.notices).map(notice => notice.key);
  const unknown = sortedSet(keys).filter(key => !invitations.some(proof => proof.key === key));
  return unknown.map(
    key => `that ${key}, which signs a notice, is the host's key; name an invitation among the files to check it`,
  );
}

/**
 * Returns what no saved mail can show.
 * @param {SavedMail[]} mails
 */
function takenOnTrust(mails) {
  /** @param {Proof} proof */
  const sharesOf = ({ game, rolls }) =>
    rolls.flatMap(roll => roll.shares).map(({ seat, words }) => `${seat} gave ${game} the words ${inQuotes(words)}`);
  const shares = sortedSet(mails.flatMap(mail => mail.proofs).flatMap(sharesOf));
  const sentences = [];
  if (shares.length > 0) {
    sentences.push(`that ${shares.join(', and ')}; you know your own words`);
    sentences.push("that the narration is the ledger's, and used these dice by the rules; that needs an audit");
  }
  if (mails.some(mail => mail.withText.size > 0))
    sentences.push('any pictures and links, which the host does not sign');
  return sentences;
}

/**
 * Reports each kind of gap once.
 * @param {SavedMail[]} mails
 */
function listGaps(mails) {
  const kinds = new Set(mails.flatMap(mail => [...mail.gaps]));
  return [...kinds].map(gap => {
    const [first, ...others] = mails.filter(mail => mail.gaps.has(gap));
    return gap.replace('%s', () => (others.length > 0 ? `${first.name} and ${others.length} more` : first.name));
  });
}
