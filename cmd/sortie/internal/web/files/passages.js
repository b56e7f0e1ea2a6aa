// Compares what a mail shows with its own attachments.

/**
 * Returns what a player would call the topic.
 * @param {Topic} topic
 */
function topicName(topic) {
  if (topic === 'openings') return 'opened orders';
  return topic === 'orders' ? 'accepted orders' : topic;
}

// The bytes of the longest order that a mail must repeat to its sender in full.
const longestShown = 200;

/**
 * Returns whether an order may hold prose, which a mail shows as it was typed.
 * @param {string} order
 */
const hasEscape = order => order.includes('\\');

/**
 * Returns what a mail must show of its own attachments.
 * @param {Proof} proof
 * @param {Receipt} [receipt]
 */
function passagesOf(proof, receipt) {
  /** @type {(topic: Topic, ...phrases: string[]) => Passage} */
  const passage = (topic, ...phrases) => ({ topic, phrases });
  const opened = proof.seals.filter(seal => seal.orders.length > 0 && !seal.orders.some(hasEscape));
  const accepted = (receipt?.orders ?? []).filter(
    order => !hasEscape(order) && utf8.encode(order).length <= longestShown,
  );
  const promised = proof.invitation ? [proof.anchor, proof.secretHash, proof.key] : [];
  const due = proof.statement?.due;
  return [
    ...proof.rolls.map(r => passage('dice', r.seed, ...r.dice.map(d => `${d.value} on a d${d.sides}: ${d.for}`))),
    ...opened.map(seal => passage('openings', `${seal.seat}: ${seal.orders.join('; ')}`)),
    ...(due ? [passage('deadline', `Due ${deadlineAsShown(due)}`)] : []),
    ...promised.map(value => passage('anchor', value)),
    ...accepted.map(order => passage('orders', order)),
  ];
}

/**
 * Checks that the words show each passage whole. Of the topics that they need not show so, it checks that they
 * misquote nothing, and returns those that it could not compare in full.
 * @param {string[]} words
 * @param {Passage[]} passages
 * @param {Topic[]} omits
 */
function compareWords(words, passages, omits) {
  for (const { topic, phrases } of passages) {
    const missing = omits.includes(topic) ? undefined : firstMissing(words, phrases);
    if (missing !== undefined) {
      const name = topicName(topic);
      throw new Error(`its text differs from its attachments in its ${name}, and lacks: ${missing.trim()}`);
    }
  }

  /** @type {Topic[]} */
  const left = [];
  for (const topic of omits) {
    const phrases = passages.filter(passage => passage.topic === topic).flatMap(passage => passage.phrases);
    const { hasAll, misquote } = searchPhrases(words, phrases);
    // An order or a deadline may well stand in a mail with other numbers, as an example.
    if (misquote && (topic === 'dice' || topic === 'openings')) {
      const { shown, phrase } = misquote;
      throw new Error(`its text says ${inQuotes(shown)}, but in its attachments that is: ${phrase.trim()}`);
    }
    if (!hasAll) left.push(topic);
  }
  return left;
}

// These find dice as the built-in templates show them, however a client has indented them.
const listedRoll =
  /(?:^|\n)[ \t]*Roll \d+, seed[\t\n\f\r ]+([^\t\n\f\r ]+)((?:[\t\n\f\r ]*\n[ \t*-]*\d+ on a d\d[^\n]*)*)/g;
const listedDie = /\n[ \t*-]*(\d+) on a d(\d+)/g;

/**
 * Checks the rolls that a text lists against its proof.
 * @param {string} text
 * @param {Proof} proof
 */
function matchDice(text, proof) {
  for (const [, seed, list] of text.matchAll(listedRoll)) {
    const roll = proof.rolls.find(r => r.seed === seed);
    if (!roll) throw new Error('the mail shows a seed that its proof does not have');
    for (const [k, [, value, sides]] of [...list.matchAll(listedDie)].entries()) {
      if (value !== String(roll.dice[k]?.value) || sides !== String(roll.dice[k]?.sides)) {
        throw new Error(`roll ${roll.n}: the mail shows other dice than its proof`);
      }
    }
  }
}
