"""Runs a convolution, ReLU, GEMM and softmax on DirectML, and compares with NumPy."""

import sys

import directml as d
import numpy as np
from gpu import Gpu, tensor
from numpy.typing import NDArray

Floats = NDArray[np.float32]
IMAGES, CHANNELS, SIDE, FILTERS, KERNEL, CLASSES = 2, 3, 8, 4, 3, 5
MAP = (IMAGES, FILTERS, SIDE - KERNEL + 1, SIDE - KERNEL + 1)
FEATURES = MAP[1] * MAP[2] * MAP[3]


def on_directml(
    images: Floats, filters: Floats, bias: Floats, weights: Floats
) -> Floats:
    gpu = Gpu()
    maps, scores = tensor(*MAP), tensor(IMAGES, CLASSES)
    convolution = d.DML_CONVOLUTION_OPERATOR_DESC(
        InputTensor=tensor(*images.shape),
        FilterTensor=tensor(*filters.shape),
        BiasTensor=tensor(*bias.shape),
        OutputTensor=maps,
        Mode=d.DML_CONVOLUTION_MODE_CROSS_CORRELATION,
        Strides=[1, 1],
        Dilations=[1, 1],
        StartPadding=[0, 0],
        EndPadding=[0, 0],
        OutputPadding=[0, 0],
        GroupCount=1,
    )
    relu = d.DML_ACTIVATION_RELU_OPERATOR_DESC(InputTensor=maps, OutputTensor=maps)
    gemm = d.DML_GEMM_OPERATOR_DESC(
        ATensor=tensor(IMAGES, FEATURES),
        BTensor=tensor(*weights.shape),
        OutputTensor=scores,
        Alpha=1,
    )
    softmax = d.DML_ACTIVATION_SOFTMAX_OPERATOR_DESC(
        InputTensor=scores, OutputTensor=scores
    )

    create, kind = gpu.dml.CreateOperator, d.IDMLOperator
    x, f, b, w = (gpu.upload(a.tobytes()) for a in (images, filters, bias, weights))
    x = gpu.run(create(convolution, kind), [x, f, b], IMAGES * FEATURES)
    x = gpu.run(create(relu, kind), [x], IMAGES * FEATURES)
    x = gpu.run(create(gemm, kind), [x, w, None], IMAGES * CLASSES)
    x = gpu.run(create(softmax, kind), [x], IMAGES * CLASSES)
    return np.frombuffer(gpu.download(x), np.float32).reshape(IMAGES, CLASSES)


def on_numpy(images: Floats, filters: Floats, bias: Floats, weights: Floats) -> Floats:
    windows = np.lib.stride_tricks.sliding_window_view(images, (KERNEL, KERNEL), (2, 3))
    maps = np.einsum("ncyxij,fcij->nfyx", windows, filters) + bias
    powers = np.exp(np.maximum(maps, 0).reshape(IMAGES, FEATURES) @ weights)
    return np.asarray(powers / powers.sum(axis=1, keepdims=True), np.float32)


def main() -> int:
    random = np.random.default_rng(0)
    shapes = [
        (IMAGES, CHANNELS, SIDE, SIDE),
        (FILTERS, CHANNELS, KERNEL, KERNEL),
        (1, FILTERS, 1, 1),
        (FEATURES, CLASSES),
    ]
    arrays = [random.normal(0, 0.3, shape).astype(np.float32) for shape in shapes]
    found, expected = on_directml(*arrays), on_numpy(*arrays)
    for row in found:
        print(*(f"{probability:.4f}" for probability in row))
    matches = np.allclose(found, expected, rtol=1e-4, atol=1e-6)
    print("matches NumPy" if matches else f"NumPy gives\n{expected}")
    return 0 if matches else 1


if __name__ == "__main__":
    sys.exit(main())
