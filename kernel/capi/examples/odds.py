"""Prints the odds of a dice expression: python3 odds.py PATH/TO/libwargauge.so "2d6 >= 9" """

import ctypes
import sys

WG_OK: int = 0
WG_MEMORY: int = 4


class Context(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("memory", ctypes.c_void_p),
        ("memory_size", ctypes.c_size_t),
        ("memory_needed", ctypes.c_size_t),
        ("message", ctypes.c_char * 160),
    ]


class Distribution(ctypes.Structure):
    _fields_ = [
        ("size", ctypes.c_uint32),
        ("count", ctypes.c_uint32),
        ("lowest", ctypes.c_int64),
        ("mean", ctypes.c_double),
        ("variance", ctypes.c_double),
        ("odds", ctypes.POINTER(ctypes.c_double)),
    ]


def odds(library: ctypes.CDLL, expression: str) -> dict[int, float]:
    context, result = Context(ctypes.sizeof(Context)), Distribution(ctypes.sizeof(Distribution))
    while (status := library.wg_dice_solve(ctypes.byref(context), expression.encode(), ctypes.byref(result))) == WG_MEMORY:
        memory = ctypes.create_string_buffer(context.memory_needed)
        context.memory, context.memory_size = ctypes.addressof(memory), len(memory)
    if status != WG_OK:
        raise ValueError(context.message.decode())
    return dict(enumerate(result.odds[: result.count], result.lowest))


if __name__ == "__main__":
    for value, chance in odds(ctypes.CDLL(sys.argv[1]), sys.argv[2]).items():
        print(f"{value}: {chance:.2%}")
