"""A matplotlib path as SVG writes it."""

from matplotlib.path import Path

CLOSE, MOVE = int(Path.CLOSEPOLY), int(Path.MOVETO)
CURVES = {int(Path.CURVE3): ("q", 2), int(Path.CURVE4): ("c", 3)}  # the command, and its points


def path_data(path: Path) -> str:
    """Relative steps in tenths of a pixel, which repeat and so compress well."""
    steps: list[str] = []
    handles: list[str] = []
    last_x, last_y = start = 0, 0
    for (x, y), code in zip(path.vertices.tolist(), path.codes.tolist(), strict=True):  # type: ignore[union-attr]
        x, y = round(x * 10), round(y * 10)
        across, down = (x - last_x) / 10, (y - last_y) / 10
        if code in CURVES:
            handles.append(f"{across:g} {down:g}")
            letter, points = CURVES[code]
            if len(handles) < points:
                continue
            steps.append(f"{letter}{' '.join(handles)}")
            handles.clear()
        elif code == CLOSE:
            steps.append("z")
            x, y = start
        elif code == MOVE or (across and down):
            steps.append(f"{'m' if code == MOVE else 'l'}{across:g} {down:g}")
        else:
            steps.append(f"v{down:g}" if down else f"h{across:g}")
        last_x, last_y = x, y
        start = (x, y) if code == MOVE else start
    return "".join(steps)
