import numpy as np
import pyopencl as cl
import pytest
from support import known_answers

import pairbatch
import pairbatch.opencl
from pairbatch.opencl import Pairing, kernel_source


def buffer_of(queue, data):
    return cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=data)


def blank_results(curve, count):
    return np.full((count, pairbatch.curve(curve).result_bytes), 0xEE, np.uint8)


def computed(queue, pairing, curve, records, count=None):
    results = blank_results(curve, len(records))
    there = buffer_of(queue, results)
    done = pairing.enqueue(buffer_of(queue, records), there, count)
    cl.enqueue_copy(queue, results, there, wait_for=[done])
    return results


@pytest.mark.parametrize(
    ("curve", "name", "engine"),
    [
        ("e2-toy", "tate", "cooperative"),
        ("e3-toy", "eta-t", ""),
        ("h2-toy", "opt-eta", ""),
        ("bn254", "opt-ate", ""),
    ],
)
def test_a_queue_of_ones_own_matches_the_vectors(queue, curve, name, engine):
    records, values = known_answers(curve, name)
    results = computed(queue, Pairing(queue, curve, name, engine=engine), curve, records)
    assert pairbatch.unpack_results(curve, results) == values


def test_a_long_batch_runs_in_parts_and_stops_at_its_count(queue, context, monkeypatch):
    monkeypatch.setattr(pairbatch.opencl, "_WORKSPACE_BYTES", 1)
    records = pairbatch.sample("e3-toy", 2500)
    results = computed(queue, Pairing(queue, "e3-toy"), "e3-toy", records, 2499)
    assert np.array_equal(results[:-1], context.pair("e3-toy", records[:-1]))
    assert set(results[-1]) == {0xEE}


def test_sub_buffers_may_be_long_and_may_not_overlap(queue, context, monkeypatch):
    monkeypatch.setattr(pairbatch.opencl, "_WORKSPACE_BYTES", 1)
    pairing = Pairing(queue, "e3-toy")
    records = pairbatch.sample("e3-toy", 2500)
    results = blank_results("e3-toy", 2500)
    whole = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, 1 << 18)
    source = whole.get_sub_region(4096, records.nbytes)
    target = whole.get_sub_region(1 << 17, results.nbytes)
    cl.enqueue_copy(queue, source, records)
    cl.enqueue_copy(queue, results, target, wait_for=[pairing.enqueue(source, target)])
    assert np.array_equal(results, context.pair("e3-toy", records))
    with pytest.raises(pairbatch.Error, match="overlap"):
        pairing.enqueue(source, whole.get_sub_region(8192, results.nbytes))


def test_buffers_that_do_not_fit_are_refused(queue):
    pairing = Pairing(queue, "e3-toy")
    records = buffer_of(queue, pairbatch.sample("e3-toy", 4))
    results = buffer_of(queue, blank_results("e3-toy", 3))
    for arguments, cause in [
        ((records, results), "no room for 4"),
        ((records, results, -1), "no room"),
        ((records, records, 1), "overlap"),
        ((buffer_of(queue, b"\0"), results), "not whole records"),
    ]:
        with pytest.raises(ValueError, match=cause):
            pairing.enqueue(*arguments)


def test_a_kernel_that_writes_nothing_is_refused(queue, monkeypatch):
    def idle(*arguments, **options):
        return cl.enqueue_marker(queue)

    monkeypatch.setattr(cl, "Kernel", lambda program, entry: idle)
    with pytest.raises(pairbatch.Error, match="failed its known answers"):
        Pairing(queue, "e3-toy")


def test_the_source_can_be_built_and_launched_as_the_manual_says(queue):
    source = kernel_source(queue.device, "e3-toy")
    records, values = known_answers("e3-toy", "eta-t")
    results = blank_results("e3-toy", len(records))
    there = buffer_of(queue, results)
    groups = -(-len(records) // source.group_records)
    program = cl.Program(queue.context, source.source).build(source.build_options)
    cl.Kernel(program, source.entry)(
        queue,
        (groups * source.group_threads,),
        (source.group_threads,),
        buffer_of(queue, source.constants),
        buffer_of(queue, records),
        there,
        np.uint32(len(records)),
        cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, groups * source.group_workspace_bytes),
        cl.LocalMemory(source.local_bytes),
    )
    cl.enqueue_copy(queue, results, there)
    assert pairbatch.unpack_results("e3-toy", results) == values
