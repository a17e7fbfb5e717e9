"""Where a record or a tag says what it means, the run agrees with it or refuses."""

import pytest
from support import command, lines_of, records_of

import pairbatch
from pairbatch import Suite

VERIFY = "verify --curve bls12-381 --device cpu"
POP_TAG = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"
KECCAK_TAG = "BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_"
TOY_POINT = {"p": ["11a3", "1f6d"]}
MUL = "mul --curve e2-toy --device cpu"


def signed(options=""):
    return records_of(command(f"sample --signatures --count 1 --seed 1 {options}").stdout)[0]


@pytest.fixture(scope="module")
def record():
    return signed("--curve bls12-381")


def result_of(words, one):
    done = command(words, lines_of([one]))
    [result] = records_of(done.stdout)
    assert done.returncode == (1 if "error" in result or result.get("valid") is False else 0)
    return result


@pytest.mark.parametrize("words", [VERIFY, "check --curve bn254 --device cpu"])
def test_no_records_are_not_all_valid(words, tmp_path):
    (tmp_path / "out").write_text("old")
    for empty in (b"", b"\xef\xbb\xbf\r\n\n"):
        done = command(f"{words} -o out", empty, cwd=tmp_path)
        assert (done.returncode, (tmp_path / "out").read_text()) == (2, "old")
        assert "--allow-empty" in done.stderr
    assert command(f"{words} --allow-empty").returncode == 0


@pytest.mark.parametrize(
    ("label", "option"),
    [
        ({"dst": "OTHER"}, "--dst"),
        ({"DST": ""}, "--dst"),
        ({"domain": "0x03000000"}, "--dst"),
        ({"scheme": "aug"}, "--scheme"),
        ({"curve": "bn254"}, "--curve"),
        ({"curve": 381}, "string"),
    ],
)
def test_a_label_that_disagrees_fails_its_record(record, label, option):
    [key] = label
    error = result_of(VERIFY, record | label).get("error", "")
    assert f'"{key.lower()}"' in error
    assert option in error


def test_labels_that_agree_change_nothing(record):
    for labels in (
        {"dst": POP_TAG, "domain": POP_TAG, "scheme": "pop", "curve": "bls12-381"},
        {"dst": "0x" + POP_TAG.encode().hex(), "scheme": "POP", "curve": "BLS12_381"},
        {"dst": None, "domain": None, "scheme": None, "curve": None},
    ):
        assert result_of(VERIFY, record | labels) == {"valid": True}
    identities = {"input": "", "curve": "alt_bn128"}
    assert result_of("check --curve bn254 --device cpu", identities) == {"valid": True}


@pytest.mark.parametrize("name", ["pair", "add", "mul", "compress", "decompress"])
def test_every_command_heeds_the_curve(name):
    one = TOY_POINT | {"q": [], "n": "2", "compressed": "000000"}
    words = f"{name} --curve e2-toy --device cpu"
    assert "error" not in result_of(words, one | {"curve": "e2-toy", "dst": "no run's"})
    assert '"curve"' in result_of(words, one | {"curve": "e3-toy"}).get("error", "")


def test_signing_and_key_tables_heed_labels(record, tmp_path):
    public = command("keygen --curve bls12-381 -o key", cwd=tmp_path).stdout
    words = f"sign --curve bls12-381 --key {tmp_path / 'key'}"
    assert "--dst" in result_of(words, {"msg": "", "dst": "OTHER"}).get("error", "")
    (tmp_path / "table").write_bytes(lines_of([records_of(public)[0] | {"scheme": "basic"}]))
    done = command(f"{VERIFY} --keys table", lines_of([record]), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, b"")
    assert 'table:1: the record\'s "scheme"' in done.stderr


@pytest.mark.parametrize(
    ("curve", "options", "tag"),
    [
        ("bls12-381", "--scheme aug", "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_AUG_"),
        ("bls12-381", "--scheme basic --keys-in g2", "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"),
        ("bn254", "--scheme aug --keys-in g2", "BLS_SIG_BN254G1_XMD:SHA-256_SVDW_RO_AUG_"),
        (
            "e2-271 --allow-insecure",
            "--scheme aug",
            "BLS_SIG_PAIRBATCH-V1-e2-271_XMD:SHA-256_TAI_AUG_",
        ),
    ],
)
def test_a_standard_tag_selects_its_scheme_and_group(curve, options, tag):
    one = signed(f"--curve {curve} {options}")
    assert signed(f"--curve {curve} --dst {tag}") == one
    assert result_of(f"verify --curve {curve} --device cpu --dst {tag}", one) == {"valid": True}


def test_an_option_overrides_the_tag():
    tag = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_AUG_"
    assert (Suite(tag=tag).scheme, Suite(tag=tag).keys_in) == ("aug", "g2")
    chosen = Suite(tag=tag, scheme="basic", keys_in="g1")
    assert (chosen.scheme, chosen.keys_in) == ("basic", "g1")
    assert (Suite(tag="MINE_AUG_").scheme, Suite().keys_in) == ("pop", "g1")


@pytest.mark.parametrize(
    "tag",
    [
        "BLS_SIG_BN254G1_XMD:SHA3-256_SVDW_RO_NUL_",
        "BLS_SIG_BN254G1_XOF:SHAKE-256_SVDW_RO_NUL_",
        "BLS_SIG_BN254G1_XMD:SHA-256_SSWU_RO_NUL_",
        "MINE-with-BN254G1_XMD:SHA-256_SVDW_NU_",
        POP_TAG,
    ],
)
def test_a_tag_that_names_a_hash_we_lack_is_refused(tag, context):
    done = command(f"sample --signatures --count 1 --curve bn254 --dst {tag}")
    assert (done.returncode, done.stdout) == (2, b"")
    assert "--hash sha-256" in done.stderr
    with pytest.raises(ValueError, match="lacks"):
        pairbatch.Verifier(context, Suite("bn254", tag=tag))
    with pytest.raises(ValueError, match="lacks"):
        pairbatch.Group(context, "bn254").hash([b""], tag.encode())


def test_signatures_under_a_misnamed_tag_still_verify(context):
    options = f"--curve bn254 --dst {KECCAK_TAG} --hash sha-256"
    assert result_of(f"verify --device cpu {options}", signed(options)) == {"valid": True}
    assert pairbatch.Group(context, "bn254").hash([b""], KECCAK_TAG.encode(), hash="sha-256").ok[0]


def test_a_scalar_must_show_its_base():
    def multiple(n, options=""):
        return result_of(f"{MUL} {options}", TOY_POINT | {"n": n})

    error = multiple("21").get("error", "")
    assert "0x" in error
    assert "--numbers hex|decimal" in error
    assert (
        multiple("21", "--numbers hex") == multiple("021") == multiple("0x21") != multiple("0x15")
    )
    assert multiple("21", "--numbers decimal") == multiple("0x15", "--numbers decimal")
    assert multiple("1f") == multiple("31", "--numbers decimal")
    assert multiple("7") == multiple("0x7")
    assert "not decimal" in multiple("1e5", "--numbers decimal")["error"]
    assert "over 4096 bits" in multiple("9" * 1300, "--numbers decimal")["error"]


def test_decimal_coordinates_follow_the_option():
    decimal = {"p": [str(int(each, 16)) for each in TOY_POINT["p"]], "n": "1"}
    assert result_of(f"{MUL} --numbers decimal", decimal) == {"p": decimal["p"]}
    assert result_of(f"{MUL} --numbers decimal", TOY_POINT | {"n": "1"}) == TOY_POINT
