// Checks orders before they are sealed, as the Go package sealing does.

/** @param {Problem[]} problems */
const refuses = problems => problems.some(problem => !problem.slip);

/** @param {string} text */
const bytesIn = text => utf8.encode(text).length;

/** @param {Piece} piece */
const whereIs = piece => `Line ${piece.line}: ${piece.raw.slice(0, 120)}`;

/**
 * Says why a piece is no sound order, if it is not.
 * @param {Grammar} grammar
 * @param {Limits} limits
 * @param {Piece} piece
 */
function faultOf(grammar, limits, piece) {
  if (piece.unclosed) return 'A double quote is opened here and never closed. Add the closing " mark.';
  if (bytesIn(piece.text) > limits.orderBytes)
    return `An order may be ${limits.orderBytes} bytes long. Split this one.`;
  const { matcher, forms, fits } = grammar.match(piece.text);
  if (fits) return undefined;
  if (grammar.isOrder(piece.text)) return `${matcher.explain()} For example: ${forms[0].example}`;
  const verbs = [...new Set(grammar.forms.map(verbOf))].filter(verb => grammar.isSealable(verb));
  return (
    'This is not an order. Correct it, or put # before it to make it a comment. ' +
    `An order starts with one of: ${verbs.join(', ').toUpperCase()}.`
  );
}

/**
 * Checks an order that fits a form.
 * @param {Grammar} grammar
 * @param {Limits} limits
 * @param {string} order
 * @returns {Problem | undefined}
 */
function checkOrder(grammar, limits, order) {
  if (!grammar.isSealable(new Matcher(order).verb)) {
    return {
      cause:
        "A commitment covers only the game's own orders and DEFAULT. Take this out, and mail it beside your COMMIT.",
    };
  }
  // The host brings the reveal to normal form once more, which changes a few texts.
  if (normalForm(order)[0] !== order || startMarker.test(order)) {
    return {
      cause:
        'The host would not read this back as it was sealed, so its reveal would be refused. ' +
        "Type it again, without invisible characters or text from Sortie's mail.",
    };
  }
  if ([...order].length > limits.safeWidth) {
    return {
      slip: true,
      cause: 'A mail client may break a line this long. If your reveal is refused, attach it as a .txt file.',
    };
  }
  return undefined;
}

/**
 * Says why the orders could not be one answer in one mail, if they could not.
 * @param {Ruleset} ruleset
 * @param {Limits} limits
 * @param {string[]} orders
 */
function faultOfAll(ruleset, limits, orders) {
  const verbs = [...new Set(orders.map(order => new Matcher(order).verb))];
  if (orders.length === 0) return 'Write your orders, or DEFAULT.';
  if (orders.length > limits.orders || bytesIn(orders.join('\n')) > limits.bytes) {
    const most = `${limits.orders} orders or ${limits.bytes / 1000} kB`;
    return `A reveal may hold ${most}, and this would have more. Seal fewer.`;
  }
  if (verbs.includes('default')) {
    return orders.length > 1
      ? 'DEFAULT stands for the whole answer. Seal it alone, or only your own orders.'
      : undefined;
  }
  if (ruleset.topics.some(taken => verbs.every(verb => taken.includes(verb)))) return undefined;
  const all = verbs.join(', ').toUpperCase();
  return `No one question takes all of ${all}, so some would be skipped. Seal only what your report asks for.`;
}

/**
 * @param {Ruleset} ruleset
 * @param {Limits} limits
 * @param {string} text
 * @returns {Draft}
 */
function readDraft(ruleset, limits, text) {
  const lines = ownLines(text);
  if (lines.filter(Boolean).length > limits.mailLines || bytesIn(lines.join('')) > limits.mailBytes) {
    const most = `${limits.mailLines} lines or ${limits.mailBytes / 1000} kB`;
    const cause = `A mail may hold ${most}, and this text has more. Give only your orders.`;
    return { ruleset, orders: [], problems: [{ cause }], sound: 0 };
  }
  const grammar = new Grammar(ruleset);
  const { inside, outside } = readPieces(grammar, lines);
  /** @type {Problem[]} */
  const problems = outside.map(piece => ({
    where: whereIs(piece),
    cause: 'This stands outside ORDERS and END. Move it, or put # before it to make it a comment.',
  }));
  let sound = 0;
  for (const piece of inside) {
    const fault = faultOf(grammar, limits, piece);
    const problem = fault ? { cause: fault } : checkOrder(grammar, limits, piece.text);
    if (!fault) sound++;
    if (problem) problems.push({ ...problem, where: whereIs(piece) });
  }
  const orders = inside.map(piece => piece.text);
  const fault = !refuses(problems) && faultOfAll(ruleset, limits, orders);
  if (fault) problems.push({ cause: fault });
  return { ruleset, orders, problems, sound };
}

/**
 * Reads by the first ruleset that takes the text or, failing that, understands the most of it.
 * @param {Description} description
 * @param {string} text
 */
function readByAnyRuleset({ rulesets, limits }, text) {
  const drafts = rulesets.map(ruleset => readDraft(ruleset, limits, text));
  const draft = drafts.find(({ problems }) => !refuses(problems)) ?? drafts.sort((a, b) => b.sound - a.sound)[0];
  draft.problems.push({
    slip: true,
    cause:
      `These pass as orders of ${draft.ruleset.title}, which may not be your game, and the seat is not checked. ` +
      'Choose the scenario that your report names.',
  });
  return draft;
}

/**
 * @param {Target} target
 * @param {string} seat
 * @returns {Problem[]}
 */
function checkSeat({ name, seats = [], onlySeats }, seat) {
  if (seats.includes(seat)) return [];
  if (onlySeats) return [{ cause: `The scenario ${name} has no seat ${seat}. Choose from: ${seats.join(', ')}.` }];
  return [{ slip: true, cause: `Only the host can tell whether your game has the seat ${seat}.` }];
}

/**
 * @param {Description} description
 * @param {string} scenario a target's name, or '' if the player has chosen none
 * @param {string} seat
 * @param {string} text
 */
function checkDraft(description, scenario, seat, text) {
  for (const ruleset of description.rulesets) {
    const target = ruleset.targets.find(({ name }) => name === scenario);
    if (!target) continue;
    const draft = readDraft(ruleset, description.limits, text);
    draft.problems.push(...checkSeat(target, seat));
    return draft;
  }
  return readByAnyRuleset(description, text);
}
