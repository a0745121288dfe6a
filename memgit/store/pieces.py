"""A long index in pieces, so that what is known of one outlasts an edit to another."""

import zlib
from functools import lru_cache
from itertools import compress, count, pairwise, repeat
from operator import mod, not_

_ROWS_IN_A_PIECE = 64


@lru_cache(maxsize=1)  # each search asks of the file at hand
def pieces_of(data: bytes) -> list[bytes]:
    """Cuts fall before rows whose own content says so, and an edit moves none of the others."""
    lines = data.split(b"\n")
    checksums = map(zlib.crc32, map(bytes.rstrip, lines))
    chosen = compress(count(), map(not_, map(mod, checksums, repeat(_ROWS_IN_A_PIECE))))
    cuts = [n for n in chosen if n and lines[n].startswith((b"- ", b"* ", b"|"))]
    ended = [b"\n".join([*lines[start:end], b""]) for start, end in pairwise([0, *cuts])]
    return [*ended, b"\n".join(lines[max(cuts, default=0) :])]
