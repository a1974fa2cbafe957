"""All of pygame: the loop, scenes, input, drawing, overlays and sound."""

import os

# pygame reads these as it loads. Standard output carries results only, so it must not greet.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_IME_SHOW_UI", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "shieldfall")
