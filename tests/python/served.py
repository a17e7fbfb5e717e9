"""Records as services serve them, made without pairbatch."""

from functools import cache

from support import SOURCE, peer, records_of

DRAND = records_of((SOURCE / "tests/data/drand/rounds.jsonl").read_bytes())


def root_of(**members):
    """Of an SSZ container, whose members are integers of 64 bits or bytes of a fixed length."""
    integer = peer("remerkleable.basic").uint64
    vector = peer("remerkleable.byte_arrays").ByteVector
    types = {
        name: integer if isinstance(value, int) else vector[len(value)]
        for name, value in members.items()
    }
    container = type(
        "Container", (peer("remerkleable.complex").Container,), {"__annotations__": types}
    )
    return bytes(container(**members).hash_tree_root())


def key_of(secret):
    return peer("py_ecc.bls").G2ProofOfPossession.SkToPk(secret)


@cache
def signature_on(root, secret, domain_type, fork_version):
    fork = root_of(version=bytes.fromhex(fork_version), genesis=bytes(32))
    message = root_of(root=root, domain=bytes.fromhex(domain_type) + fork[:28])
    return peer("py_ecc.bls").G2ProofOfPossession.Sign(secret, message)


def deposit(fork_version="00000000", network="mainnet", secret=7, amount=32 * 10**9):
    message = {
        "pubkey": key_of(secret),
        "withdrawal_credentials": bytes([secret] * 32),
        "amount": amount,
    }
    data = message | {
        "signature": signature_on(root_of(**message), secret, "03000000", fork_version)
    }
    members = data | {
        "deposit_message_root": root_of(**message),
        "deposit_data_root": root_of(**data),
    }
    texts = {name: value if name == "amount" else value.hex() for name, value in members.items()}
    return texts | {"fork_version": fork_version, "network_name": network}


def registration(fork_version="00000000", secret=7, gas_limit=30_000_000, timestamp=1_700_000_000):
    message = {
        "fee_recipient": bytes([secret] * 20),
        "gas_limit": gas_limit,
        "timestamp": timestamp,
        "pubkey": key_of(secret),
    }
    signature = signature_on(root_of(**message), secret, "00000001", fork_version)
    texts = {
        name: str(value) if isinstance(value, int) else f"0x{value.hex()}"
        for name, value in message.items()
    }
    return {"message": texts, "signature": f"0x{signature.hex()}"}
