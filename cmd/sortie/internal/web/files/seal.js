// The buttons of the sealing page.

const chainLinks = 20000; // as in "sortie seal --chain"

// No commitment covers a line that starts with one of these.
const commonVerbs = [
  'join|luck|commit|reveal|standing|check|status|help|history|press|roll',
  'amend|draw|resign|claim|rewind|absent|timezone|address|confirm|orders|end',
  'wish|rules|odds|reach|supply|score',
];
const commonOrder = new RegExp(`^(${commonVerbs.join('|')})\\b`);
const nameShape = /^[a-z0-9-]{1,32}$/;

/** @param {number} bytes */
function randomHex(bytes) {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, b => b.toString(16).padStart(2, '0')).join('');
}

/** @param {string} id */
const typed = id => fieldByID(id).value.trim().toLowerCase();

/** @type {(intro: string, text: string) => Content} */
const toCopy = (intro, text) => [html('p', {}, intro), html('pre', {}, text)];

/**
 * Stores a secret, and returns a sentence on how safe it is there. A browser may refuse
 * storage to a file, or drop it, so each secret is also shown to be kept.
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  try {
    localStorage.setItem(`sortie ${key}`, value);
    return 'This browser remembers it, but may forget.';
  } catch {
    return 'This browser cannot remember it.';
  }
}

/**
 * @param {string} prefix of the keys
 * @returns {string[]}
 */
function recall(prefix) {
  try {
    const stored = Object.entries(localStorage);
    return stored.filter(([key]) => key.startsWith(`sortie ${prefix}`)).map(([, value]) => value);
  } catch {
    return [];
  }
}

function sealOrders() {
  const game = typed('game');
  const step = typed('step');
  const seat = typed('seat');
  const orders = normalForm(fieldByID('orders').value);
  if (!nameShape.test(game) || !nameShape.test(seat) || !/^[1-9][0-9]*$/.test(step)) {
    throw new Error('Give the game, the step and the seat as your report shows them.');
  }
  if (orders.length === 0) throw new Error('Write your orders, or DEFAULT.');
  const stray = orders.find(order => commonOrder.test(order));
  if (stray) throw new Error(`A commitment covers only the game's own orders and DEFAULT. Take this out: ${stray}`);

  const salt = randomHex(16);
  const sealed = commitment(game, step, seat, salt, orders);
  const reveal = `ORDERS\nREVEAL ${salt}\n${orders.join('\n')}\nEND`;
  const kept = remember(`reveal ${sealed}`, reveal);
  const warning =
    'This page does not know the rules. Read the orders over: ' +
    'one that is not legal will be skipped, and a line that is no order spoils the reveal.';
  return [
    toCopy('Mail this line now:', `COMMIT ${sealed}`),
    toCopy(`Keep a copy of this, and mail it only when you are asked to reveal. ${kept}`, reveal),
    html('p', { class: 'small' }, warning),
  ];
}

function showReveal() {
  const prefix = typed('commitment').replace(/^commit\s*/, '');
  const found = recall(`reveal ${prefix}`);
  if (found.length !== 1) {
    throw new Error(
      `This browser remembers ${found.length} commitments that start so. ` +
        'Copy the digits from the mail, or use the copy that you kept.',
    );
  }
  return toCopy('Mail this:', found[0]);
}

function makeChain() {
  const secret = randomHex(32);
  const anchor = linkBefore(secret, chainLinks);
  const kept = remember(`chain ${anchor}`, secret);
  return [
    toCopy('Mail this line:', `JOIN ${anchor}`),
    toCopy(`Keep a copy of this secret, and never mail it. Every roll needs it. ${kept}`, secret),
  ];
}

function showNextLink() {
  const last = typed('last');
  if (!/^[0-9a-f]{12,64}$/.test(last)) throw new Error('Copy the 12 digits that follow --luck in the mail.');
  const secrets = [typed('secret'), ...recall('chain ')].filter(Boolean);
  for (let link of secrets) {
    for (let i = 0; i < chainLinks; i++) {
      const before = H(link);
      if (before.startsWith(last)) return toCopy('Mail this line:', `LUCK ${link}`);
      link = before;
    }
  }
  throw new Error('No chain here has that link. Give the secret that you kept when you joined.');
}

async function verifyMail() {
  const chosen = [...(fieldByID('files').files ?? [])];
  const files = await Promise.all(chosen.map(async file => ({ name: file.name, text: await file.text() })));
  if (typed('pasted')) files.push({ name: 'The pasted text', text: fieldByID('pasted').value });
  if (files.length === 0) throw new Error('Choose a saved mail, or paste its proof.txt.');

  const verifier = new Verifier();
  const shown = [];
  let where = '';
  try {
    for (const { name, text } of files) {
      where = ` in ${name}`;
      const attachments = attachmentsIn(text);
      if (attachments.length === 0) {
        throw new Error('it holds no proof; use the whole mail, or its attachment proof.txt');
      }
      for (const attachment of attachments) shown.push(...(await verifier.check(attachment)));
    }
    where = '';
    shown.push(...verifier.unchecked());
  } catch (error) {
    throw new Error(`FAILED${where}: ${messageOf(error)}`);
  }
  const items = shown.map(text => html('li', {}, text));
  return [html('p', { class: 'good' }, 'The dice and commitments hold.'), html('ul', {}, items)];
}

/**
 * Has a button show what an action returns, or why it failed.
 * @param {string} button
 * @param {string} output
 * @param {() => Content | Promise<Content>} action
 */
function onClick(button, output, action) {
  byID(button).onclick = async () => {
    try {
      show(output, await action());
    } catch (error) {
      show(output, html('p', { class: 'bad' }, messageOf(error)));
    }
  };
}

onClick('seal', 'sealed', sealOrders);
onClick('reveal', 'revealed', showReveal);
onClick('chain', 'chained', makeChain);
onClick('luck', 'lucky', showNextLink);
onClick('verify', 'verified', verifyMail);
