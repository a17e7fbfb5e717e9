"""Every command that reads a file takes it as people save it, or names what is wrong with it."""

import base64
import csv
import io
import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from support import command, lines_of, output_of, records_of

TOY = "--curve e2-toy --device cpu"
BLS = "--curve bls12-381"
MARK = b"\xef\xbb\xbf"
BYTE_STRINGS = ("pk", "msg", "sig", "input", "compressed")
OTHER_NAMES = {
    "pk": "publicKey",
    "msg": "message",
    "sig": "signature",
    "input": "data",
    "n": "scalar",
}


@dataclass
class Reader:
    words: str
    records: list
    folder: Path

    def __post_init__(self):
        self.is_table = "--keys" in self.words
        self.clean = self.read(lines_of(self.records))
        assert self.clean.returncode == 0, self.clean.stderr
        assert len(self.clean.stdout.splitlines()) == len(self.records) > 1

    def read(self, data):
        (self.folder / "saved").write_bytes(data)
        return command(f"{self.words} saved", cwd=self.folder)

    def expect_only_the_first_to_fail(self, line, cause):
        """A table of keys stops the run, since nothing can stand in for a missing key."""
        done = self.read(line + b"\n" + lines_of(self.records[1:]))
        assert "pairbatch: saved:1: " in done.stderr
        assert cause in done.stderr
        if self.is_table:
            assert (done.returncode, done.stdout) == (2, b"")
            return
        first, *rest = records_of(done.stdout)
        assert (done.returncode, first["line"]) == (1, 1)
        assert cause in first["error"]
        assert rest == records_of(self.clean.stdout)[1:]


