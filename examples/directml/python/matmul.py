"""Multiplies a 2x3 matrix by a 3x2 matrix with DirectML, and prints a row a line."""

import sys
from array import array

import directml as d
from gpu import Gpu, tensor

ROWS, INNER, COLUMNS = 2, 3, 2


def multiply(a: list[float], b: list[float]) -> list[float]:
    gpu = Gpu()
    gemm = d.DML_GEMM_OPERATOR_DESC(
        ATensor=tensor(ROWS, INNER),
        BTensor=tensor(INNER, COLUMNS),
        OutputTensor=tensor(ROWS, COLUMNS),
        Alpha=1,
    )
    operator = gpu.dml.CreateOperator(gemm, d.IDMLOperator)
    inputs = [gpu.upload(array("f", matrix).tobytes()) for matrix in (a, b)]
    product = gpu.run(operator, [*inputs, None], ROWS * COLUMNS)
    return list(array("f", gpu.download(product)))


def main(words: list[str]) -> int:
    try:
        numbers = [float(word) for word in words or range(1, 13)]
    except ValueError:
        numbers = []
    if len(numbers) != 12:
        usage = "[the 6 numbers of a 2x3 matrix, then the 6 of a 3x2 matrix]"
        print(f"usage: matmul.py {usage}", file=sys.stderr)
        return 2
    product = multiply(numbers[:6], numbers[6:])
    for start in range(0, len(product), COLUMNS):
        print(*(f"{number:g}" for number in product[start : start + COLUMNS]))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
