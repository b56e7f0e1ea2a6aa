// Opens the statement in proof.txt: the host's signed word on the mail that it came with.

const statementMark = '# statement ';
const statementTitle = 'sortie/1 mail\n';

/**
 * Checks that the key has signed the statement in a proof's text, and returns it, if there is one.
 * @param {string} text
 * @param {string} key
 */
async function openStatement(text, key) {
  const lines = text.split('\n').map(trimBlanks);
  const marked = lines.find(line => line.startsWith(statementMark));
  if (!marked) return undefined;

  const note = await openSigned("the proof's statement", marked.slice(statementMark.length), key);
  const statement = note.startsWith(statementTitle) && parseStatement(note.slice(statementTitle.length));
  if (!statement) throw new Error("the proof's statement is not in the form that Sortie writes");
  const signedLines = lines.filter(line => line && !line.startsWith('#'));
  if (statement.proof !== H(signedLines.join('\n'))) throw new Error('the proof is not the one that the host signed');
  return statement;
}

/**
 * @param {string} json
 * @returns {Statement | undefined} unless a key comes twice, or has a value of the wrong type
 */
function parseStatement(json) {
  let keysKept = -1; // the whole value is revived too
  try {
    const statement = JSON.parse(json, function (_, value) {
      if (!Array.isArray(this)) keysKept++;
      return value ?? undefined;
    });
    const strings = json.match(/"(?:[^"\\]|\\.)*"\s*:?/g) ?? [];
    const keysWritten = strings.filter(string => string.endsWith(':')).length;
    return keysKept === keysWritten && isStatement(statement) ? statement : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Record<string, unknown>} fields */
function isStatement({ proof, receipt, seat, page, from, new: fresh, turn, wording, due, bodies = [] }) {
  /** @param {unknown} value */
  const isText = (value = '') => typeof value === 'string';
  /** @param {Record<string, unknown>} body */
  const isBody = ({ words, omits = [] }) => isText(words) && Array.isArray(omits) && omits.every(isText);
  return (
    [proof, receipt, seat, page].every(isText) &&
    [from, fresh, turn, wording].every((number = 0) => Number.isInteger(number)) &&
    (due === undefined || (typeof due === 'string' && deadlineAsShown(due) !== undefined)) &&
    Array.isArray(bodies) &&
    bodies.every(body => typeof body === 'object' && !Array.isArray(body) && isBody(body))
  );
}

/**
 * Returns a time as a mail shows it, in its own zone, if it is well formed.
 * @param {string} time such as 2027-01-08T18:00:00+01:00
 */
function deadlineAsShown(time) {
  const [, local] = time.match(/^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$/) ?? [];
  const date = new Date(`${local}Z`);
  if (!date.toJSON()?.startsWith(local)) return undefined;
  const [weekday, day, month, , clock] = date.toUTCString().split(/,? /);
  return `${weekday} ${Number(day)} ${month}, ${clock.slice(0, 5)}`;
}
