-- From this version on, a game may hold entries of wording 2. The first release must refuse
-- the ledger, or it would append entries of wording 1 after them, and a game's wording never falls.

-- A mail whose reading is only probable keeps the exact orders that its sender was shown.
ALTER TABLE inbox ADD COLUMN probable TEXT NOT NULL DEFAULT '';
ALTER TABLE inbox ADD COLUMN only_slips INTEGER NOT NULL DEFAULT 0;
