import sys
from pathlib import Path

from support import BUILD, run


def test_cuda_arrays_are_computed_where_they_are():
    script = Path(__file__).with_name("on_fake_card.py")
    module = BUILD / "tests/twins/native_on_fake_cuda.so"
    assert run(sys.executable, script, module).stdout == "computed on the card\n"
