"""A client of `pairbatch serve`. A call that fails raises grpc.RpcError, and gives no verdict."""

import hashlib
import ipaddress
import math
import random
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Self

import grpc
import numpy as np

from . import _native
from . import pairbatch_pb2 as wire
from ._errors import Error, ErrorCode, invalid_argument
from ._groups import Elements
from ._native import Claim, Suite
from ._proofs import File, Groth16Record, KzgOpenings, contents_of, groth16_records
from ._records import ByteArray, BytesLike, as_rows, byte_strings
from ._requests import (
    LARGEST_REQUEST_BYTES,
    codes_of,
    in_parts,
    room_in_a_request,
    size_of_bytes,
    size_of_check,
    size_of_claim,
    wire_claim,
)
from ._verdicts import LoadedKeys, Verdicts
from ._verifier import claim_list, proof_list

__all__ = ["Client"]


class Client:
    """Every request names the suite, its curve or the pairing, so no server can assume another.

    A call that is not a stream is split into requests that the server takes. Each is retried while
    the server is busy, for `timeout` seconds in all. Threads may share a client.
    `trust_keys` lets keys of the server's table share a message without proofs of possession.
    """

    def __init__(
        self,
        address: str = "127.0.0.1:50051",
        suite: Suite | None = None,
        *,
        credentials: grpc.ChannelCredentials | None = None,
        allow_plaintext: bool = False,
        timeout: float | None = 60,
        trust_keys: bool = False,
    ) -> None:
        suite = suite or Suite()
        self._curve = _native.curve(suite.curve)
        self._suite = wire.Suite(
            curve=suite.curve,
            scheme=suite.scheme,
            keys_in=suite.keys_in,
            tag=suite.tag,
            proof_tag=suite.proof_tag,
            hash=suite.hash,
        )
        self._timeout = timeout
        self._trust_keys = trust_keys
        self._described: wire.Description | None = None
        self._name = (("pairbatch-client", uuid.uuid4().hex),)
        is_local = _is_local(address)
        options = [
            ("grpc.max_receive_message_length", -1),
            ("grpc.enable_http_proxy", not is_local),
            ("grpc.keepalive_time_ms", 30_000),
            ("grpc.http2.max_pings_without_data", 0),
        ]
        if credentials is not None:
            self._channel = grpc.secure_channel(address, credentials, options)
        elif is_local or allow_plaintext:
            self._channel = grpc.insecure_channel(address, options)
        else:
            raise invalid_argument(
                f"{address} is not loopback; give credentials, or allow_plaintext"
            )

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def verify(self, claims: Iterable[Claim], *, urgent: bool = False) -> Verdicts:
        request_for = partial(self._verify_request, urgent=urgent)
        return self._verdicts("Verify", self._wire_claims(claims), size_of_claim, request_for)

    def check(self, inputs: Iterable[BytesLike], *, urgent: bool = False) -> Verdicts:
        request_for = partial(self._check_request, urgent=urgent)
        return self._verdicts("Check", byte_strings(inputs), size_of_check, request_for)

    def pair(self, records: BytesLike, pairing: str = "", *, urgent: bool = False) -> ByteArray:
        rows = as_rows(records, self._curve.record_bytes)
        most_cost, most_bytes = room_in_a_request(self._description().queue)
        step = max(min(most_cost, most_bytes // self._curve.record_bytes), 1)
        requests = (
            self._pair_request(rows[first : first + step], pairing, urgent)
            for first in range(0, max(len(rows), 1), step)
        )
        return np.concatenate(
            [self._results(self._call("Pair", each, wire.PairResponse)) for each in requests]
        )

    def msm(
        self,
        elements: ByteArray | Elements,
        scalars: ByteArray,
        lengths: Iterable[int] | None = None,
        group: str = "g1",
        *,
        urgent: bool = False,
    ) -> Elements:
        """As Group.msm, with rows of bytes for the scalars too. Each sum must fit a request."""
        rows, numbers = np.asarray(elements), np.asarray(scalars)
        runs = [len(rows)] if lengths is None else list(lengths)
        if sum(runs) != len(rows) or len(numbers) != len(rows) or min(runs, default=0) < 0:
            raise invalid_argument(
                "the elements, the scalars and the lengths do not fit each other"
            )
        width = self._curve.record_bytes // 2
        results, first = [], 0
        for part in in_parts(
            runs,
            lambda run: (1 + run // 8, run * (width + numbers.shape[-1])),
            self._description().queue,
        ):
            chosen = slice(first, first := first + sum(part))
            request = wire.MsmRequest(
                elements=as_rows(rows[chosen], width).tobytes(),
                scalars=numbers[chosen].tobytes(),
                lengths=part,
                curve=self._curve.name,
                group=group,
                urgent=urgent,
            )
            results.append(self._call("Msm", request, wire.PairResponse).results)
        found = np.array(as_rows(b"".join(results), width + 1))
        found[found[:, -1] != 0, :-1] = 0xFF  # so that a failure is not the identity
        return Elements(np.ascontiguousarray(found[:, :-1]), found[:, -1])

    def verify_groth16(
        self, key: File, records: Iterable[Groth16Record], *, urgent: bool = False
    ) -> Verdicts:
        """The key must be the very file that the server was given as --groth16-key."""
        listed = [
            wire.Groth16Proof(proof=proof, inputs=inputs)
            for proof, inputs in groth16_records(records)
        ]
        request = partial(wire.Groth16Request, key_sha256=_digest_of(key), urgent=urgent)
        return self._verdicts(
            "VerifyGroth16", listed, size_of_bytes, lambda part: request(proofs=part)
        )

    def verify_kzg(
        self, records: Iterable[KzgOpenings], setup: File | None = None, *, urgent: bool = False
    ) -> Verdicts:
        """`setup` is the server's --setup, if it has one. Each record must fit a request."""
        listed = [wire.KzgOpenings(**each._asdict()) for each in records]
        request = partial(
            wire.KzgRequest, setup_sha256=b"" if setup is None else _digest_of(setup), urgent=urgent
        )
        return self._verdicts(
            "VerifyKzg", listed, size_of_bytes, lambda part: request(records=part)
        )

    def add_keys(
        self,
        keys: Iterable[BytesLike],
        proofs: Iterable[BytesLike | None] = (),
        *,
        expected_index: int | None = None,
    ) -> LoadedKeys:
        """As Verifier.load_keys, in the table of a server that has --allow-add-keys.

        Many keys go in several requests. If one fails, those before it stand: see key_count().
        """
        listed, given = byte_strings(keys), proof_list(proofs)
        if given and len(given) != len(listed):
            raise invalid_argument("give a proof for each key, which may be None, or none")
        pairs = list(zip(listed, given or [b""] * len(listed), strict=True))
        codes: list[ByteArray] = []
        for part in in_parts(
            pairs, lambda pair: (0, sum(map(len, pair)) + 4), LARGEST_REQUEST_BYTES
        ):
            request = wire.AddKeysRequest(
                keys=[key for key, _ in part],
                proofs=[proof for _, proof in part],
                suite=self._suite,
                first_index=expected_index,
            )
            added = self._call("AddKeys", request, wire.AddedKeys)
            codes.append(codes_of(added, len(part)))
            expected_index = added.first_index + len(part)
        return LoadedKeys(np.concatenate(codes), added.first_index + len(part) - len(pairs))

    def key_count(self) -> int:
        return int(self._call("Describe", wire.DescribeRequest(), wire.Description).keys)

    def verify_stream(self, batches: Iterable[Iterable[Claim]]) -> Iterator[Verdicts]:
        """Sends without waiting, and yields the verdicts of each batch in order."""
        requests = (self._verify_request(self._wire_claims(claims)) for claims in batches)
        for request, response in self._stream("VerifyStream", requests, wire.Verdicts):
            yield Verdicts(codes_of(response, len(request.claims)))

    def check_stream(self, batches: Iterable[Iterable[BytesLike]]) -> Iterator[Verdicts]:
        requests = (self._check_request(inputs) for inputs in batches)
        for request, response in self._stream("CheckStream", requests, wire.Verdicts):
            yield Verdicts(codes_of(response, len(request.inputs)))

    def pair_stream(self, batches: Iterable[BytesLike], pairing: str = "") -> Iterator[ByteArray]:
        requests = (self._pair_request(records, pairing) for records in batches)
        for _, response in self._stream("PairStream", requests, wire.PairResponse):
            yield self._results(response)

    def _verdicts(
        self,
        method: str,
        items: Sequence[Any],
        size_of: Callable[[Any], tuple[int, int]],
        request_for: Callable[[Sequence[Any]], Any],
    ) -> Verdicts:
        parts = in_parts(items, size_of, self._description().queue)
        codes = [
            codes_of(self._call(method, request_for(part), wire.Verdicts), len(part))
            for part in parts
        ]
        return Verdicts(np.concatenate(codes))

    def _description(self) -> wire.Description:
        if self._described is None:
            self._described = self._call("Describe", wire.DescribeRequest(), wire.Description)
        return self._described

    def _wire_claims(self, claims: Iterable[Claim]) -> list[wire.Claim]:
        listed = [wire_claim(claim) for claim in claim_list(claims)]
        needs_proofs = any(claim.proofs or claim.require_proofs for claim in listed)
        if needs_proofs and self._description().revision < 1:
            raise invalid_argument(
                "the server is an older release, which ignores proofs; upgrade it"
            )
        return listed

    def _verify_request(
        self, claims: Iterable[wire.Claim], urgent: bool = False
    ) -> wire.VerifyRequest:
        return wire.VerifyRequest(
            claims=claims, suite=self._suite, urgent=urgent, trust_keys=self._trust_keys
        )

    def _check_request(
        self, inputs: Iterable[BytesLike], urgent: bool = False
    ) -> wire.CheckRequest:
        return wire.CheckRequest(inputs=byte_strings(inputs), curve=self._curve.name, urgent=urgent)

    def _pair_request(
        self, records: BytesLike, pairing: str, urgent: bool = False
    ) -> wire.PairRequest:
        return wire.PairRequest(
            records=as_rows(records, self._curve.record_bytes).tobytes(),
            curve=self._curve.name,
            pairing=pairing or self._curve.pairings[0],
            urgent=urgent,
        )

    def _results(self, response: wire.PairResponse) -> ByteArray:
        return as_rows(response.results, self._curve.result_bytes)

    def _call(self, method: str, request: Any, response_type: Any) -> Any:
        call = self._channel.unary_unary(_path(method), _serialised, response_type.FromString)
        may_fit = request.ByteSize() <= LARGEST_REQUEST_BYTES
        deadline = time.monotonic() + (math.inf if self._timeout is None else self._timeout)
        pause = 0.005
        while True:
            left = None if self._timeout is None else deadline - time.monotonic()
            try:
                return call(request, timeout=left, metadata=self._name)
            except grpc.RpcError as error:
                is_busy = may_fit and error.code() is grpc.StatusCode.RESOURCE_EXHAUSTED
                if not is_busy or time.monotonic() + pause > deadline:
                    raise
            # By a random share, so that clients which were refused together do not return together.
            time.sleep(pause * random.uniform(0.5, 1))
            pause = min(2 * pause, 0.5)

    def _stream(
        self, method: str, requests: Iterator[Any], response_type: Any
    ) -> Iterator[tuple[Any, Any]]:
        """Each request with its response. gRPC alone would hide an error in `requests`."""
        unanswered: deque[Any] = deque()
        failures: list[Exception] = []

        def sent() -> Iterator[Any]:
            try:
                for request in requests:
                    unanswered.append(request)
                    yield request
            except Exception as error:
                failures.append(error)

        call = self._channel.stream_stream(_path(method), _serialised, response_type.FromString)
        responses = call(sent(), metadata=self._name)
        try:
            for response in responses:
                yield unanswered.popleft(), response
        finally:
            responses.cancel()
        if failures:
            raise failures[0]
        if unanswered:
            raise Error(ErrorCode.WRONG_RESULT, "the server left a request unanswered")


def _digest_of(file: File) -> bytes:
    return hashlib.sha256(contents_of(file)).digest()


def _path(method: str) -> str:
    return f"/pairbatch.v1.Pairbatch/{method}"


def _serialised(message: Any) -> bytes:
    return bytes(message.SerializeToString())


def _is_local(address: str) -> bool:
    host = address.rpartition(":")[0].strip("[]")
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or address.startswith("unix:")
