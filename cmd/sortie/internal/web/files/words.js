// A mail's words, which are the same however a client has wrapped, quoted or marked it up.

// What clients add to a text, or rewrite in it: a link, and the mark of a picture.
const linkShape = /(?:https?:\/\/|mailto:|cid:)[^\t\n\f\r >\])]*|\[image:[^\]]{0,200}\]|<[\w.-]{1,100}\.png>/gu;
const wordShape = /[+-]?[0-9]+|(?:(?![0-9])[\p{L}\p{M}\p{N}])+/gu;

/**
 * Returns a text's runs of letters, in lower case, and its numbers, with their signs.
 * @param {string} text
 */
function wordsOf(text) {
  const normal = text.replace(linkShape, ' ').replace(unknownCharacters, ' ').normalize('NFKC');
  // Only for these two does toLowerCase differ from the simple mapping.
  const lower = normal.replaceAll('İ', 'i').replaceAll('Σ', 'σ').toLowerCase();
  let lastEnd = -1;
  return Array.from(lower.matchAll(wordShape), ({ 0: word, index }) => {
    const isHyphenated = word.startsWith('-') && index === lastEnd;
    lastEnd = index + word.length;
    return isHyphenated ? word.slice(1) : word;
  });
}

/** @param {string[]} words */
const fingerprint = words => H(`sortie/1 words|${words.join('')}`);

// The marks around Sortie's own words. A client may have wrapped and quoted them.
const copyStart = /===[\t\n\f\r >]+SORTIE[\t\n\f\r >]+([0-9a-z-]+):/;
const copyEnd = /===[\t\n\f\r >]+END[\t\n\f\r >]+SORTIE[\t\n\f\r >]+([0-9a-z-]+)[\t\n\f\r >]+===/g;

/**
 * Returns the words of the first copy of Sortie's mail in a text, if any, and whether the text has other words.
 * @param {string} text
 * @returns {{words?: string[], hasMore: boolean}}
 */
function copyIn(text) {
  const start = copyStart.exec(text);
  if (!start) return { hasMore: wordsOf(text).length > 0 };
  const rest = text.slice(start.index);
  const end = [...rest.matchAll(copyEnd)].find(([, ticket]) => ticket === start[1]);
  const length = end ? end.index + end[0].length : rest.length;
  const others = `${text.slice(0, start.index)} ${rest.slice(length)}`;
  return { words: wordsOf(rest.slice(0, length)), hasMore: wordsOf(others).length > 0 };
}

/** @param {string} word */
const isNumberWord = word => /[0-9]$/.test(word);

/**
 * Returns where the wanted words first stand together, or -1.
 * @param {string[]} words
 * @param {string[]} wanted
 * @param {(found: string, wanted: string) => boolean} matches
 */
function indexOfWords(words, wanted, matches = (a, b) => a === b) {
  for (let at = 0; at + wanted.length <= words.length; at++) {
    if (wanted.every((word, i) => matches(words[at + i], word))) return at;
  }
  return -1;
}

/** @type {(words: string[], text: string) => boolean} */
const showsText = (words, text) => indexOfWords(words, wordsOf(text)) >= 0;

/**
 * Returns the first of the phrases that is not in its place among the words, if any.
 * @param {string[]} words
 * @param {string[]} phrases
 */
function firstMissing(words, phrases) {
  const wanted = phrases.map(wordsOf);
  /** @param {number} count */
  const showsFirst = count => indexOfWords(words, wanted.slice(0, count).flat()) >= 0;
  return showsFirst(phrases.length) ? undefined : phrases.find((_, i) => !showsFirst(i + 1));
}

/**
 * Looks for each phrase by itself, as a host's own template may lay them out in any way. It returns whether
 * all are there and, of those that are not, the first that is there with other numbers.
 * @param {string[]} words
 * @param {string[]} phrases
 * @returns {{hasAll: boolean, misquote?: {phrase: string, shown: string}}}
 */
function searchPhrases(words, phrases) {
  // A short phrase may be the start of a long one, so the long ones take their words first.
  const longestFirst = [...phrases].sort((a, b) => utf8.encode(b).length - utf8.encode(a).length);
  const rest = [...words];
  const missing = [];
  for (const phrase of longestFirst) {
    const wanted = wordsOf(phrase);
    const at = indexOfWords(rest, wanted);
    if (at >= 0) rest.fill('', at, at + wanted.length);
    else missing.push(phrase);
  }

  const enoughWords = 3; // not to be met by chance
  for (const phrase of missing) {
    const wanted = wordsOf(phrase);
    const at = indexOfWords(rest, wanted, (a, b) => a === b || (isNumberWord(a) && isNumberWord(b)));
    if (at >= 0 && wanted.filter(word => !isNumberWord(word)).length >= enoughWords) {
      return { hasAll: false, misquote: { phrase, shown: rest.slice(at, at + wanted.length).join(' ') } };
    }
  }
  return { hasAll: missing.length === 0 };
}
