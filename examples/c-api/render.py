"""Draws a shader or a material through ctypes, and prints the colour in the middle of the picture.

python3 render.py PREFIX/lib/libpenumbra.so ../demo/Hologram.shader '_Color=#ff8000'
"""

import ctypes
import sys
from ctypes import POINTER, byref, c_bool, c_char_p, c_int, c_size_t, c_uint32, c_void_p

SIDE = 64
PN_PIXELS_RGB8 = 0


class Diagnostic(ctypes.Structure):
    """The start of pn_diagnostic. The library owns it, so the rest may be left out."""

    _fields_ = (("severity", c_int), ("code", c_char_p), ("message", c_char_p))


Callback = ctypes.CFUNCTYPE(None, POINTER(Diagnostic), c_void_p)


class ContextDesc(ctypes.Structure):
    """pn_context_desc. The library reads all of a descriptor, so it needs every field."""

    _fields_ = (
        ("on_diagnostic", Callback),
        ("user_data", c_void_p),
        ("device", c_int),
        ("threads", c_uint32),
        ("include_folders", c_void_p),
        ("include_folder_count", c_size_t),
        ("packages", c_void_p),
        ("package_count", c_size_t),
        ("unity_includes", c_char_p),
        ("cache_folder", c_char_p),
        ("vulkan_device", c_char_p),
        ("allowed_folders", c_void_p),
        ("allowed_folder_count", c_size_t),
    )


class LoadDesc(ctypes.Structure):
    """pn_load_desc."""

    _fields_ = (
        ("mesh", c_char_p),
        ("width", c_uint32),
        ("height", c_uint32),
        ("preset", c_int),
        ("run_scripts", c_bool),
    )


def report(diagnostic: "ctypes._Pointer[Diagnostic]", _user_data: int | None) -> None:
    print(diagnostic.contents.message.decode(errors="replace"), file=sys.stderr)


def require(status: int) -> None:
    if status:
        sys.exit(status)


def render(library: ctypes.CDLL, path: str, assignments: list[str]) -> bytes:
    """Returns rows of RGB bytes, from the top."""
    library.pn_scene_material.restype = c_void_p
    context, scene = c_void_p(), c_void_p()
    desc = ContextDesc(on_diagnostic=Callback(report))  # it keeps the callback alive
    require(library.pn_context_create(byref(desc), byref(context)))
    try:
        require(library.pn_scene_load(context, path.encode(), byref(LoadDesc(width=SIDE, height=SIDE)), byref(scene)))
        material = c_void_p(library.pn_scene_material(scene, c_size_t(0)))
        for assignment in assignments:
            name, _, value = assignment.encode().partition(b"=")
            require(library.pn_set_text(scene, material, name, value))
        require(library.pn_scene_draw(scene, None))
        pixels = ctypes.create_string_buffer(SIDE * SIDE * 3)
        require(library.pn_scene_read_pixels(scene, PN_PIXELS_RGB8, pixels, c_size_t(len(pixels))))
        return pixels.raw
    finally:
        library.pn_context_destroy(context)


def main(words: list[str]) -> None:
    match words:
        case [library, path, *assignments]:
            pixels = render(ctypes.CDLL(library), path, assignments)
            middle = (SIDE // 2 * SIDE + SIDE // 2) * 3
            print(*pixels[middle : middle + 3])
        case _:
            sys.exit("usage: render.py LIBRARY SHADER [NAME=VALUE]...")


if __name__ == "__main__":
    main(sys.argv[1:])
