/* Makes CUDA source plain C++, whose threads the caller runs one after another. */

#define __global__
#define __device__

struct Extent {
    unsigned x;
};

inline Extent threadIdx, blockIdx, blockDim{5}, gridDim{3};
