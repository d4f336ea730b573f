import ssl
import subprocess


class Certificate:
    """Self-signed, so it is its own authority."""

    def __init__(self, folder, name="IP:127.0.0.1"):
        self.file, self.key = folder / "certificate.pem", folder / "key.pem"
        request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", "-addext"]
        files = ["-keyout", self.key, "-out", self.file]
        subprocess.run([*request, f"subjectAltName={name}", *files], check=True, capture_output=True)

    def server_context(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.file, self.key)
        return context
