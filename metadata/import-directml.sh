#!/bin/sh
# Remakes directml.yaml from win32json 31.0.4.
# Usage: metadata/import-directml.sh API_FOLDER [OUT]
set -eu
here=$(dirname "$0")
exec "${PYTHON:-python3}" -m bindsmith import --force "${1:?name the api folder of win32json}" \
    --out "${2:-$here/directml.yaml}" --name directml \
    --overlay "$here/directml.overlay.yaml" \
    --only AI.MachineLearning.DirectML \
    --only D3D12CreateDevice \
    --only ID3D12CommandQueue \
    --only ID3D12CommandAllocator \
    --only ID3D12GraphicsCommandList \
    --only ID3D12DescriptorHeap \
    --only ID3D12Fence \
    --only ID3D12Resource \
    --only D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES
