import os
import signal
import subprocess

import pytest
from support import BUILD, Server, require_opencl, run

import pairbatch

os.environ["PAIRBATCH_CACHE_DIR"] = str(BUILD / "kernel-cache")
os.environ["PAIRBATCH_COMMAND"] = str(BUILD / "pairbatch")  # for pairbatch_comparison
os.environ["PAIRBATCH_REFERENCE"] = str(BUILD / "pairbatch-reference")
os.environ["PYTHONPATH"] = str(BUILD / "python")
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # keeps Ray on loopback

# A run in the background or under nohup ignores these, and so would each program that a test tries
# to stop. A handler is not inherited.
for number in (signal.SIGINT, signal.SIGHUP):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


def pytest_collection_modifyitems(items):
    """Building a wheel takes longest, and would leave the other workers idle at the end."""
    items.sort(key=lambda item: item.path.name != "test_packaging.py")


@pytest.fixture(scope="session")
def context():
    return pairbatch.Context("cpu")


@pytest.fixture(scope="session", params=["cpu montgomery", "cpu chained", "opencl montgomery"])
def any_context(request):
    """Vectors, scalars, and a device behind a driver: each takes other paths through a plan."""
    device, engine = request.param.split()
    if device == "opencl":
        require_opencl()
    return pairbatch.Context(device, engine=engine)


@pytest.fixture(scope="session")
def verifier(context):
    return pairbatch.Verifier(context)


@pytest.fixture(scope="session")
def claims():
    return pairbatch.sample_claims(64, seed=1)


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def queue():
    cl = pytest.importorskip("pyopencl")
    try:
        return cl.CommandQueue(cl.create_some_context(interactive=False))
    except cl.Error as error:
        pytest.skip(f"there is no OpenCL device: {error}")


@pytest.fixture(scope="session")
def pem(tmp_path_factory):
    """The authority "ours" has signed "server" and "client", and "other" has signed "stranger"."""
    folder = tmp_path_factory.mktemp("pem")
    issuers = {"ours": None, "other": None, "server": "ours", "client": "ours", "stranger": "other"}
    for name, issuer in issuers.items():
        signed = f"-CA {issuer}.crt -CAkey {issuer}.key -addext subjectAltName=IP:127.0.0.1"
        command = (
            f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
            f"-subj /CN={name} -keyout {name}.key -out {name}.crt {signed if issuer else ''}"
        )
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """Moved after it was installed, so that no path of either place can be relied on."""
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")
