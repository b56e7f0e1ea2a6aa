package ledger

import (
	"bytes"
	"compress/zlib"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
)

// pack compresses data. What it shares with the dictionary, which may be nil, takes almost no room.
func pack(data, dictionary []byte) ([]byte, error) {
	var packed bytes.Buffer
	w, err := zlib.NewWriterLevelDict(&packed, zlib.DefaultCompression, dictionary)
	if err != nil {
		return nil, err
	}
	_, err = w.Write(data)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

// unpack undoes pack. It fails with [ErrDamaged] if either the bytes or the dictionary have changed.
func unpack(packed, dictionary []byte) (data []byte, err error) {
	r, err := zlib.NewReaderDict(bytes.NewReader(packed), dictionary)
	if err == nil {
		data, err = io.ReadAll(r)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return data, nil
}

// A packedColumn holds compressed bytes, or NULL for none.
type packedColumn struct{ field *[]byte }

func asPacked(field *[]byte) packedColumn { return packedColumn{field: field} }

func (c packedColumn) Value() (driver.Value, error) {
	if *c.field == nil {
		return nil, nil
	}
	return pack(*c.field, nil)
}

func (c packedColumn) Scan(column any) (err error) {
	if packed, isSet := column.([]byte); isSet {
		*c.field, err = unpack(packed, nil)
	}
	return err
}

// A formerColumn holds the bytes of rows from format 1. It is read, and left NULL in a row that is written.
type formerColumn struct{ field *[]byte }

func asFormer(field *[]byte) formerColumn { return formerColumn{field: field} }

func (formerColumn) Value() (driver.Value, error) { return nil, nil }

func (c formerColumn) Scan(column any) error {
	if data, isSet := column.([]byte); isSet {
		*c.field = bytes.Clone(data)
	}
	return nil
}
