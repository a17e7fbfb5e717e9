package pairbatch

// #include <pairbatch/pairbatch.h>
import "C"

// A Verdict is the outcome of one claim, key or check. Its zero value is not valid.
type Verdict uint8

// Each is one more than its number in C, where 0 is valid. Later releases may add more.
const (
	NoVerdict                Verdict = 0
	Valid                    Verdict = 1 + C.PAIRBATCH_VALID
	WrongCounts              Verdict = 1 + C.PAIRBATCH_WRONG_COUNTS
	NeedsPop                 Verdict = 1 + C.PAIRBATCH_NEEDS_POP
	RepeatedMessage          Verdict = 1 + C.PAIRBATCH_REPEATED_MESSAGE
	KeyUnknown               Verdict = 1 + C.PAIRBATCH_KEY_UNKNOWN
	KeyMalformed             Verdict = 1 + C.PAIRBATCH_KEY_MALFORMED
	KeyOutsideField          Verdict = 1 + C.PAIRBATCH_KEY_OUTSIDE_FIELD
	KeyOffCurve              Verdict = 1 + C.PAIRBATCH_KEY_OFF_CURVE
	KeyOutsideSubgroup       Verdict = 1 + C.PAIRBATCH_KEY_OUTSIDE_SUBGROUP
	KeyIsIdentity            Verdict = 1 + C.PAIRBATCH_KEY_IS_IDENTITY
	KeysCancel               Verdict = 1 + C.PAIRBATCH_KEYS_CANCEL
	SignatureMalformed       Verdict = 1 + C.PAIRBATCH_SIGNATURE_MALFORMED
	SignatureOutsideField    Verdict = 1 + C.PAIRBATCH_SIGNATURE_OUTSIDE_FIELD
	SignatureOffCurve        Verdict = 1 + C.PAIRBATCH_SIGNATURE_OFF_CURVE
	SignatureOutsideSubgroup Verdict = 1 + C.PAIRBATCH_SIGNATURE_OUTSIDE_SUBGROUP
	WrongLength              Verdict = 1 + C.PAIRBATCH_WRONG_LENGTH
	PointOutsideField        Verdict = 1 + C.PAIRBATCH_POINT_OUTSIDE_FIELD
	PointOffCurve            Verdict = 1 + C.PAIRBATCH_POINT_OFF_CURVE
	PointOutsideSubgroup     Verdict = 1 + C.PAIRBATCH_POINT_OUTSIDE_SUBGROUP
	Mismatch                 Verdict = 1 + C.PAIRBATCH_MISMATCH
	ProofMissing             Verdict = 1 + C.PAIRBATCH_PROOF_MISSING
	ProofInvalid             Verdict = 1 + C.PAIRBATCH_PROOF_INVALID
	ScalarOutsideField       Verdict = 1 + C.PAIRBATCH_SCALAR_OUTSIDE_FIELD
	WrongInputCount          Verdict = 1 + C.PAIRBATCH_WRONG_INPUT_COUNT
	ProofMalformed           Verdict = 1 + C.PAIRBATCH_PROOF_MALFORMED
	CommitmentUnsupported    Verdict = 1 + C.PAIRBATCH_COMMITMENT_UNSUPPORTED
	PointMalformed           Verdict = 1 + C.PAIRBATCH_POINT_MALFORMED
	WrongSizes               Verdict = 1 + C.PAIRBATCH_WRONG_SIZES
	CellIndexTooLarge        Verdict = 1 + C.PAIRBATCH_CELL_INDEX_TOO_LARGE
)

// String gives the reason in words.
func (v Verdict) String() string { return C.GoString(C.pairbatch_describe_verdict(C.uint8_t(v - 1))) }

// Name gives a name such as "key_off_curve", for a metric's label.
func (v Verdict) Name() string { return C.GoString(C.pairbatch_name_of_verdict(C.uint8_t(v - 1))) }

// Verdicts has one for each item, in order.
type Verdicts []Verdict

// AllValid is false if there are none, since nothing was then found valid.
func (verdicts Verdicts) AllValid() bool {
	for _, each := range verdicts {
		if each != Valid {
			return false
		}
	}
	return len(verdicts) > 0
}

func judged(count int, fill func(verdicts *C.uint8_t) error) (Verdicts, error) {
	verdicts := make(Verdicts, count)
	if err := fill((*C.uint8_t)(start(verdicts))); err != nil {
		return nil, err
	}
	for i := range verdicts {
		verdicts[i]++
	}
	return verdicts, nil
}
