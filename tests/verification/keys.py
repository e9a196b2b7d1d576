"""Throwaway keys."""

import datetime

import pytest


def key_files(folder, name, password="sesame", days=(-1, 1)):
    """A PKCS #12 file, and its self-signed certificate, which is valid between these days from now."""
    pytest.importorskip("pyhanko")
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import pkcs12

    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    subject, day = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Test signer")]), datetime.timedelta(1)
    builder = x509.CertificateBuilder(
        subject, subject, key.public_key(), x509.random_serial_number(), *(now + each * day for each in days)
    )
    certificate = builder.sign(key, hashes.SHA256())
    locked = serialization.BestAvailableEncryption(password.encode())
    (folder / f"{name}.p12").write_bytes(pkcs12.serialize_key_and_certificates(b"", key, certificate, None, locked))
    (folder / f"{name}.pem").write_bytes(certificate.public_bytes(serialization.Encoding.PEM))
    return folder / f"{name}.p12", folder / f"{name}.pem"
