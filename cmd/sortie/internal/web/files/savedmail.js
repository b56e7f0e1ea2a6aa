// Checks what a player read in one mail against that mail's own attachments.

/** @satisfies {Record<string, Gap>} */
const gapOf = /** @type {const} */ ({
  noText: 'the text that came with the attachments in %s, as it is not there',
  addedText: "the words that stand before or after Sortie's own in %s",
  unmarkedBody: "a part of %s, such as its HTML, that lacks the first line of Sortie's mail",
  noProof: 'the text of %s, as its proof.txt is not there',
  noReceipt: 'the receipt that was sent with %s, as it is not there',
  unsignedText: "the text of %s, but for its dice and orders, as it has no signature, like the first release's",
  unreadRest: 'the rest of %s, as it is cut off, damaged or too large',
});

const changedText = 'its text is not the one that the host signed, so it has been changed since it was sent';

// A SavedMail is one mail's evidence.
class SavedMail {
  /** @type {Proof[]} */
  proofs = [];
  /** @type {Receipt[]} */
  receipts = [];
  /** @type {Notice[]} */
  notices = [];
  /** @type {Set<Proof>} those whose signed text is here */
  withText = new Set();
  /** @type {Set<Gap>} */
  gaps = new Set();
  fault = '';

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  get isEvidence() {
    return this.fault !== '' || this.proofs.length + this.receipts.length + this.notices.length > 0;
  }

  /** @param {Letter} letter */
  async read(letter) {
    if (letter.isDamaged) this.gaps.add(gapOf.unreadRest);
    try {
      for (const text of letter.texts) {
        if (isReceipt(text)) this.receipts.push(await openReceipt(text));
        else if (isNotice(text)) this.notices.push(await openNotice(text));
        else if (isProof(text)) this.proofs.push(await parseProof(text));
      }
      this.checkText(letter.bodies);
      for (const notice of this.notices) this.checkNotice(notice, letter);
    } catch (error) {
      this.fault = messageOf(error);
    }
  }

  /**
   * Checks each body that holds a copy of Sortie's words.
   * @param {string[]} bodies
   */
  checkText(bodies) {
    if (this.proofs.length === 0) {
      if (this.receipts.length > 0 && bodies.some(body => copyIn(body).words)) this.gaps.add(gapOf.noProof);
      return;
    }
    const isSigned = this.proofs.some(proof => proof.statement);
    let copies = 0;
    /** @type {Gap[]} words that are in no copy */
    const others = [];
    for (const body of bodies) {
      const { words, hasMore } = copyIn(body);
      if (hasMore) others.push(words ? gapOf.addedText : gapOf.unmarkedBody);
      if (!words) continue;
      copies++;
      if (isSigned) this.checkSignedCopy(body, words);
      else this.checkUnsignedCopy(body, words, copies === 1);
    }
    if (copies === 0) this.gaps.add(gapOf.noText);
    else others.forEach(gap => this.gaps.add(gap));
  }

  /**
   * @param {string} body
   * @param {string[]} words
   */
  checkSignedCopy(body, words) {
    const { proof, omits } = this.findSignature(words);
    const receipt = this.receiptOf(proof);
    this.withText.add(proof);
    if (omits.includes('dice')) matchDice(body, proof);
    for (const topic of compareWords(words, passagesOf(proof, receipt), omits)) {
      this.gaps.add(`the ${topicName(topic)} in %s, which the host's own templates leave out or reword`);
    }
  }

  /**
   * Finds the statement that signs the words. A client may have made the text anew from the HTML.
   * @param {string[]} words
   */
  findSignature(words) {
    const found = fingerprint(words);
    for (const proof of this.proofs) {
      const signed = proof.statement?.bodies?.find(body => body.words === found);
      if (signed) return { proof, omits: signed.omits ?? [] };
    }
    throw new Error(changedText);
  }

  /**
   * Returns the receipt that was sent with a proof, if the mail has it.
   * @param {Proof} proof
   */
  receiptOf({ statement }) {
    const receipt = this.receipts.find(({ hash }) => hash === statement?.receipt);
    if (receipt) return receipt;
    if (this.receipts.length > 0 && this.proofs.length === 1) {
      throw new Error('its receipt is not the one that was sent with it');
    }
    if (statement?.receipt) this.gaps.add(gapOf.noReceipt);
    return undefined;
  }

  /**
   * Checks what it can of a mail from the first release.
   * @param {string} body
   * @param {string[]} words
   * @param {boolean} isFirst a host's own HTML may lack the receipt's orders, as that release looked only at the text
   */
  checkUnsignedCopy(body, words, isFirst) {
    this.gaps.add(gapOf.unsignedText);
    const orders = this.receipts.flatMap(receipt => receipt.orders);
    if (this.proofs.length > 1) {
      this.gaps.add(unmatchedGap('dice')).add(unmatchedGap('openings')); // the text may belong to any of them
      return;
    }
    matchDice(body, this.proofs[0]);
    if (isFirst && !orders.every(order => showsText(words, order))) {
      throw new Error('its receipt signs an order that the mail does not show');
    }
    for (const topic of compareWords(words, passagesOf(this.proofs[0]), ['dice', 'openings', 'anchor'])) {
      this.gaps.add(unmatchedGap(topic));
    }
  }

  /**
   * Checks that a mail which has a notice's subject also has its text.
   * @param {Notice} notice
   * @param {Letter} letter
   */
  checkNotice(notice, { subject, bodies }) {
    if (bodies.length === 0 || !showsText(wordsOf(subject), notice.subject)) {
      this.gaps.add(gapOf.noText);
      return;
    }
    for (const words of bodies.map(wordsOf)) {
      if (!showsText(words, notice.text)) throw new Error(changedText);
      if (words.length > wordsOf(notice.text).length) this.gaps.add(gapOf.addedText);
    }
  }
}

/** @type {(topic: Topic) => Gap} */
const unmatchedGap = topic => `the ${topicName(topic)} in %s, which could not be matched with its proof`;

/**
 * Returns the mails in a file that hold evidence, or might have.
 * @param {SavedFile} file
 */
async function readSavedFile({ name, bytes }) {
  const unpacked = await unpackMail(bytes);
  const mails = [];
  for (const [i, raw] of unpacked.entries()) {
    const mail = new SavedMail(unpacked.length > 1 ? `${name} (mail ${i + 1})` : name);
    await mail.read(await readLetter(raw));
    if (mail.isEvidence || mail.gaps.size > 0) mails.push(mail);
  }
  if (mails.length === 0 || mails.some(mail => mail.isEvidence)) return mails;
  const damaged = new SavedMail(name);
  damaged.fault = 'it is cut off, damaged or too large, and no proof could be read from it; save the mail again';
  return [damaged];
}
