"""The digest of a value, which hosts and the controller use alike."""

from __future__ import annotations

import hashlib
import json


def sha256_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
