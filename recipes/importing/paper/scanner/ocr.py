"""Finds and reads the lines of text in a picture, with the PP-OCR models that RapidOCR's wheel holds."""

import math
from functools import cache
from importlib.resources import files
from statistics import fmean
from typing import Any

import numpy as np
from PIL import Image
from rapidocr import RapidOCR

from recipes.importing.paper.boxes import Box
from recipes.importing.paper.scanner.photos import size_within

# Lines are found in a smaller copy, which is much quicker, and read from the picture itself.
_FINDING_PIXELS = 1_500_000
_LEAST_SURE = 0.5
_SAMPLES = 4

Corners = np.ndarray  # Four points, clockwise from the top left.


@cache
def _engine() -> Any:
    models = files("rapidocr") / "models"
    params = {
        # Given a path, it never downloads.
        "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
        "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
        "Det.limit_type": "max",
        "Det.limit_side_len": 8000,
        "Global.use_preprocess_img": False,
        "Global.log_level": "error",
        # A batch is padded to its longest line.
        "Rec.rec_batch_num": 1,
        # The other cores are for people who are waiting on a page.
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
    }
    return RapidOCR(params=params)


def read(picture: Image.Image) -> tuple[Image.Image, list[Box]]:
    """The picture the right way up, and its text with any slant taken out."""
    found = _find_lines(picture)
    if sum(map(_height, found)) > sum(map(_width, found)):
        picture = picture.transpose(Image.Transpose.ROTATE_90)
        found = _find_lines(picture)
    if not found:
        return picture, []
    if _is_upside_down(picture, found):
        picture = picture.transpose(Image.Transpose.ROTATE_180)
        found = [np.roll(picture.size - corners, 2, axis=0) for corners in found]
    slant = _slant(found)
    found = _without_the_facing_page(found, picture.width)
    readings = _read_lines([_cut_out(picture, corners) for corners in found])
    return picture, [
        _levelled(text.strip(), corners, slant)
        for corners, (text, score) in zip(found, readings, strict=True)
        if text.strip() and score >= _LEAST_SURE
    ]


def _find_lines(picture: Image.Image) -> list[Corners]:
    small = picture.resize(size_within(picture.size, _FINDING_PIXELS))
    if min(small.size) < 32:
        return []
    boxes = _engine()(small, use_det=True, use_cls=False, use_rec=False).boxes
    return [] if boxes is None else list(boxes * (picture.width / small.width))


def _read_lines(lines: list[Image.Image]) -> list[tuple[str, float]]:
    read = _engine().recognize_txt([np.asarray(line)[:, :, ::-1] for line in lines])
    return list(zip(read.txts, read.scores, strict=True))


def _cut_out(picture: Image.Image, corners: Corners) -> Image.Image:
    """RapidOCR's own cutting turns a tall box on its side, which spoils a lone "1"."""
    size = (max(1, round(_width(corners))), max(1, round(_height(corners))))
    anticlockwise = corners[[0, 3, 2, 1]].flatten().tolist()
    return picture.transform(size, Image.Transform.QUAD, anticlockwise, Image.Resampling.BICUBIC)


def _is_upside_down(picture: Image.Image, found: list[Corners]) -> bool:
    def sureness(lines: list[Image.Image]) -> float:
        return fmean(score for _, score in _read_lines(lines))

    middling = sorted(found, key=_width)[len(found) // 2 :][:_SAMPLES]
    lines = [_cut_out(picture, corners) for corners in middling]
    return sureness([line.rotate(180) for line in lines]) > sureness(lines)


def _without_the_facing_page(found: list[Corners], width: int) -> list[Corners]:
    """The ends of its lines are a strip at the picture's side, which nothing on our page reaches into."""
    for distances in ([corners[:, 0] for corners in found], [width - corners[:, 0] for corners in found]):
        cut_off = [each.max() for each in distances if each.min() < 0.005 * width]
        if len(cut_off) < 5 or max(cut_off) > 0.2 * width:
            continue
        rest = [each.min() for each in distances if each.max() > max(cut_off)]
        if rest and min(rest) > max(cut_off):
            return [
                corners for corners, each in zip(found, distances, strict=True) if each.max() > max(cut_off)
            ]
    return found


def _slant(found: list[Corners]) -> float:
    """In radians. Long lines show it best."""
    longest = sorted(found, key=_width)[len(found) // 2 :]
    return float(np.median([math.atan2(*(corners[1] - corners[0])[::-1]) for corners in longest]))


def _levelled(text: str, corners: Corners, slant: float) -> Box:
    x, y = corners.mean(axis=0).tolist()
    x, y = x * math.cos(slant) + y * math.sin(slant), y * math.cos(slant) - x * math.sin(slant)
    across, down = _width(corners) / 2, _height(corners) / 2
    return Box(text, x - across, y - down, x + across, y + down)


def _width(corners: Corners) -> float:
    return math.dist(corners[0], corners[1])


def _height(corners: Corners) -> float:
    return math.dist(corners[0], corners[3])
