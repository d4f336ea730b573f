"""Pads, which hide a student's unsent text from the next user of the computer.

Browsers offer their ciphers only over HTTPS, which a classroom's server often lacks. So each answering page
carries a pad of its own, and the browser stores the page's unsent text XORed with it. The pad is never
stored. A later page asks the server for it, and only the same user is given the same pad.

The limits: a page keeps at most `PAD_BYTES` of unsent text, and says so when it has more. And each write
reuses the page's pad, from a random offset. That is safe against someone who reads what the browser holds,
which is one write. Someone who collects several writes of one page, as from the remains on a disk, can work
out text by comparing them. Nothing detects a change to what is stored.
"""

from base64 import b64encode
from hashlib import shake_256

from django.utils.crypto import salted_hmac

PAD_BYTES = 32 * 1024  # about 5,000 English words, or the longest answer in Chinese


def pad_of(user_id: int, page: str) -> str:
    """In base 64."""
    seed = salted_hmac("unsent text", f"{user_id}.{page}", algorithm="sha256").digest()
    return b64encode(shake_256(seed).digest(PAD_BYTES)).decode()
