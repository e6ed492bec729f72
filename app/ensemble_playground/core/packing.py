"""Dense arrays inside JSON. The format is in docs/api.md."""

import base64
import zlib
from collections.abc import Mapping
from typing import Any, NotRequired

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypedDict

NESTED = (dict, list)
ALIGNMENT = 4  # bytes, so that a browser can read floats where they lie


class Packed(TypedDict):
    dtype: str
    shape: list[int]
    data: str
    range: NotRequired[list[float]]  # if given, the values are places in it


def pack(array: NDArray[Any]) -> Packed:
    """Bytes stay bytes; any other numbers become float32."""
    if array.dtype == np.uint8:
        # Neighbouring cells are alike, so their differences are mostly runs of zeros.
        flat = array.ravel()
        values = flat.copy()
        values[1:] -= flat[:-1]
        deflater = zlib.compressobj(1, strategy=zlib.Z_RLE)
    else:
        values = np.ascontiguousarray(array, dtype="<f4")
        deflater = zlib.compressobj(0)
    data = base64.b64encode(deflater.compress(values.tobytes()) + deflater.flush()).decode()
    return {"dtype": values.dtype.name, "shape": list(array.shape), "data": data}


def unpack(packed: Mapping[str, Any]) -> NDArray[Any]:
    """The array behind a grid or any other packed field of a result."""
    raw = zlib.decompress(base64.b64decode(packed["data"]))
    if packed["dtype"] == "uint8":
        return np.frombuffer(raw, np.uint8).cumsum(dtype=np.uint8).reshape(packed["shape"])
    return np.frombuffer(raw, "<f4").reshape(packed["shape"])


def _differences(array: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """From the byte before, and then from the row before. In a flat or evenly sloping patch, they are 0."""
    flat, width = array.ravel(), array.shape[-1]
    across = flat.copy()
    across[1:] -= flat[:-1]
    both = across.copy()
    both[width:] -= across[: len(flat) - width]
    return both


def detached(value: Any, arrays: bytearray) -> Any:
    """A copy in which each packed array says where it starts in `arrays`, which it is added to."""
    if isinstance(value, list):
        return [detached(item, arrays) if isinstance(item, NESTED) else item for item in value]
    if "dtype" not in value:
        return {
            name: detached(item, arrays) if isinstance(item, NESTED) else item for name, item in value.items()
        }
    array, start = unpack(value), len(arrays)
    arrays += (_differences(array) if array.dtype == np.uint8 else array).tobytes()
    arrays += bytes(-len(arrays) % ALIGNMENT)
    return {name: item for name, item in value.items() if name != "data"} | {"start": start}
