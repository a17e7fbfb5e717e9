"""The benchmark suite and its report. Nothing here judges a time."""

import json
import os
import subprocess
import sys
import xml.etree.ElementTree as ET
from collections import Counter
from pathlib import Path

import pytest

from bench.comparison import figures, gpu_model, machine_code, power, report, suite
from bench.comparison.programs import BUILD, ROOT, RunError

FIGURE = {
    "kind": "reported",
    "source": "A paper",
    "platform": "fpga",
    "hardware": "A chip",
    "curve": "e2-239",
    "per_second": 5000,
}


def command(*arguments):
    words = [sys.executable, "-m", "bench.comparison", *map(str, arguments)]
    return subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=False)


def file_of(folder, *members, encoding="utf-8"):
    path = folder / "figures.json"
    text = json.dumps({"format_version": 1, "figures": members}, indent=1, ensure_ascii=False)
    path.write_text(text, encoding=encoding, newline="\r\n")
    return path


def page_of(folder, *paths):
    return report.write([(path.name, figures.load(path)) for path in paths], folder).read_text()


def texts_in(plot):
    return ["".join(each.itertext()) for each in ET.parse(plot).findall(".//{*}text")]


def test_the_suite_measures_this_machine_and_the_report_takes_it(tmp_path):
    only = [f"--only={name}" for name in ("rate", "batch", "limit", "load")]
    options = ["--curve=e2-toy", "--device=cpu", "--rounds=2", "--seconds=0.005"]
    assert command("measure", *only, *options, "-o", tmp_path / "here.json").returncode == 0
    results = figures.load(tmp_path / "here.json")
    assert {"commit", "compiler", "processor", "pairbatch"} <= results.about.keys()
    assert results.about["skipped"] == "nothing"
    assert {each.experiment for each in results.figures} == {
        "rate",
        "batch",
        "auto",
        "limit",
        "load",
    }
    assert {each.kind for each in results.figures} == {"measured"}

    assert command("report", tmp_path / "here.json", "-o", tmp_path).returncode == 0
    page = (tmp_path / "report.md").read_text()
    for plot in ("rate-against-batch.svg", "latency-against-load.svg"):
        assert f"]({plot})" in page
        assert "e2-toy" in texts_in(tmp_path / plot)
    assert "## Each engine's limit" in page


def test_engines_follow_a_curves_field_whatever_it_is_called(tmp_path):
    cpu = suite.Device("cpu", "", ["clmul-avx2", "bitsliced-avx2", "montgomery-avx2", "digitwise"])
    mine = tmp_path / "mine.json"
    mine.write_text('{"Family": "E3"}', encoding="utf-8-sig")
    assert [list(cpu.variants_for(each)) for each in (str(mine), "tz2-79", "h5-89", "k7")] == [
        ["bitsliced-avx2"],
        ["clmul-avx2", "bitsliced-avx2"],
        ["digitwise"],
        ["montgomery-avx2"],
    ]


def test_a_missing_device_is_refused_by_name():
    done = command("measure", "--device", "cuda:99")
    assert (done.returncode, "cannot measure cuda:99" in done.stderr) == (2, True)


def test_rounds_keep_the_best_rate_and_the_least_times():
    first = figures.Figure.of(FIGURE | {"per_second": 9, "details": {"unit_seconds": 2}})
    second = figures.Figure.of(FIGURE | {"per_second": 7, "details": {"unit_seconds": 1}})
    best = suite.better(first, second)
    assert (best.per_second, best.details) == (9, {"unit_seconds": 1})


def test_the_published_results_open_and_their_kinds_stay_apart(tmp_path):
    page = page_of(tmp_path, *sorted((ROOT / "bench/results").glob("*.json")))
    for kind in figures.KINDS:
        assert kind in texts_in(tmp_path / "platforms.svg")
        assert any(
            text.startswith(f"{kind}: ") for text in texts_in(tmp_path / "cost-against-field.svg")
        )
    assert "| reported | GeForce GTX 480 | e3-97 |" in page
    assert "| measured | NVIDIA" not in page


def test_a_single_benchmark_and_a_gpu_report_open_too(tmp_path):
    bench = [
        BUILD / "pairbatch",
        "bench",
        "--curve=e2-toy",
        "--device=cpu",
        "--seconds=0",
        "--json",
    ]
    subprocess.run([*bench, "-o", tmp_path / "one.json"], check=True)
    [figure] = figures.load(tmp_path / "one.json").figures
    rate = json.loads((tmp_path / "one.json").read_text())["pairings_per_second"]
    assert (figure.kind, figure.platform, figure.per_second) == ("measured", "cpu", rate)

    on_fake = [BUILD / "pairbatch-bench-on-fake", "gpu", "--curve=e2-toy", "--device=cuda"]
    subprocess.run([*on_fake, "-o", "gpu.json"], check=True, capture_output=True, cwd=tmp_path)
    found = {(each.platform, each.work) for each in figures.load(tmp_path / "gpu.json").figures}
    assert found == {("gpu", "pairing"), ("gpu", "pairing, data on the card")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_as_editors_save_it(tmp_path, encoding):
    typed = FIGURE | {"source": "Rodríguez", "a later key": 1}
    [figure] = figures.load(file_of(tmp_path, typed, encoding=encoding)).figures
    assert figure == figures.Figure.of(FIGURE | {"source": "Rodríguez"})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "guessed"}, '"kind" must be one of'),
        ({"platform": "dsp"}, '"platform" must be one of'),
        ({"per_second": "5,000"}, "positive number"),
        ({"per_second": 0}, "positive number"),
        ({"per_second": float("nan")}, "positive number"),
        ({"hardware": 6}, '"hardware" must be text'),
        ({"details": {"watts": -1}}, "numbers from 0 up"),
        ({"source": "pairbatch"}, 'needs its "source"'),
    ],
)
def test_a_bad_figure_is_named_with_its_cause(tmp_path, change, cause):
    with pytest.raises(figures.BadFileError, match=rf"figures\.json: figure 2: .*{cause}"):
        figures.load(file_of(tmp_path, FIGURE, FIGURE | change))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format_version": 2}', "version 2"),
        ("{}", "no key 'format_version'"),
        ("[1]", "not laid out"),
        ('{"format_version": 1,}', "line 1"),
        ('{"format_version": 1, "kind": "emulated"}', "has no rate"),
        ('{"format_version": 1, "figures": [{"kind": "reported"}]}', 'no "platform"'),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(figures.BadFileError, match=cause):
        figures.load(tmp_path / "bad.json")