@pytest.fixture(
    scope="module",
    params=["pair", "add", "mul", "compress", "decompress", "sign", "verify", "keys", "check"],
)
def reader(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    pairs = output_of("sample --curve e2-toy --count 3 --seed 1")
    points = [{"p": each["p"]} for each in pairs]
    match request.param:
        case "pair" | "add":
            words, records = f"{request.param} {TOY}", pairs
        case "mul":
            words, records = f"mul {TOY}", [each | {"n": "00ab"} for each in points]
        case "compress":
            words, records = f"compress {TOY}", points
        case "decompress":
            words, records = f"decompress {TOY}", output_of(f"compress {TOY}", points)
        case "sign":
            output_of(f"keygen {BLS} -o key", cwd=folder)
            words, records = f"sign {BLS} --key key", [{"msg": "00ab"}, {"msg": ""}]
        case "check":
            generator_and_identity = f"{1:064x}{2:064x}{0:0256x}"
            words = "check --curve bn254 --device cpu"
            records = [{"input": generator_and_identity}, {"input": ""}]
        case _:
            words = f"verify {BLS} --device cpu"
            records = output_of(f"sample --signatures {BLS} --count 2 --seed 1")
    if request.param == "keys":
        keys = [{"pk": each.pop("pk")} for each in records]
        claims = [each | {"pk_index": index} for index, each in enumerate(records)]
        (folder / "claims").write_bytes(lines_of(claims))
        words, records = f"{words} claims --keys", keys
    return Reader(words, records, folder)


def with_hex(record, change, but=()):
    def changed(value):
        return [changed(each) for each in value] if isinstance(value, list) else change(value)

    return {key: value if key in but else changed(value) for key, value in record.items()}


def with_bytes(record, change):
    return {k: change(bytes.fromhex(v)) if k in BYTE_STRINGS else v for k, v in record.items()}


def each_record(change):
    return lambda records: lines_of(map(change, records))


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue().encode()


HARMLESS = {
    "Notepad": lambda records: MARK + lines_of(records, "\r\n").rstrip(),
    "joined files": lambda records: b"".join(MARK + lines_of([each]) for each in records),
    "blank lines": lambda records: b"\n \t\r\n" + lines_of(records, "\n\n  "),
    "spaces": lambda records: lines_of(records, " \t\n", separators=(" ,\t", "  : ")),
    "no spaces": lambda records: lines_of(records, separators=(",", ":")),
    "keys reversed": each_record(lambda record: dict(reversed(record.items()))),
    "keys in capitals": each_record(lambda record: {k.upper(): v for k, v in record.items()}),
    "unknown keys": lambda records: lines_of(
        [{"né": [{"p": None}, 1.5], **each, "z": "\n"} for each in records], ensure_ascii=False
    ),
    "hex in capitals": each_record(lambda record: with_hex(record, str.upper)),
    "0x": each_record(lambda record: with_hex(record, "0x{}".format)),
    "array": lambda records: json.dumps(records).encode(),
    "pretty array": lambda records: (
        MARK + json.dumps(records, indent="\t").replace("\n", "\r\n").encode()
    ),
    "joined arrays": lambda records: b"".join(json.dumps([each]).encode() for each in records),
    "an array's lines": lambda records: lines_of(records, ",\n"),
    "pretty records": lambda records: lines_of(records, indent=2),
    "wrapped by hand": lambda records: lines_of(records).replace(b", ", b",\n  "),
    "appended by curl": lambda records: lines_of(records, ""),
    "classic Mac": lambda records: lines_of(records, "\r"),
    "other tools' names": each_record(
        lambda record: {OTHER_NAMES.get(k, k): v for k, v in record.items()}
    ),
    "both names": each_record(
        lambda record: (
            with_hex(
                {OTHER_NAMES[k]: v for k, v in record.items() if k in OTHER_NAMES}, "0x{}".format
            )
            | record
        )
    ),
    "lists of bytes": each_record(lambda record: with_bytes(record, list)),
    "no leading zeros": each_record(
        lambda record: with_hex(record, lambda text: f"{int(text, 16):x}", but=BYTE_STRINGS)
    ),
}

WRONG_FILES = {
    "PowerShell": (lambda records: lines_of(records, "\r\n").decode().encode("utf-16"), "UTF-16"),
    "big-endian": (lambda records: lines_of(records).decode().encode("utf-16-be"), "UTF-16"),
    "an array in UTF-16": (lambda records: json.dumps(records).encode("utf-16-le"), "UTF-16"),
    "cells": (lambda records: as_csv([json.dumps(each)] for each in records), "spreadsheet"),
    "columns": (
        lambda records: as_csv([["id", *records[0]], [1, *records[0].values()]], delimiter=";"),
        "not CSV",
    ),
}


def before_the_rest(member):
    return lambda record: b"{" + member + b", " + json.dumps(record).encode()[1:]


WRONG_LINES = {
    "number": (lambda record: json.dumps(with_hex(record, len)).encode(), "has a number"),
    "not hex": (lambda record: json.dumps(with_hex(record, "g{}".format)).encode(), "not hex"),
    "repeated key": (lambda record: (json.dumps(record) * 2).replace("}{", ",").encode(), "repeat"),
    "an earlier error": (lambda _: b'{"error": "...", "line": 1}', "earlier command"),
    "missing key": (lambda _: b"{}", "has no"),
    "cut short": (lambda record: json.dumps(record)[:-3].encode(), "cut short"),
    "single quotes": (lambda record: repr(record).encode(), "double quotes"),
    "Windows-1252": (before_the_rest('"é": 1'.encode("cp1252")), "not UTF-8"),
    "too deep": (before_the_rest(b'"x": ' + b"[" * 32 + b"]" * 32), "nested over 32"),
    "too long": (before_the_rest(b'"x": 1' + b" " * (16 << 20)), "over 16 MiB"),
}


@pytest.mark.parametrize("form", HARMLESS)
def test_a_harmless_form_gives_the_clean_result(reader, form):
    done = reader.read(HARMLESS[form](reader.records))
    assert (done.returncode, done.stderr, done.stdout) == (0, "", reader.clean.stdout)


@pytest.mark.parametrize("form", WRONG_FILES)
def test_a_file_of_another_kind_is_named_and_gives_no_result(reader, form):
    save, cause = WRONG_FILES[form]
    done = reader.read(save(reader.records))
    assert done.returncode in (1, 2)
    assert cause in done.stderr.splitlines()[0]
    assert all("error" in each for each in records_of(done.stdout))


@pytest.mark.parametrize("form", WRONG_LINES)
def test_a_bad_line_fails_alone_with_its_cause(reader, form):
    spoil, cause = WRONG_LINES[form]
    reader.expect_only_the_first_to_fail(spoil(reader.records[0]), cause)


def test_bad_points_and_bytes_fail_alone_with_their_cause(reader):
    record = reader.records[0]
    key = next(iter(record))
    spoilt = {"odd number of hex digits": record[key][1:]}
    if key == "p":
        x, y = record["p"]
        spoilt = {
            "3 coordinates": [x, y, y],
            "outside the field": ["2000", y],
            "not on the curve": [x, f"{int(y, 16) ^ 2:x}"],
        }
    for cause, value in spoilt.items():
        reader.expect_only_the_first_to_fail(json.dumps(record | {key: value}).encode(), cause)


def test_base64_is_read_and_written_only_when_asked_for(reader):
    if "p" in reader.records[0] and not reader.words.startswith("compress"):
        assert command(f"{reader.words} saved --bytes base64").returncode == 2
        return

    def in_base64(records):
        return [with_bytes(each, lambda data: base64.b64encode(data).decode()) for each in records]

    claims = reader.folder / "claims"
    words = reader.words
    if reader.is_table:
        (reader.folder / "others").write_bytes(lines_of(in_base64(records_of(claims.read_bytes()))))
        words = words.replace("claims", "others")
    data = lines_of(in_base64(reader.records))
    if "p" not in reader.records[0]:
        assert "--bytes base64" in reader.read(data).stderr
    (reader.folder / "saved").write_bytes(data)
    found = output_of(f"{words} saved --bytes base64", cwd=reader.folder)
    assert found == in_base64(records_of(reader.clean.stdout))


def test_one_string_of_bytes_may_stand_bare(reader):
    (name, *others) = reader.records[0]
    texts = [f"0x{each[name]}" for each in reader.records]
    for data in ("\r\n".join(texts), json.dumps(texts, indent=1)):
        done = reader.read(data.encode())
        if others or name == "p":
            assert done.returncode == 1
            assert "not a JSON object" in done.stderr
        else:
            assert (done.returncode, done.stdout) == (0, reader.clean.stdout)


SPOILT_ITEMS = {
    "null": lambda _: "null",
    "a list": lambda text: f"[{text}, {text}]",
    "no closing brace": lambda text: text[:-1],
    "no closing quote": lambda text: "".join(text.rsplit('"', 1)),
    "no opening quote": lambda text: text.replace('"', "", 1),
    "no colon": lambda text: text.replace(":", "", 1),
    "an open bracket": lambda text: text.replace(":", ": [", 1),
    "too long": lambda text: text.replace(":", ":" + " " * (17 << 20), 1),
}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("form", SPOILT_ITEMS)
def test_a_bad_item_of_an_array_fails_alone(form, indent):
    records = output_of("sample --curve e2-toy --count 3 --seed 1")
    values = output_of(f"pair {TOY}", records)
    texts = [json.dumps(each, indent=indent) for each in records]
    for bad in range(3):
        items = [SPOILT_ITEMS[form](text) if i == bad else text for i, text in enumerate(texts)]
        done = command(f"pair {TOY}", ("[" + (",\n" if indent else ",").join(items) + "]").encode())
        results = records_of(done.stdout)
        error = results.pop(bad)
        assert (done.returncode, results) == (1, values[:bad] + values[bad + 1 :])
        line = 1 + bad * len(texts[0].splitlines()) * bool(indent)
        assert (error["line"], error["item"]) == (line, bad + 1)
        assert f"standard input:{line}: item {bad + 1}: " in done.stderr


def test_an_array_that_is_cut_short_anywhere_fails(reader):
    whole = json.dumps(reader.records).encode()
    first_end = whole.index(b"}") + 1
    for length in (1, first_end - 2, first_end, first_end + 1, first_end + 3, len(whole) - 1):
        done = reader.read(whole[:length])
        assert done.returncode != 0
        assert done.stderr.count("cut short") == 1


def test_a_pretty_id_stays_on_its_result_s_line():
    record = {"id": {"a": [1, 2]}, "p": [], "q": []}
    (result,) = records_of(command(f"pair {TOY}", json.dumps(record, indent=2).encode()).stdout)
    assert result["id"] == record["id"]
