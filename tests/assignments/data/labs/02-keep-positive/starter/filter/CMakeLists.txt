cuda_add_library(filter keep.cu)
