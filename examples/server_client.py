"""Signs two messages, and has a server verify them and a forgery.

pairbatch serve --curve bls12-381 &
python server_client.py 127.0.0.1:50051
"""

import sys

from pairbatch import Claim, SecretKey, Signer
from pairbatch.client import Client

signer, secret = Signer(), SecretKey.generate()
key = signer.public_key(secret)
first, second = signer.sign(secret, [b"pay 1", b"pay 2"])
claims = [Claim(key, b"pay 1", first), Claim(key, b"pay 2", second), Claim(key, b"pay 9", second)]

with Client(sys.argv[1], timeout=30) as client:
    for claim, verdict in zip(claims, client.verify(claims), strict=True):
        print(claim.messages[0].decode(), verdict.name)
