// How a check of an export fails. Each has its name from docs/protocol-checks.md.

/** @typedef {'fault' | 'unverified' | 'restored'} FindingKind */

class FailedCheck extends Error {
  /**
   * @param {string} check
   * @param {string} cause
   * @param {number} seq the entry at fault, or 0
   * @param {FindingKind} kind
   */
  constructor(check, cause, seq = 0, kind = 'fault') {
    super(cause);
    this.check = check;
    this.seq = seq;
    this.kind = kind;
  }
}

/**
 * @param {string} check
 * @param {unknown} holds
 * @param {string} cause what is wrong if it does not
 * @returns {asserts holds}
 */
function demand(check, holds, cause) {
  if (!holds) throw new FailedCheck(check, cause);
}

/**
 * Does some work, and takes any error in it for a failure of the check.
 * @template T
 * @param {string} check
 * @param {() => T} work
 */
function asCheck(check, work) {
  try {
    return work();
  } catch (error) {
    throw new FailedCheck(check, messageOf(error));
  }
}

/**
 * @template T
 * @param {string} check
 * @param {string} what
 * @param {T} expected
 * @param {T} found
 */
function demandSame(check, what, expected, found) {
  asCheck(check, () => same(what, expected, found));
}

/**
 * Makes checks whose faults are those of one entry.
 * @template T
 * @param {number} seq
 * @param {() => T} checks
 */
function atEntry(seq, checks) {
  try {
    return checks();
  } catch (error) {
    if (error instanceof FailedCheck) error.seq ||= seq;
    throw error;
  }
}
