"""Sizes, alignments and offsets, for each target."""

from bindsmith.passes.layout.extent import Extent, RecordLayout
from bindsmith.passes.layout.layouts import Layouts
from bindsmith.passes.layout.scalars import (
    integer_range,
    is_fixed_width,
    is_signed,
    primitive_extent,
)

__all__ = [
    "Extent",
    "Layouts",
    "RecordLayout",
    "integer_range",
    "is_fixed_width",
    "is_signed",
    "primitive_extent",
]
