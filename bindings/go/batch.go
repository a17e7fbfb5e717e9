package pairbatch

// #include <pairbatch/pairbatch.h>
import "C"

import (
	"bytes"
	"encoding/binary"
)

// Compressed is a key or a signature as it is sent.
type Compressed []byte

// A KeyIndex names a key of the verifier's table.
type KeyIndex uint64

// A PublicKey has been decoded and validated, by [Verifier.DecodeKeys].
type PublicKey struct{ row []byte }

// A Signature has been decoded and validated. That says nothing of what it signs.
type Signature struct{ row []byte }

// Key is any form of a key.
type Key interface {
	Compressed | KeyIndex | *PublicKey
}

// Sig is any form of a signature.
type Sig interface{ Compressed | *Signature }

// Claims is a [Batch] of any forms.
type Claims interface {
	arrays() (C.pairbatch_claim_arrays, int)
}

// A Batch holds claims to verify together. Make one with [NewBatch].
type Batch[K Key, S Sig] struct {
	Priority Priority

	// Set this unless you vouch that every key which shares a message has had its proof of
	// possession verified. Each such key then needs a valid proof in the table.
	RequiresProofs bool

	kinds, messages            []byte
	keys, signatures           rows
	keyCount                   uint64
	keyOffsets, messageOffsets []uint64
}

type rows struct {
	joined                []byte
	width                 int
	arePoints, areIndices bool
}

func rowsFor(form any, compressed, decoded C.size_t) rows {
	switch form.(type) {
	case Compressed:
		return rows{width: int(compressed)}
	case KeyIndex:
		return rows{width: 8, areIndices: true}
	}
	return rows{width: int(decoded), arePoints: true}
}

// One that is nil or of the wrong length becomes bytes that are no point, so its claim fails alone.
func (r *rows) add(item any) {
	var row []byte
	switch each := item.(type) {
	case KeyIndex:
		r.joined = binary.LittleEndian.AppendUint64(r.joined, uint64(each))
		return
	case Compressed:
		row = each
	case *PublicKey:
		if each != nil {
			row = each.row
		}
	case *Signature:
		if each != nil {
			row = each.row
		}
	}
	if len(row) != r.width {
		row = bytes.Repeat([]byte{0xff}, r.width)
	}
	r.joined = append(r.joined, row...)
}

// NewBatch makes an empty one for a verifier's suite.
func NewBatch[K Key, S Sig](v *Verifier) *Batch[K, S] {
	var key K
	var signature S
	return &Batch[K, S]{
		keys:           rowsFor(key, v.widths.key, v.widths.key_point),
		signatures:     rowsFor(signature, v.widths.signature, v.widths.signature_point),
		keyOffsets:     []uint64{0},
		messageOffsets: []uint64{0},
	}
}

// Single claims that one key signed one message.
func (b *Batch[K, S]) Single(key K, message []byte, signature S) {
	b.add(C.PAIRBATCH_SINGLE, []K{key}, signature, message)
}

// FastAggregate claims that all these keys signed one message.
func (b *Batch[K, S]) FastAggregate(keys []K, message []byte, signature S) {
	b.add(C.PAIRBATCH_FAST_AGGREGATE, keys, signature, message)
}

// SyncAggregate is the same, but with no keys the identity is valid, as in Ethereum.
func (b *Batch[K, S]) SyncAggregate(keys []K, message []byte, signature S) {
	b.add(C.PAIRBATCH_SYNC_AGGREGATE, keys, signature, message)
}

// Aggregate claims that each key signed its own message. With more of one than of the other, its
// verdict is WrongCounts.
func (b *Batch[K, S]) Aggregate(keys []K, messages [][]byte, signature S) {
	if len(keys) != len(messages) {
		keys, messages = nil, nil
	}
	b.add(C.PAIRBATCH_AGGREGATE, keys, signature, messages...)
}

// Possession claims that whoever made the proof holds the key's secret.
func (b *Batch[K, S]) Possession(key K, proof S) {
	b.add(C.PAIRBATCH_POSSESSION, []K{key}, proof)
}

// Len counts its claims.
func (b *Batch[K, S]) Len() int { return len(b.kinds) }

func (b *Batch[K, S]) add(kind byte, keys []K, signature S, messages ...[]byte) {
	if b.keyOffsets == nil {
		panic("pairbatch: a Batch must come from NewBatch")
	}
	for _, key := range keys {
		b.keys.add(key)
	}
	b.keyCount += uint64(len(keys))
	b.keyOffsets = append(b.keyOffsets, b.keyCount)
	for _, message := range messages {
		b.messages = append(b.messages, message...)
		b.messageOffsets = append(b.messageOffsets, uint64(len(b.messages)))
	}
	b.signatures.add(signature)
	b.kinds = append(b.kinds, kind)
}

func (b *Batch[K, S]) arrays() (C.pairbatch_claim_arrays, int) {
	arrays := C.pairbatch_claim_arrays{
		struct_size:     C.sizeof_pairbatch_claim_arrays,
		keys:            start(b.keys.joined),
		key_bytes:       C.size_t(b.keys.width),
		messages:        start(b.messages),
		signatures:      start(b.signatures.joined),
		signature_bytes: C.size_t(b.signatures.width),
		kinds:           (*C.uint8_t)(start(b.kinds)),
		key_offsets:     (*C.uint64_t)(start(b.keyOffsets)),
		message_offsets: (*C.uint64_t)(start(b.messageOffsets)),
		priority:        C.uint32_t(b.Priority),
	}
	if b.keys.areIndices {
		arrays.key_indices, arrays.keys = arrays.keys, nil
	}
	if b.keys.arePoints {
		arrays.flags |= C.PAIRBATCH_KEYS_ARE_POINTS
	}
	if b.signatures.arePoints {
		arrays.flags |= C.PAIRBATCH_SIGNATURES_ARE_POINTS
	}
	if b.RequiresProofs {
		arrays.flags |= C.PAIRBATCH_REQUIRE_PROOFS
	}
	return arrays, b.Len()
}
