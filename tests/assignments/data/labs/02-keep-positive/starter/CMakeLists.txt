cmake_minimum_required(VERSION 3.10)
project(keep_test CXX)
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

find_package(CUDA 10 REQUIRED)
foreach(capability 50 61 75 86)
  list(APPEND CUDA_NVCC_FLAGS -gencode arch=compute_${capability},code=sm_${capability})
endforeach()

add_subdirectory(filter)
cuda_add_executable(keep_test src/main.cpp)
target_link_libraries(keep_test filter)
