"""Several byte strings stored as one: where each ends, then all of them in order."""

import struct
from collections.abc import Sequence
from itertools import accumulate


def pack(fields: Sequence[bytes]) -> bytes:
    header = f"<{len(fields)}I"
    _, *ends = accumulate(map(len, fields), initial=struct.calcsize(header))
    return struct.pack(header, *ends) + b"".join(fields)


def unpack(data: bytes, count: int) -> list[bytes]:
    header = f"<{count}I"
    ends = struct.unpack_from(header, data)
    return [data[start:end] for start, end in zip((struct.calcsize(header), *ends), ends, strict=False)]