def test_an_endless_file_is_refused():
    with pytest.raises(figures.BadFileError, match="16 MiB"):
        figures.load(Path("/dev/zero"))


def test_a_users_text_stays_text(tmp_path):
    name = r"<b>$\x$ | *y*"
    page = page_of(tmp_path, file_of(tmp_path, FIGURE | {"kind": "measured", "hardware": name}))
    assert r"| \<b\>\$\\x\$ \| \*y\* |" in page
    assert f"measured: A paper, {name}" in texts_in(tmp_path / "cost-against-field.svg")


def test_power_gives_pairings_for_a_joule(tmp_path):
    page = page_of(tmp_path, file_of(tmp_path, FIGURE | {"details": {"watts": 40}}))
    assert "| reported | A chip | e2-239 | 40 | 125 | A paper |" in page


def test_a_package_counter_may_wrap_and_its_parts_are_not_counted_twice(tmp_path):
    def set_counters(microjoules):
        for zone, name in (("intel-rapl:0", "package-0"), ("intel-rapl:0:0", "core")):
            (tmp_path / zone).mkdir(exist_ok=True)
            files = {"name": name, "energy_uj": microjoules, "max_energy_range_uj": 100_000_000}
            for file, text in files.items():
                (tmp_path / zone / file).write_text(f"{text}\n")

    set_counters(90_000_000)
    meter = power.Rapl(tmp_path, iter([1.0, 3.0]).__next__)
    set_counters(20_000_000)
    watts = meter()
    assert watts == 15
    assert power.watts_during(lambda: "done", lambda: watts) == ("done", 15)


def test_a_card_reports_its_power_or_has_no_meter(tmp_path, monkeypatch):
    tool = tmp_path / "nvidia-smi"
    tool.write_text("#!/bin/sh\nprintf 'Big, 71.5\\nBig, 310.25\\nOther, 400\\nSmall, [N/A]\\n'\n")
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert power.meter_for("gpu", "Big (sm_90)")() == 310.25
    assert power.meter_for("gpu", "Small (sm_86)") is None


def blocks_of(kernel, curve):
    try:
        return machine_code.blocks_of(machine_code.listing_of(kernel, curve))
    except RunError as reason:
        pytest.skip(str(reason))


def test_the_model_finds_the_multiplier_in_the_machine_code():
    operations = machine_code.binary_operations(blocks_of("clmul-table local", "e2-239"))
    # Four limbs by four, each with a low and a high half, at 32 in a clock.
    assert gpu_model.binary_pairing_clocks({"product": 10}, operations) == 10 * (4 * 4 * 2) / 32
    # A pairing's squares and reductions make logic, not the multiplier, its limit.
    whole = {"product": 645, "reduction": 645, "power": 1027, "root": 241, "addition": 1698}
    assert gpu_model.binary_pairing_clocks(whole, operations) > 1.8 * 645 * (4 * 4 * 2) / 32


def test_a_product_with_its_reduction_and_dispatch_is_at_most_500_instructions():
    turn = machine_code.turn_with_a_product(blocks_of("chained global", "bls12-381"), limbs=12)
    assert turn["LDG"] >= 6
    assert turn["STG"] == 3
    assert turn["LDL"] + turn["STL"] == 0
    assert turn.total() <= 500


def test_the_model_counts_the_host_the_bus_and_each_launch():
    trace = gpu_model.traced("bn254", 64, "--verify")
    assert trace["downloads"] == 2
    assert min(launch["lanes"] for launch in trace["launches"]) < 32, "small launches are packed"
    product = Counter({"IMAD.WIDE": 128})
    usual = gpu_model.prime_field_batch(trace, product)
    assert usual.card_busy < usual.card_elapsed < usual.seconds
    for key in ("host_seconds", "uploaded_bytes", "downloaded_bytes", "waits", "launches"):
        more = gpu_model.prime_field_batch(trace | {key: 2 * trace[key]}, product)
        assert more.seconds > usual.seconds, key


def test_a_measurement_replaces_the_model_of_the_same_work_alone():
    models = [gpu_model.figure_of(curve, "clmul", "pairing", 2) for curve in ("e2-239", "h2-367")]
    on_h100 = figures.Figure("measured", "gpu", "NVIDIA H100 PCIe (sm_90)", "e2-239", 1)
    on_another = figures.Figure("measured", "gpu", "NVIDIA L4 (sm_89)", "h2-367", 1)
    kept = figures.without_replaced_models([*models, on_h100, on_another])
    assert kept == [models[1], on_h100, on_another]
