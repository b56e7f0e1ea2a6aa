// Matches an order against declared forms, as the Go package orders does. The forms come from there.

/**
 * Cuts an order in normal form into words. A comma or "and" only marks the word after it.
 * @param {string} text
 */
function tokenize(text) {
  /** @type {Token[]} */
  const tokens = [];
  let afterComma = false;
  for (const [word] of text.matchAll(/"[^"]*"?|[<>!]=|[^ ",<>=]+|[^ ]/g)) {
    const joins = tokens.length > 0 && (word === ',' || word === 'and');
    if (!joins) tokens.push({ text: word, afterComma });
    afterComma = joins;
  }
  return { tokens, endsInComma: afterComma };
}

// A Matcher tries one order against patterns, and remembers how far any of them came.
class Matcher {
  furthest = 0;
  /** @type {Set<string>} what was wanted there */
  expected = new Set();
  /** @type {number | undefined} the first token of the list's item that is being matched */
  itemStart;

  /** @param {string} text */
  constructor(text) {
    const { tokens, endsInComma } = tokenize(text);
    this.tokens = tokens;
    this.endsInComma = endsInComma;
    this.verb = tokens[0]?.text ?? '';
  }

  /**
   * Reports whether the pattern matches from token i to the end.
   * @param {Pattern} pattern
   */
  whole(pattern, i = 0) {
    const end = pattern(this, i);
    if (end !== undefined && end < this.tokens.length) this.miss(end, 'the end of the order');
    return end === this.tokens.length;
  }

  /**
   * @param {number} i
   * @param {string} wanted
   * @returns {undefined}
   */
  miss(i, wanted) {
    if (i > this.furthest) {
      this.furthest = i;
      this.expected.clear();
    }
    if (i === this.furthest) this.expected.add(wanted);
  }

  // Says why the order fits no form.
  explain() {
    const wanted = [...this.expected].filter(Boolean).join(' or ');
    const found = this.tokens[this.furthest];
    return found ? `Expected ${wanted}, but found "${found.text}".` : `The order stops short: it needs ${wanted} next.`;
  }
}

/**
 * @param {string} about
 * @param {(tokens: Token[], i: number) => number} take returns how many tokens it takes from i on
 * @returns {Pattern}
 */
function leaf(about, take) {
  return (matcher, i) => {
    const token = matcher.tokens[i];
    const inItem = matcher.itemStart !== undefined && i !== matcher.itemStart;
    // In a list, a comma ends an item.
    const taken = token && !(inItem && token.afterComma) ? take(matcher.tokens, i) : 0;
    return taken > 0 ? i + taken : matcher.miss(i, about);
  };
}

/** @type {(about: string, fits: (word: string) => boolean) => Pattern} */
const oneWord = (about, fits) => leaf(about, (tokens, i) => (fits(tokens[i].text) ? 1 : 0));

/**
 * Matches the longest spelling of any of the words, with spaces for its hyphens, or its plural.
 * @param {string} about
 * @param {string[]} words each with its aliases, joined by "|"
 */
function wordList(about, words) {
  const longestSpelling = 4; // in words
  const spellings = new Set(words.flatMap(word => word.split('|')));
  return leaf(about, (tokens, i) => {
    let typed = '';
    let taken = 0;
    for (const [n, token] of tokens.slice(i, i + longestSpelling).entries()) {
      if (n > 0 && token.afterComma) break;
      typed += token.text;
      if (spellings.has(typed) || spellings.has(typed.replace(/s$/, ''))) taken = n + 1;
      typed += '-';
    }
    return taken;
  });
}

/** @type {(parts: Pattern[]) => Pattern} */
const sequence = parts => (matcher, start) => {
  /** @type {number | undefined} */
  let i = start;
  for (const part of parts) {
    i = part(matcher, i);
    if (i === undefined) break;
  }
  return i;
};

/** @type {(alternatives: Pattern[]) => Pattern} */
const firstOf = alternatives => (matcher, i) => {
  for (const alternative of alternatives) {
    const end = alternative(matcher, i);
    if (end !== undefined) return end;
  }
  return undefined;
};

/** @type {(item: Pattern) => Pattern} */
const repetition = item => (matcher, start) => {
  let i = start;
  for (;;) {
    matcher.itemStart = i;
    const end = item(matcher, i);
    if (end === undefined || end === i) break;
    i = end;
  }
  matcher.itemStart = undefined;
  return i > start ? i : undefined;
};

