"""Each slip between tools is named, with its cure, wherever it can occur."""

import pytest
from support import command, lines_of, output_of, records_of

CURVES = pytest.mark.parametrize("curve", ["bls12-381", "bn254"])
# The start of an X.509 key of 96 bytes, as the Internet Computer writes it.
DER_START = "308182301d060d2b0601040182dc7c0503010201060c2b0601040182dc7c05030201036100"


def said(words, record, **options):
    done = command(f"{words} --device cpu", lines_of([record]), **options)
    assert done.returncode == 1, done.stderr
    return done.stderr + "".join(each.get("reason", "") for each in records_of(done.stdout))


def reversed_bytes(text):
    return bytes.fromhex(text)[::-1].hex()


def swapped(point):
    return [point[i ^ 1] for i in range(4)]


def pair_on(curve):
    return output_of(f"sample --curve {curve} --count 1 --seed 1")[0]


def signed(options):
    return output_of(f"sample --signatures --count 1 --seed 1 {options}")[0]


@CURVES
@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (swapped, "swapped"),
        (lambda point: [reversed_bytes(each) for each in point], "little-endian"),
        (lambda _: ["0"] * 4, "write []"),
        (lambda point: [str(int(each, 16)) for each in point], "--numbers decimal"),
    ],
)
def test_coordinates(curve, slip, advice):
    good = pair_on(curve)
    bad = slip(good["q"])
    for words, record in {
        "pair": good | {"q": bad},
        "add --group g2": {"p": good["q"], "q": bad},
        "mul --group g2": {"p": bad, "n": "2"},
        "compress --group g2": {"p": bad},
    }.items():
        assert advice in said(f"{words} --curve {curve}", record)


@CURVES
def test_a_point_that_is_merely_wrong_gets_no_advice(curve):
    good = pair_on(curve)
    message = said(f"pair --curve {curve}", good | {"q": good["q"][::-1]})
    assert message.endswith('"q" is not on the curve; check that it was made for this curve\n')


@CURVES
def test_a_check_names_the_pair_and_the_point(curve):
    good = pair_on(curve)
    q = swapped(good["q"]) if curve == "bn254" else good["q"]

    def words(*coordinates):
        return "".join(each.zfill(64 if curve == "bn254" else 128) for each in coordinates)

    first = words(*good["p"], *q)
    for advice, second in {
        "not on the curve: the G2 point of pair 2; its coefficients are swapped": words(
            *good["p"], *swapped(q)
        ),
        "not on the curve: the G1 point of pair 2\n": words(*good["p"][::-1], *q),
        "little-endian": words(*map(reversed_bytes, good["p"]), *q),
        "selector": "12345678",
    }.items():
        assert advice in said(f"check --curve {curve}", {"input": first + second})


@CURVES
@pytest.mark.parametrize(
    ("made", "read"),
    [
        ("--keys-in g2", ""),
        ("--keys-in g1", "--keys-in g2"),
        ("--encoding uncompressed", ""),
        ("--encoding compressed", "--encoding uncompressed"),
        ("--keys-in g2 --encoding uncompressed", ""),
    ],
)
def test_keys_of_another_group_or_encoding(curve, made, read, tmp_path):
    record = signed(f"--curve {curve} {made}")
    for words in ("verify", "keys -o table"):
        assert f"pass {made}" in said(f"{words} --curve {curve} {read}", record, cwd=tmp_path)
    done = command(f"aggregate --unverified --curve {curve} {read}", lines_of([record]))
    assert f"pass {made}" in done.stderr


@CURVES
def test_uncompressed_g1_has_the_length_of_compressed_g2(curve):
    record = signed(f"--curve {curve} --encoding uncompressed")
    message = said(f"decompress --curve {curve} --group g2", {"compressed": record["pk"]})
    assert "pass --group g1 --encoding uncompressed" in message


def test_keys_of_the_other_curve():
    assert "pass --curve bn254" in said("verify --curve bls12-381", signed("--curve bn254"))


def test_a_der_wrapper(tmp_path):
    record = signed("--curve bls12-381 --keys-in g2")
    wrapped = DER_START + record["pk"]
    assert "DER" in said("keys -o table --curve bls12-381", {"pk": wrapped}, cwd=tmp_path)
    assert "DER" in said("decompress --curve bls12-381 --group g2", {"compressed": wrapped})
    assert "DER" not in said(
        "decompress --curve bls12-381 --group g2", {"compressed": wrapped + "00"}
    )


def test_little_endian_keys_and_signatures():
    record = signed("--curve bls12-381")
    for name in ("pk", "sig"):
        message = said("verify --curve bls12-381", record | {name: reversed_bytes(record[name])})
        assert "little-endian" in message
    record = signed("--curve bn254 --keys-in g2 --encoding arkworks")
    assert "--encoding arkworks" in said("verify --curve bn254 --keys-in g2", record)


def test_the_suite_is_named_only_if_no_signature_is_valid():
    good = signed("--curve bn254 --scheme aug")
    message = said("verify --curve bn254 --scheme basic", good)
    assert 'scheme basic and the tag "BLS_SIG_BN254G2_XMD:SHA-256_SVDW_RO_NUL_"' in message
    done = command("verify --curve bn254 --scheme aug", lines_of([good, good | {"msg": ""}]))
    assert done.stderr == "pairbatch: 1 record is not valid\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\ufefftype a\r\nq 878071\r\nh 12016\r\n", "PBC's parameters, of type a"),
        ("-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n", "PEM"),
        ('{"protocol": "groth16", "curve": "bn128"}', "pass that name to --curve"),
    ],
)
def test_another_tool_s_parameters(text, cause, tmp_path):
    (tmp_path / "mine.param").write_text(text)
    done = command("sample --count 1 --curve mine.param", cwd=tmp_path)
    assert done.returncode == 2
    assert cause in done.stderr


def test_the_description_that_is_offered_for_pbc_s_curve_is_read(tmp_path):
    (tmp_path / "i.param").write_text("type i\nm 97\nt 12\nn 27268651890582\nn2 7\n")
    advice = command("sample --count 1 --curve i.param", cwd=tmp_path).stderr
    (tmp_path / "i.json").write_text(advice[advice.index("{") :])
    assert len(output_of("sample --count 1 --curve i.json", cwd=tmp_path)) == 1
