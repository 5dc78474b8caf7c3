"""The hand-out's data, in blocks that the browser unpacks one by one as it needs them."""

import base64
import json
import zlib

from simulation.core.work import Work

SLICE_BYTES = 2**17


def packed(data: object) -> Work[str]:
    """JSON, deflated, in base 64. That holds no character which means anything in HTML."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode(errors="replace")
    packer = zlib.compressobj(7)
    parts = []
    for start in range(0, len(text), SLICE_BYTES):
        parts.append(packer.compress(text[start : start + SLICE_BYTES]))
        yield start / len(text)
    return base64.b64encode(b"".join([*parts, packer.flush()])).decode()