/** @type {Pattern} */
const remainder = (matcher, i) => (i < matcher.tokens.length ? matcher.tokens.length : matcher.miss(i, 'some words'));

const countShape = /^([0-9]{1,3}[x×]?|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)$/;
const quotedShape = /^" *[^ "][^"]*"$/;

/** @param {Form} form */
const verbOf = form => form.pattern.split(' ')[0];

// A Grammar is the orders that one ruleset understands.
class Grammar {
  /** @param {Ruleset} ruleset */
  constructor(ruleset) {
    this.ruleset = ruleset;
    /** @type {CompiledForm[]} */
    this.forms = ruleset.forms.map(form => ({
      ...form,
      exact: this.compile(form.pattern),
      loose: form.attempt ? this.compile(form.attempt) : undefined,
    }));
  }

  /** @param {string} verb */
  formsOf(verb) {
    return this.forms.filter(form => verbOf(form) === verb);
  }

  /**
   * Reports whether a commitment covers orders with the verb.
   * @param {string} verb
   */
  isSealable(verb) {
    return verb === 'default' || !this.formsOf(verb)[0].common;
  }

  /** @param {string} text in normal form */
  match(text) {
    const matcher = new Matcher(text);
    const forms = this.formsOf(matcher.verb);
    const fits = forms.some(form => matcher.whole(form.exact));
    const incomplete = matcher.furthest === matcher.tokens.length && (!fits || matcher.endsInComma);
    return { matcher, forms, fits, incomplete };
  }

  /**
   * Reports whether a text is meant as an order. The verbs for every game are everyday words, so those must fit.
   * @param {string} text in normal form
   */
  isOrder(text) {
    const matcher = new Matcher(text);
    const forms = this.formsOf(matcher.verb);
    return forms.some(form => !form.common || matcher.whole(form.exact) || (form.loose && matcher.whole(form.loose)));
  }

  /** @param {string} pattern */
  compile(pattern) {
    const [verb, ...symbols] = pattern.match(/\.\.\.|[[\]()|]|[^[\]()|. ]+/g) ?? [''];
    return sequence([this.compileWord(verb), this.compileChoice(symbols)]);
  }

  /**
   * Takes alternatives from the symbols, up to a closing bracket or the end.
   * @param {string[]} symbols
   * @returns {Pattern}
   */
  compileChoice(symbols) {
    /** @type {Pattern[][]} */
    const alternatives = [[]];
    for (let symbol = symbols.shift(); symbol && symbol !== ')' && symbol !== ']'; symbol = symbols.shift()) {
      const parts = alternatives[alternatives.length - 1];
      if (symbol === '|') alternatives.push([]);
      else if (symbol === '(') parts.push(this.compileChoice(symbols));
      else if (symbol === '[') parts.push(firstOf([this.compileChoice(symbols), sequence([])]));
      else if (symbol === '...') parts[parts.length - 1] = repetition(parts[parts.length - 1]);
      else parts.push(this.compileWord(symbol));
    }
    return firstOf(alternatives.map(sequence));
  }

  /**
   * @param {string} symbol a fixed word, or a term in angle brackets
   * @returns {Pattern}
   */
  compileWord(symbol) {
    switch (symbol) {
      case '<n>':
        return oneWord('a number', word => countShape.test(word));
      case '<text>':
        return oneWord('text in double quotes', word => quotedShape.test(word));
      case '<words>':
        return remainder;
      case '<verb>':
        return wordList("an order's first word", this.ruleset.forms.map(verbOf));
      case '<order>':
        return (matcher, i) => this.matchNested(matcher, i);
    }
    const term = this.ruleset.terms.find(({ name }) => `<${name}>` === symbol);
    if (!term) return oneWord(`"${symbol}"`, word => word === symbol);
    if (!term.shape) return wordList(term.about, term.words ?? []);
    const shape = new RegExp(term.shape, 'u');
    return oneWord(term.about, word => shape.test(word) && !term.except?.includes(word));
  }

  /**
   * Matches a whole order of the ruleset, inside another.
   * @param {Matcher} matcher
   * @param {number} i
   */
  matchNested(matcher, i) {
    const verb = matcher.tokens[i]?.text;
    const fits = this.formsOf(verb).some(form => this.isSealable(verb) && matcher.whole(form.exact, i));
    return fits ? matcher.tokens.length : matcher.miss(i, 'an order');
  }
}
