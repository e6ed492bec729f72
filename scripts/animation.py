"""Retake the README's animation from the real page: `scripts/uv run python -m scripts.animation`."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driving import PROJECTOR, launch, settled, slider, visit
from tests.servers import running

STEP, REST = 140, 1500  # milliseconds
# It ends where it began, on the first screen.
MOVES = [
    ("trees", [30, 12, 4, 1]),
    ("trees", [2, 3, 4, 5, 7, 9, 12, 16, 22, 30, 40, 50]),
    ("noise", [0.3, 0.25, 0.2, 0.15, 0.1]),
    ("noise", [0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5]),
    ("noise", [0.45, 0.4]),
]


def picture(page):
    settled(page)
    page.wait_for_load_state("networkidle")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


with (
    tempfile.TemporaryDirectory() as folder,
    running(folder=folder) as server,
    sync_playwright() as playwright,
):
    page = launch(playwright).new_page(**PROJECTOR)
    visit(page, server.url)
    frames, durations = [picture(page)], [REST]
    for name, values in MOVES:
        for value in values:
            slider(page, name).fill(str(value))
            page.wait_for_timeout(600)  # for the members' small maps and the axes
            frames.append(picture(page))
            durations.append(STEP)
        durations[-1] = REST
    durations[-1] = STEP
    frames[0].save(
        "docs/animation.webp", save_all=True, append_images=frames[1:], duration=durations, quality=75, kmax=1
    )
