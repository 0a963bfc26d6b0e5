"""The RSA key that signs what this server sends to a platform. It is made on first use, and kept in the database."""

from functools import lru_cache

from sqlalchemy.orm import Session

from examsmith.classroom.settings import set_once, setting


@lru_cache(maxsize=4)
def _public_half(private: str) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat, load_pem_private_key

    key = load_pem_private_key(private.encode(), None).public_key()
    return key.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()


def private_key(db: Session) -> str:
    """Return the private key as PEM. If two processes make one at once, both get the first that is stored."""
    if stored := setting(db, "lti key"):
        return stored
    from cryptography.hazmat.primitives.asymmetric import rsa
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    return set_once(db, "lti key", key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode())


def public_key(db: Session) -> str:
    return _public_half(private_key(db))


def key_set(db: Session) -> dict[str, object]:
    """Return the public key as the JSON Web Key Set that platforms fetch."""
    from pylti1p3.registration import Registration

    return {"keys": [Registration.get_jwk(public_key(db))]}
