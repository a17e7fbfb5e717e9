"""A client of `pairbatch serve`. A call that fails raises grpc.RpcError, and gives no verdict."""

import ipaddress
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, Self

import grpc
import numpy as np

from . import _native
from . import pairbatch_pb2 as wire
from ._errors import Error, ErrorCode, invalid_argument
from ._native import Claim, Suite
from ._records import ByteArray, BytesLike, as_rows, byte_strings
from ._verdicts import Verdicts
from ._verifier import claim_list

__all__ = ["Client"]


class Client:
    """Every request names the suite, its curve or the pairing, so no server can assume another.

    `timeout` is in seconds, for each call that is not a stream. Threads may share a client.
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
        )
        self._timeout = timeout
        self._trust_keys = trust_keys
        self._knows_proofs = False
        is_local = _is_local(address)
        options = [
            ("grpc.max_receive_message_length", -1),
            ("grpc.enable_http_proxy", not is_local),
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
        request = self._verify_request(claims, urgent)
        return _verdicts(self._call("Verify", request, wire.Verdicts), len(request.claims))

    def check(self, inputs: Iterable[BytesLike], *, urgent: bool = False) -> Verdicts:
        request = self._check_request(inputs, urgent)
        return _verdicts(self._call("Check", request, wire.Verdicts), len(request.inputs))

    def pair(self, records: BytesLike, pairing: str = "", *, urgent: bool = False) -> ByteArray:
        request = self._pair_request(records, pairing, urgent)
        return self._results(self._call("Pair", request, wire.PairResponse))

    def verify_stream(self, batches: Iterable[Iterable[Claim]]) -> Iterator[Verdicts]:
        """Sends without waiting, and yields the verdicts of each batch in order."""
        requests = (self._verify_request(claims) for claims in batches)
        for request, response in self._stream("VerifyStream", requests, wire.Verdicts):
            yield _verdicts(response, len(request.claims))

    def check_stream(self, batches: Iterable[Iterable[BytesLike]]) -> Iterator[Verdicts]:
        requests = (self._check_request(inputs) for inputs in batches)
        for request, response in self._stream("CheckStream", requests, wire.Verdicts):
            yield _verdicts(response, len(request.inputs))

    def pair_stream(self, batches: Iterable[BytesLike], pairing: str = "") -> Iterator[ByteArray]:
        requests = (self._pair_request(records, pairing) for records in batches)
        for _, response in self._stream("PairStream", requests, wire.PairResponse):
            yield self._results(response)

    def _verify_request(self, claims: Iterable[Claim], urgent: bool = False) -> wire.VerifyRequest:
        listed = [_wire_claim(claim) for claim in claim_list(claims)]
        if any(claim.proofs or claim.require_proofs for claim in listed):
            self._require_server_of_proofs()
        return wire.VerifyRequest(
            claims=listed, suite=self._suite, urgent=urgent, trust_keys=self._trust_keys
        )

    def _require_server_of_proofs(self) -> None:
        if not self._knows_proofs:
            description = self._call("Describe", wire.DescribeRequest(), wire.Description)
            self._knows_proofs = description.revision >= 1
        if not self._knows_proofs:
            raise invalid_argument(
                "the server is an older release, which ignores proofs; upgrade it"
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
        return call(request, timeout=self._timeout)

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
        responses = call(sent())
        try:
            for response in responses:
                yield unanswered.popleft(), response
        finally:
            responses.cancel()
        if failures:
            raise failures[0]
        if unanswered:
            raise Error(ErrorCode.WRONG_RESULT, "the server left a request unanswered")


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


def _wire_claim(claim: Claim) -> wire.Claim:
    keys = claim.keys
    if len({type(key) for key in keys}) > 1:
        raise invalid_argument("for a server, a claim's keys must be all bytes or all indices")
    return wire.Claim(
        kind=claim.kind.name,
        keys=[key for key in keys if isinstance(key, bytes)],
        key_indices=[key for key in keys if isinstance(key, int)],
        messages=claim.messages,
        signature=claim.signature,
        proofs=claim.proofs,
        require_proofs=not claim.vouched,
    )


def _verdicts(response: wire.Verdicts, count: int) -> Verdicts:
    found = response.verdicts
    if len(found) != count or any(each.valid != (each.code == 0) for each in found):
        raise Error(ErrorCode.WRONG_RESULT, "the server's verdicts do not fit the request")
    return Verdicts(np.frombuffer(bytes(each.code for each in found), np.uint8))
